"""Logistic regression under a normal prior."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from rlprob.arrays import Array


def fit_logistic(
    x: Array, won: Array, mean: Array, spread: Array, offset: Array | float = 0.0
) -> tuple[Array, Array]:
    """The most probable coefficients, and the covariance about them by Laplace's approximation.

    The log-odds of `won` are `offset + x @ coefficients`. Under the prior, the coefficients are
    `mean + spread @ z` for independent standard normals z.
    """
    design, start = x @ spread, offset + x @ mean

    def cost(z: Array) -> tuple[float, Array]:
        log_odds = start + design @ z
        slope = design.T @ (expit(log_odds) - won) + z
        return float(log_losses(log_odds, won).sum() + z @ z / 2), slope

    def curvature(z: Array) -> Array:
        chance = expit(start + design @ z)
        bend: Array = (design.T * (chance * (1 - chance))) @ design + np.eye(len(z))
        return bend

    z = minimize(cost, np.zeros(len(mean)), jac=True, hess=curvature, method="trust-exact").x
    return mean + spread @ z, spread @ np.linalg.solve(curvature(z), spread.T)


def log_losses(log_odds: Array, won: Array) -> Array:
    return np.logaddexp(0, np.where(won > 0, -log_odds, log_odds))
