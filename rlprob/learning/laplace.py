"""The pre-match model's prior, and its posterior by Laplace's approximation."""

import numpy as np
from msgspec.structs import replace
from scipy.special import softmax

from rlprob.arrays import Array
from rlprob.forecast.factors import COLUMNS
from rlprob.forecast.prematch import (
    BIAS_DEVIATION,
    FACTOR_DEVIATION,
    MMR_SLOPE,
    MMR_SLOPE_DEVIATION,
    VARIANT_CHANCES,
    VARIANT_COLUMNS,
    PrematchModel,
    Variant,
)
from rlprob.learning.logistic import fit_logistic, log_losses

# Psyonix says that parties of mixed skill beat their plain average.
BEST_PLAYER_LEAN = 0.03

# A column's size starts at 1, with the weight of this many matches.
_SIZE_WEIGHT = 2
_SMALLEST_SIZE = 0.3


def usual_values(x: Array) -> Array:
    """Each factor's mean for this player; 0 for the MMR gap and the bias."""
    usual = np.zeros(x.shape[1])
    if x.shape[1] > 2 and (own := x[:, 1].sum()):
        usual[2:] = x[:, 1] @ x[:, 2:] / own
    return usual


def prior(x: Array) -> tuple[Array, Array]:
    """The prior: the coefficients are `mean + spread @ z`, for independent standard normals z.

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


def posterior(x: Array, won: Array) -> tuple[Array, Array]:
    """The most probable coefficients, and the covariance about them."""
    return fit_logistic(x, won, *prior(x))


def fit(variant: Variant, x: Array, won: Array) -> PrematchModel:
    """Fit a variant. `x` has a row for each match and all of `COLUMNS`; `won` is 0 or 1."""
    own = x[:, : VARIANT_COLUMNS[variant]]
    return doubting(as_model(variant, *posterior(own, won), usual_values(own)), x, won)


def doubting(model: PrematchModel, x: Array, won: Array) -> PrematchModel:
    """The model with its `error` under every variant, each weighted by how well it explains `won`.

    Factors too slight to be chosen still move the true chance, so they must widen the interval.
    """
    errors, evidence = [], []
    for variant, size in VARIANT_COLUMNS.items():
        mean, covariance = posterior(x[:, :size], won)
        explains = _log_evidence(x[:, :size], won, mean, covariance)
        evidence.append(explains + np.log(VARIANT_CHANCES[variant]))
        apart = _widened(mean) - _widened(np.array(model.mean))
        errors.append(_widened(covariance) + np.outer(apart, apart))
    error = np.tensordot(softmax(evidence), errors, 1)
    return replace(model, error=tuple(map(tuple, error.tolist())))


def _log_evidence(x: Array, won: Array, mean: Array, covariance: Array) -> float:
    """The log-probability of the results, with the coefficients integrated out."""
    prior_mean, spread = prior(x)
    z = np.linalg.solve(spread, mean - prior_mean)
    narrowing = np.linalg.slogdet(covariance)[1] / 2 - np.linalg.slogdet(spread)[1]
    return float(narrowing - log_losses(x @ mean, won).sum() - z @ z / 2)


def _widened(values: Array) -> Array:
    """With zeros for the columns that a variant leaves out."""
    return np.pad(values, (0, len(COLUMNS) - len(values)))


def as_model(variant: Variant, mean: Array, covariance: Array, usual: Array) -> PrematchModel:
    rows = tuple(map(tuple, covariance.tolist()))
    return PrematchModel(
        variant, tuple(mean.tolist()), rows, tuple(usual.tolist()) if usual.any() else ()
    )
