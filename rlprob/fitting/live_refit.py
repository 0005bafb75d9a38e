"""Refit the shipped live model: `python -m rlprob.learning.live_refit MATCHES.jsonl`."""

import random
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import msgspec
import numpy as np
from msgspec.structs import replace

from rlprob.errors import RlprobError
from rlprob.files import write_atomically, write_json
from rlprob.fitting.chance_net import Recipe, fit_chances
from rlprob.fitting.corpus import read_corpus
from rlprob.forecast.chance import ChanceNet
from rlprob.forecast.live_model import SHIPPED_FILE, LiveModel, encode_array
from rlprob.forecast.refine import BASIC_TEMPO, Refinement, Tempo
from rlprob.learning.chance_rows import Rows, as_contact_points, join, rows_of
from rlprob.learning.examples import Example
from rlprob.learning.gates import FEWEST_MATCHES, Trial
from rlprob.learning.live_goals import goal_logs
from rlprob.learning.live_store import TRIALS_FILE
from rlprob.learning.live_trials import Trials
from rlprob.shipped import shipped_file

FOLDS = 4
COPIES = 3
TEMPO_TRIALS = {
    "pooled_rates": "goals_per_match",
    "kickoff_lull": "lull",
    "rate_by_rank": "per_level",
    "play_at_zero": "seconds_at_zero",
}


@dataclass(frozen=True)
class LiveFit:
    """Everything fitted on one set of matches, before the gates."""

    chances: ChanceNet
    tempo: Tempo
    refinement: Refinement

    def model(self, parts: Sequence[str]) -> LiveModel:
        """Score and clock with just these parts."""
        fields = [field for part, field in TEMPO_TRIALS.items() if part in parts]
        return LiveModel(
            chances=self.chances if "chances" in parts else None,
            refinement=self.refinement if "refinement" in parts else None,
            tempo=replace(BASIC_TEMPO, **{field: getattr(self.tempo, field) for field in fields}),
        )


def folds_of(examples: Sequence[Example]) -> list[int]:
    return [zlib.crc32(example.id.encode()) % FOLDS for example in examples]


def training_rows(examples: Sequence[Example]) -> Rows:
    """Copies of each match: as a replay gives it, with no level; then as the socket does.

    Each copy has every touch, and its own share of the moments between.
    """
    rng = random.Random(0)
    return join(
        [
            rows_of(as_contact_points(e, rng) if copy else replace(e, level=None), n, COPIES, copy)
            for copy in range(COPIES)
            for n, e in enumerate(examples)
        ]
    )


def cross_validate(
    examples: Sequence[Example], recipe: Recipe, tell: Callable[[str], None]
) -> tuple[list[LiveFit], dict[str, Trial]]:
    """A fit without each fold and lastly one on everything; and the parts' trials on the folds."""
    decided = [example for example in examples if example.winner is not None]
    if len(decided) < 2 * FEWEST_MATCHES:
        raise RlprobError(
            f"A refit needs {2 * FEWEST_MATCHES} decided matches, and there are {len(decided)}."
        )
    try:
        from rlprob.fitting.live_pooling import PooledModel
    except ImportError as error:
        raise RlprobError('A refit needs PyMC: pip install "rlprob[bayes]".') from error

    tell("Reading the play")
    pooled, rows = PooledModel(goal_logs(decided)), training_rows(examples)
    folds, fits, trials = folds_of(examples), [], Trials()
    for fold in range(FOLDS + 1):
        tell(f"Fitting without fold {fold + 1}" if fold < FOLDS else "Fitting on every match")
        net = fit_chances(rows[np.array(folds)[rows.match] != fold], recipe)
        fits.append(LiveFit(net, *pooled.fit([other != fold for other in folds_of(decided)])))
        unseen = [e for e, other in zip(decided, folds_of(decided), strict=True) if other == fold]
        parts = ("chances", "refinement", *TEMPO_TRIALS)
        trials.add(unseen, LiveModel(), {part: fits[-1].model([part]) for part in parts})
    return fits, trials.results()


@click.command()
@click.argument("matches", type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), help="In place of models/.")
@click.option(
    "--folds",
    type=click.Path(path_type=Path),
    help="Also write here the model fitted without each fold, for scoring.",
)
def refit(matches: Path, out: Path | None, folds: Path | None) -> None:
    """Fit the live model on MATCHES, and keep the parts that pass their gates."""
    try:
        (*by_fold, whole), trials = cross_validate(read_corpus(matches), Recipe(), click.echo)
        passed = [part for part, trial in trials.items() if trial.passed]
        out = out or Path(str(shipped_file("models")))
        files = {out / SHIPPED_FILE: whole}
        if folds:
            files |= {folds / f"{fold}.json": fit for fold, fit in enumerate(by_fold)}
        for path, fit in files.items():
            write_json(path, fit.model(passed), encode_array)
        write_atomically(out / TRIALS_FILE, msgspec.json.format(msgspec.json.encode(trials)))
    except (RlprobError, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(whole.tempo)
    for part, trial in trials.items():
        click.echo(f"{part}: {'used' if trial.passed else 'not used'}, {trial}")


if __name__ == "__main__":
    refit()
