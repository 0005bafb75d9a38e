import numpy as np
import pytest
from scipy.special import expit

from rlprob.forecast.factors import COLUMNS, Factors, match_factors
from rlprob.forecast.prematch import PRIOR, forecast_prematch, predict
from rlprob.learning import exact
from rlprob.learning.laplace import as_model, fit, posterior, usual_values
from tests.history.matches import make_info, make_lobby
from tests.learning import careers


def test_with_no_matches_the_fit_is_the_prior():
    model = fit("mmr", np.empty((0, len(COLUMNS))), np.empty(0))
    assert (*model.mean, *model.covariance[0]) == pytest.approx((*PRIOR.mean, *PRIOR.covariance[0]))


def test_it_converges_when_results_defy_huge_gaps():
    x = np.array([[2000.0], [-2000.0]] * 50)
    (slope,), _ = posterior(x, np.array([0.0, 1.0] * 50))
    pull_of_results = 100 * 2000 * expit(2000 * slope)
    assert pull_of_results == pytest.approx((0.0072 - slope) / 0.003**2, rel=1e-3)


def test_a_factor_that_never_varies_is_not_a_second_bias():
    lobby = make_lobby()
    x = np.array([match_factors(make_info(), lobby).values] * 100)
    full, bias = (
        forecast_prematch(make_info(), lobby, None, fit(variant, x, np.ones(100)))
        for variant in ("full", "mmr+bias")
    )
    assert full.win == pytest.approx(bias.win, abs=1e-4)
    assert [reason.factor for reason in full.why] == ["mmr_gap", "personal_bias"]


@pytest.mark.slow
def test_it_agrees_with_pymc_within_a_point_at_200_matches():
    pytest.importorskip("nutpie")
    rng = np.random.default_rng(0)
    x = careers.profile_factors(rng, 200)
    won = careers.results(rng, careers.TRUE_SLOPE * x[:, 0] + 0.3 + 0.5 * x[:, 2])
    draws = exact.sample(x, won)
    sampled = as_model("full", draws.mean(0), np.cov(draws, rowvar=False), usual_values(x))
    fitted = fit("full", x, won)
    for row in x:
        factors = Factors(tuple(row), 0.0, 0, None)
        win, interval = predict(fitted, factors)
        assert win == pytest.approx(expit(draws @ row).mean(), abs=0.01)
        assert interval == pytest.approx(predict(sampled, factors)[1], abs=0.01)
