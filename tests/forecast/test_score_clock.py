import numpy as np
import pytest
from scipy.stats import skellam

from rlprob.forecast import score_clock
from rlprob.forecast.score_clock import odds, win_chance
from rlprob.match.events import MODES


@pytest.mark.parametrize("lead", range(-4, 5))
@pytest.mark.parametrize("seconds", [5, 90, 300])
def test_without_play_at_zero_it_is_the_difference_of_two_poissons(lead, seconds):
    margin = skellam(0.03 * 0.6 * seconds, 0.03 * 0.4 * seconds)
    expected = margin.sf(-lead) + 0.6 * margin.pmf(-lead)
    assert win_chance(0.03, 0.6, lead, seconds, False, 0.0) == pytest.approx(expected, abs=1e-9)


def test_at_zero_a_one_goal_lead_can_still_be_lost():
    equaliser = (1 - np.exp(-10.3 / 300 * score_clock.SECONDS_AT_ZERO)) / 2
    assert odds("1v1", 1, 0) == pytest.approx(1 - equaliser / 2)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("sensitivity", score_clock.RATE_FACTOR)
def test_kickoff_gives_back_the_prematch_chance(mode, sensitivity):
    assert odds(mode, 0, 300, prematch=0.71, sensitivity=sensitivity) == pytest.approx(
        0.71, abs=1e-9
    )


def test_in_overtime_the_next_goal_decides():
    assert 0.5 < odds("2v2", 0, 40, prematch=0.7, overtime=True) < 0.7
    assert odds("2v2", 0, 40, overtime=True) == 0.5


def test_nothing_is_certain():
    assert 0 < odds("3v3", -30, 0) < odds("3v3", 30, 0) < 1
