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
_SMALLEST_SIZE = 0.3
_MOST_STEPS = 100


def usual_values(x: Array) -> Array:
    """Each factor's mean for this player; 0 for the MMR gap and the bias."""
    usual = np.zeros(x.shape[1])
    if x.shape[1] > 2 and (own := x[:, 1].sum()):
        usual[2:] = x[:, 1] @ x[:, 2:] / own
    return usual


def prior(x: Array) -> tuple[Array, Array]:
    """The coefficients are `mean + spread @ z`, for independent standard normals z.

    Factors are standardised on the rows that knew them, and the bias is the player's edge at
    their usual values. Otherwise a factor that hardly varies, such as the hour for someone who
    plays every evening, would act as a second bias.
    """
    usual, names = usual_values(x), COLUMNS[: x.shape[1]]
    squares = ((x - x[:, 1:2].sum(1, keepdims=True) * usual) ** 2).sum(0)
    size = np.sqrt((squares + _SIZE_WEIGHT) / (np.count_nonzero(x, axis=0) + _SIZE_WEIGHT))
    size = np.maximum(size, _SMALLEST_SIZE)
    mean = np.array([BEST_PLAYER_LEAN * (name == "best_player") for name in names]) / size
    deviation = FACTOR_DEVIATION / size
    mean[0], deviation[0] = MMR_SLOPE, MMR_SLOPE_DEVIATION
    deviation[1:2] = BIAS_DEVIATION
    uncentre = np.eye(len(names))
    uncentre[1:2] -= usual
    return uncentre @ mean, uncentre * deviation


def posterior(x: Array, won: Array, start: Array | None = None) -> tuple[Array, Array]:
    """The most probable coefficients, by Newton's method, and the covariance about them."""
    centre, spread = prior(x)
    whiten = np.linalg.inv(spread)
    precision = whiten.T @ whiten

    def cost(weights: Array) -> float:
        z = whiten @ (weights - centre)
        return float(log_losses(x @ weights, won).sum() + z @ z / 2)

    weights = centre if start is None else start
    for _ in range(_MOST_STEPS):
        chance = expit(x @ weights)
        slope = x.T @ (chance - won) + precision @ (weights - centre)
        curvature = cho_factor((x.T * (chance * (1 - chance))) @ x + precision)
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
    x = x[:, : VARIANT_COLUMNS[variant]]
    return as_model(variant, *posterior(x, won), usual_values(x))


def as_model(variant: Variant, mean: Array, covariance: Array, usual: Array) -> PrematchModel:
    rows = tuple(map(tuple, covariance.tolist()))
    return PrematchModel(
        variant, tuple(mean.tolist()), rows, tuple(usual.tolist()) if usual.any() else ()
    )


def log_losses(log_odds: Array, won: Array) -> Array:
    return np.logaddexp(0, np.where(won > 0, -log_odds, log_odds))
