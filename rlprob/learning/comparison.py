"""Choosing a variant, each tested only on matches later than those it was fitted to."""

from collections.abc import Iterator, Sequence

from rlprob.arrays import Array
from rlprob.forecast.prematch import VARIANT_COLUMNS, Variant
from rlprob.learning.laplace import posterior
from rlprob.learning.logistic import log_losses
from rlprob.learning.prematch_store import CLEAR_GAIN, FEWEST_TO_CHOOSE, FIRST_TESTED, VariantScore


def folds(matches: int) -> Iterator[tuple[int, int]]:
    """Fit on the rows before `start` and test up to `end`: ten at a time, then a tenth more."""
    start = FIRST_TESTED
    while start < matches:
        end = min(matches, start + max(10, start // 10))
        yield start, end
        start = end


def compare(x: Array, won: Array) -> tuple[VariantScore, ...]:
    """Score the variants, simplest first; none with nothing to test on. Rows are oldest first."""
    tested = len(won) - FIRST_TESTED
    if tested <= 0:
        return ()
    totals = {v: _summed_loss(x[:, :columns], won) for v, columns in VARIANT_COLUMNS.items()}
    return tuple(
        VariantScore(variant, total / tested, totals["mmr"] - total)
        for variant, total in totals.items()
    )


def choose(scores: Sequence[VariantScore], matches: int) -> Variant:
    """The richest variant that is clearly better than the simpler one that would be used."""
    if matches < FEWEST_TO_CHOOSE:
        return "mmr"
    best = scores[0]
    for score in scores[1:]:
        if score.gain - best.gain > CLEAR_GAIN:
            best = score
    return best.variant


def _summed_loss(x: Array, won: Array) -> float:
    total = 0.0
    for start, end in folds(len(won)):
        weights, _ = posterior(x[:start], won[:start])
        total += float(log_losses(x[start:end] @ weights, won[start:end]).sum())
    return total
