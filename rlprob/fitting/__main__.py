"""Refit every shipped model, in order: `python -m rlprob.fitting SOURCE`."""

from pathlib import Path

import click

from rlprob.engine.importing import replays_in
from rlprob.fitting.corpus import read_corpus
from rlprob.fitting.estimate import refit_estimate
from rlprob.fitting.live_fit import require_enough
from rlprob.fitting.live_refit import (
    as_a_command,
    folds_option,
    models_folder,
    out_option,
    refit_live,
)
from rlprob.fitting.replays import read_replays
from rlprob.fitting.review_refit import refit_review


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@out_option
@folds_option
def refit(source: Path, out: Path | None, folds: Path | None) -> None:
    """Fit the live model, then the review and the rating that rest on it, and "played like".

    SOURCE is a corpus's matches.jsonl, or any folder of .replay files.
    """
    with as_a_command():
        if source.is_dir():
            # Each replay takes seconds to read, so count them first.
            require_enough(count := len(replays_in(source)), "replays")
            click.echo(f"Reading {count} replays")
            matches = read_replays(source, click.echo)
        else:
            matches = read_corpus(source)
        live, folder = refit_live(matches, out, folds), models_folder(out)
        refit_review(matches, live, folder)
        refit_estimate(matches, folder)


if __name__ == "__main__":
    refit()
