"""The same model as `laplace`, sampled with PyMC: `train --exact`, and the tests' reference."""

import importlib.util
import os
import warnings

import numpy as np

from rlprob.arrays import Array
from rlprob.errors import RlprobError
from rlprob.forecast.prematch import VARIANT_COLUMNS, PrematchModel, Variant
from rlprob.learning.laplace import as_model, doubting, prior, usual_values

CHAINS = 4
DRAWS = 4000


def require_pymc() -> None:
    if not all(importlib.util.find_spec(package) for package in ("pymc", "nutpie")):
        raise RlprobError(
            "Exact training needs PyMC. Install it with: pip install 'rlprob[bayes]'. "
            "Training without --exact gives nearly the same forecasts."
        )


def fit_exactly(variant: Variant, x: Array, won: Array) -> PrematchModel:
    own = x[:, : VARIANT_COLUMNS[variant]]
    draws = sample(own, won)
    covariance = np.atleast_2d(np.cov(draws, rowvar=False))
    return doubting(as_model(variant, draws.mean(0), covariance, usual_values(own)), x, won)


def sample(x: Array, won: Array) -> Array:
    """A row of coefficients for each draw from the posterior."""
    require_pymc()
    # nutpie compiles through Numba, so PyTensor need not look for a C++ compiler.
    os.environ.setdefault("PYTENSOR_FLAGS", "cxx=")
    mean, spread = prior(x)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # their notices to developers
        import nutpie
        import pymc as pm

        with pm.Model() as model:
            standard = pm.Normal("standard", shape=len(mean))
            log_odds = x @ mean + (standard * (x @ spread)).sum(axis=1)
            pm.Bernoulli("won", logit_p=log_odds, observed=won.astype(int))
        trace = nutpie.sample(
            nutpie.compile_pymc_model(model),
            draws=DRAWS,
            chains=CHAINS,
            cores=1,
            seed=0,
            progress_bar=False,
        )
    draws: Array = np.asarray(trace.posterior["standard"], float).reshape(-1, len(mean))
    return mean + draws @ spread.T
