"""Fitting the estimated rating, and checking it on sources that the fit never saw.

Two collections of duels, each at one rank, hold most of the MMRs. Holding out matches would only
show that the two can be told apart, so whole sources are held out.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rlprob.learning.logistic import Array
from rlprob.match.events import Mode
from rlprob.review.model import EstimateModel

_RIDGE = 0.05  # on standardised traits; the player's and the lobby's are much alike
_COVERAGE = 0.9


class Rated(NamedTuple):
    source: str
    mode: Mode
    style: tuple[float, ...]
    mmr: float


class EstimateCheck(NamedTuple):
    """The estimate's errors on held-out sources. `baseline_error` is that of guessing the mean."""

    players: int
    error: float
    baseline_error: float
    coverage: float


def fit_estimate(rows: Sequence[Rated]) -> EstimateModel:
    """Fit one estimate for all modes: there are too few MMRs for more."""
    intercept, *weights = (round(float(weight), 1) for weight in _regress(rows))
    return EstimateModel(intercept=intercept, weights=tuple(weights), margin=round(_margin(rows)))


def check_estimates(rows: Sequence[Rated]) -> dict[str, EstimateCheck]:
    """Try the estimate on each source, with weights and margin fitted afresh without it."""
    trials: dict[str, list[tuple[float, float, bool]]] = {"1v1": [], "2v2 and 3v3": []}
    for seen, unseen in _by_source(rows):
        margin = _margin(seen)
        mean = np.average([row.mmr for row in seen], weights=_importance(seen))
        for row, error in zip(unseen, _errors(seen, unseen), strict=True):
            group = "1v1" if row.mode == "1v1" else "2v2 and 3v3"
            trials[group].append((error, abs(row.mmr - mean), error <= margin))
    return {
        group: EstimateCheck(len(each), *map(float, np.mean(each, axis=0)))
        for group, each in trials.items()
        if each
    }


def _by_source(rows: Sequence[Rated]) -> list[tuple[list[Rated], list[Rated]]]:
    return [
        ([r for r in rows if r.source != source], [r for r in rows if r.source == source])
        for source in sorted({row.source for row in rows})
    ]


def _margin(rows: Sequence[Rated]) -> float:
    folds = _by_source(rows)
    errors = np.concatenate([_errors(seen, unseen) for seen, unseen in folds])
    importance = _importance([row for _, unseen in folds for row in unseen])
    return float(np.quantile(errors, _COVERAGE, weights=importance, method="inverted_cdf"))


def _errors(seen: Sequence[Rated], unseen: Sequence[Rated]) -> Array:
    errors: Array = np.abs(_design(unseen) @ _regress(seen) - [row.mmr for row in unseen])
    return errors


def _importance(rows: Sequence[Rated]) -> Array:
    """The rows' weights. A source counts for the root of its size, as its players are alike."""
    sizes = Counter(row.source for row in rows)
    importance: Array = np.array([sizes[row.source] ** -0.5 for row in rows])
    return importance / float(importance.sum())


def _design(rows: Sequence[Rated]) -> Array:
    return np.array([(1.0, *row.style) for row in rows])


def _regress(rows: Sequence[Rated]) -> Array:
    design = _design(rows)
    weighted = design.T * _importance(rows)
    penalty = np.diag(_RIDGE * design.var(axis=0) + 1e-9)
    mmrs = np.array([row.mmr for row in rows])
    return np.asarray(np.linalg.solve(weighted @ design + penalty, weighted @ mmrs), np.float64)
