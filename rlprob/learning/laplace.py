"""The pre-match model's prior, and its posterior by Laplace's approximation."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit

from rlprob.forecast.factors import COLUMNS
from rlprob.forecast.prematch import (
    MMR_SLOPE,
    MMR_SLOPE_DEVIATION,
    VARIANT_COLUMNS,
    PrematchModel,
    Variant,
)

Array = NDArray[np.float64]

BIAS_DEVIATION = 0.25
FACTOR_DEVIATION = 0.1  # log-odds for one deviation of the factor
# Psyonix says that parties of mixed skill beat their plain average.
BEST_PLAYER_LEAN = 0.03

# A column's size starts at 1, with the weight of this many matches.
_SIZE_WEIGHT = 2
_MOST_STEPS = 100


def prior(x: Array) -> tuple[Array, Array]:
    """Each column's mean and deviation. Factors are standardised on the rows that knew them."""
    size = np.sqrt(((x**2).sum(0) + _SIZE_WEIGHT) / (np.count_nonzero(x, axis=0) + _SIZE_WEIGHT))
    names = COLUMNS[: x.shape[1]]
    mean = np.array([BEST_PLAYER_LEAN * (name == "best_player") for name in names]) / size
    deviation = FACTOR_DEVIATION / size
    mean[0], deviation[0] = MMR_SLOPE, MMR_SLOPE_DEVIATION
    deviation[1:2] = BIAS_DEVIATION
    return mean, deviation


def posterior(x: Array, won: Array, start: Array | None = None) -> tuple[Array, Array]:
    """The most probable coefficients, by Newton's method, and the covariance about them."""
    centre, deviation = prior(x)
    precision = deviation**-2

    def cost(weights: Array) -> float:
        return float(log_losses(x @ weights, won).sum() + precision @ (weights - centre) ** 2 / 2)

    weights = centre if start is None else start
    for _ in range(_MOST_STEPS):
        chance = expit(x @ weights)
        slope = x.T @ (chance - won) + precision * (weights - centre)
        curvature = cho_factor((x.T * (chance * (1 - chance))) @ x + np.diag(precision))
        step = cho_solve(curvature, slope)
        if step @ slope < 1e-9:
            break
        # A whole step can overshoot when the gaps are huge and the results defy them.
        before = cost(weights)
        while cost(weights - step) > before and step @ slope > 1e-9:
            step = step / 2
        weights = weights - step
    return weights, cho_solve(curvature, np.eye(len(weights)))


def fit(variant: Variant, x: Array, won: Array) -> PrematchModel:
    """`x` has a row for each match and all of `COLUMNS`; `won` is 0 or 1."""
    return as_model(variant, *posterior(x[:, : VARIANT_COLUMNS[variant]], won))


def as_model(variant: Variant, mean: Array, covariance: Array) -> PrematchModel:
    return PrematchModel(variant, tuple(mean.tolist()), tuple(map(tuple, covariance.tolist())))


def log_losses(log_odds: Array, won: Array) -> Array:
    return np.logaddexp(0, np.where(won > 0, -log_odds, log_odds))
