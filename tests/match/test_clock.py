import pytest

from rlprob.match.clock import clock_text, seconds_played


@pytest.mark.parametrize(
    ("clock", "overtime", "text", "played"),
    [
        (300, False, "5:00", 0),
        (65, False, "1:05", 235),
        (0, True, "+0:00", 300),
        (601, True, "+10:01", 901),
    ],
)
def test_the_clock_counts_down_and_then_up(clock, overtime, text, played):
    assert (clock_text(clock, overtime), seconds_played(clock, overtime)) == (text, played)
