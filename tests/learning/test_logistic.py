import numpy as np
import pytest

from rlprob.learning.logistic import fit_logistic


def test_with_a_wide_prior_it_gives_the_textbook_log_odds_and_variance():
    won = np.array([1.0] * 30 + [0.0] * 10)
    (weight,), ((variance,),) = fit_logistic(np.ones((40, 1)), won, np.zeros(1), np.eye(1) * 1e3)
    assert (weight, variance) == pytest.approx((np.log(3), 1 / 30 + 1 / 10), rel=1e-4)


def test_what_an_offset_explains_is_not_learned_again():
    won = np.array([1.0] * 30 + [0.0] * 10)
    (weight,), _ = fit_logistic(np.ones((40, 1)), won, np.zeros(1), np.eye(1), np.log(3))
    assert weight == pytest.approx(0, abs=1e-6)


def test_with_no_rows_the_answer_is_the_prior():
    spread = np.array([[1.0, 0.0], [2.0, 3.0]])
    mean, covariance = fit_logistic(np.empty((0, 2)), np.empty(0), np.array([1.0, 2.0]), spread)
    assert (mean.tolist(), covariance.tolist()) == ([1, 2], [[1, 2], [2, 13]])
