import pytest

from rlprob.career.session import IDLE_SECONDS, current_session, end_session, sessions_of
from rlprob.history.store import History
from rlprob.pipeline.record import LoggedMmr
from rlprob.pipeline.snapshot import SessionSummary
from tests.history.matches import ALT, EVENING, ME, make_lobby, make_record

LATE = EVENING + 3.5 * 3600  # half past eleven


@pytest.fixture
def history(home):
    with History(home) as history:
        history.save(make_record("afternoon", at=LATE - 5 * 3600, own_mmr=900))
        for n, (ending, mmr) in enumerate([("won", 1000), ("lost", 1009), ("left", 1001)]):
            history.save(make_record(str(n), ending, at=LATE + 1200 * n, own_mmr=mmr))
        for match_id, more in {
            "void": {"ending": "void"},
            "alt": {"account": ALT},
            "replay": {"source": "replay"},
        }.items():
            history.save(make_record(match_id, at=LATE + 3000, **more))
        yield history


def test_a_session_runs_past_midnight_and_counts_leaving_as_a_loss(history, home):
    assert current_session(history, home, ME, LATE + 4000) == SessionSummary(
        started_at=LATE,
        wins=1,
        losses=2,
        streak=-2,
        expected_wins=1.5,
        mmr_change={"2v2": 1},
        match_mmr_changes={"0": 9, "1": -8, "2": None, "void": None},
        unsure_mmr={"0": "2v2", "1": "2v2"},  # each gap has room for two matches
    )


def test_expected_wins_add_up_the_forecasts(history, home):
    lobby = make_lobby((1050, 1050, 1000, 1000), started_at=LATE + 3500)
    history.save(make_record("favoured", account=ALT, lobby=lobby))
    session = current_session(history, home, ALT, LATE + 4000)
    assert (session.streak, session.mmr_change) == (2, {})
    assert session.expected_wins == pytest.approx(0.5 + 0.589, abs=0.001)


def test_the_next_queue_completes_the_change(history, home):
    history.add_mmr("2", LoggedMmr(1001, 992, "direct"))
    session = current_session(history, home, ME, LATE + 4000)
    assert (session.mmr_change, session.match_mmr_changes["2"]) == ({"2v2": -8}, -9)


def test_each_match_is_in_its_whole_session_and_a_replay_in_none(history, home):
    end_session(home, LATE + 500)
    end_session(home, LATE + 4000)
    some = [history.summary(each) for each in ("replay", "alt", "1", "0", "afternoon")]
    found = sessions_of(history, some, LATE + 5000)
    assert {each.id: [m.id for m in found[each.id].matches] for each in some[1:]} == {
        "alt": ["alt"],
        "1": ["void", "2", "1"],
        "0": ["0"],
        "afternoon": ["afternoon"],
    }
    assert "replay" not in found


def test_it_ends_after_idle_hours(history, home):
    assert current_session(history, home, ME, LATE + 3400 + IDLE_SECONDS - 1)
    assert current_session(history, home, ME, LATE + 3400 + IDLE_SECONDS + 1) is None


def test_it_ends_by_hand_and_the_match_in_progress_begins_the_next(history, home):
    end_session(home, LATE + 4000)
    assert current_session(history, home, ME, LATE + 4001) is None
    history.save(make_record("next", at=LATE + 3900))
    session = current_session(history, home, ME, LATE + 4400)
    assert (session.wins, session.losses) == (1, 0)


def test_a_damaged_marker_or_one_from_the_future_hides_nothing(history, home):
    end_session(home, LATE + 86400)
    assert current_session(history, home, ME, LATE + 4000).wins == 1
    (home.root / "session.json").write_bytes(b"\xff{")
    assert current_session(history, home, ME, LATE + 4000).wins == 1
