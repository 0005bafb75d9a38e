import pytest

from rlprob.forecast.score_clock import GOALS_PER_MATCH
from rlprob.match.events import MODES
from rlprob.simulator.matches import simulate_match
from tests.support.simulated import simulate_records


@pytest.mark.parametrize("mode", MODES)
def test_goals_come_at_about_the_real_rate(mode):
    sent = [message for seed in range(30) for message in simulate_match(seed, mode)]
    goals = sum(data.get("EventName") == "Goal" for _, _, data in sent)
    seconds = sum(event == "ClockUpdatedSeconds" for _, event, _ in sent)
    assert goals / seconds * 300 == pytest.approx(GOALS_PER_MATCH[mode], rel=0.25)


def test_a_career_is_decided_matches_in_order_with_known_lobbies():
    records = simulate_records(5, until=1.79e9)
    dates = [date for record in records for date in (record.lobby.started_at, record.ended_at)]
    assert dates == sorted(dates)
    assert dates[-1] < 1.79e9
    assert all(r.result.winner is not None and r.prematch.labels == () for r in records)
