"""Refit the shipped live model: `python -m rlprob.learning.live_refit MATCHES.jsonl`."""

import multiprocessing
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import click
import msgspec

from rlprob.errors import RlprobError
from rlprob.files import write_atomically, write_json
from rlprob.fitting.corpus import CorpusMatch, read_corpus
from rlprob.fitting.live_fit import Map, Recipes, Validated, cross_validate
from rlprob.forecast.live_model import SHIPPED_FILE, LiveModel, encode_array
from rlprob.learning.live_store import TRIALS_FILE
from rlprob.shipped import shipped_file

_MOST_WORKERS = 3  # each holds up to 2 GB of the corpus's rows

_FOLDER = click.Path(file_okay=False, writable=True, path_type=Path)
out_option = click.option("--out", type=_FOLDER, help="In place of models/.")
folds_option = click.option(
    "--folds",
    type=_FOLDER,
    help="Also write here the live model fitted without each fold, for scoring.",
)


@contextmanager
def workers() -> Iterator[Map]:
    """A `map` over child processes. The networks are too small to gain from threads."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    count = min(os.cpu_count() or 1, _MOST_WORKERS)
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn")) as pool:
        yield pool.map


@contextmanager
def as_a_command() -> Iterator[None]:
    """Report a failure as a sentence."""
    try:
        yield
    except (RlprobError, OSError) as error:
        raise click.ClickException(str(error)) from error


def models_folder(out: Path | None) -> Path:
    return out or Path(str(shipped_file("models")))


def refit_live(matches: Sequence[CorpusMatch], out: Path | None, folds: Path | None) -> LiveModel:
    """Fit and write the model. With no `out` it replaces the shipped one, if any part passed."""
    with workers() as each:
        fitted = cross_validate(matches, Recipes(), click.echo, each)
    for part, trial in fitted.trials.items():
        click.echo(f"{part}: {'used' if trial.passed else 'not used'}, {trial}")
    if out is None and not any(trial.passed for trial in fitted.trials.values()):
        raise RlprobError(
            "No part passed its gate, so the shipped models are kept and nothing was written. "
            "Give more matches, or name a folder with --out."
        )
    write_live(fitted, models_folder(out), folds)
    return fitted.whole


def write_live(fitted: Validated, out: Path, folds: Path | None) -> None:
    files = {out / SHIPPED_FILE: fitted.whole}
    if folds:
        files |= {folds / f"{fold}.json": model for fold, model in enumerate(fitted.by_fold)}
    for path, model in files.items():
        write_json(path, model, encode_array)
    write_atomically(out / TRIALS_FILE, msgspec.json.format(msgspec.json.encode(fitted.trials)))


@click.command()
@click.argument("matches", type=click.Path(path_type=Path))
@out_option
@folds_option
def refit(matches: Path, out: Path | None, folds: Path | None) -> None:
    """Fit the live model on MATCHES, and keep the parts that pass their gates."""
    with as_a_command():
        refit_live(read_corpus(matches), out, folds)
