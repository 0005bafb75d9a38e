"""Whose replay it is. The parser has its own tests; here it is replaced by made-up replays."""

import time

import numpy as np
import pytest
from msgspec.structs import replace

from rlprob.engine import importing
from rlprob.engine.replay_owners import candidates
from rlprob.engine.replay_record import record_of
from rlprob.history.packing import pack_record
from rlprob.history.store import History
from rlprob.match import events as ev
from rlprob.pipeline.truth import Trail, Truth
from rlprob.recordings import replay_types as rt
from tests.review.script import Script, store
from tests.support.made_up_replays import as_files, duel


def with_motion(replay, points=2):
    """Two moments, the second in the frame of the hit and with orange's car demolished."""
    ball = np.array([(5.9, 0, 0, 0), (6, 2000, 0, 0)], rt.MOMENT)
    cars = [
        (0, 0, 1500, 40, ev.ON_GROUND, 0),
        (0, 1, 900, 0, 0, 0),
        (1, 0, 1400, 38, ev.BOOSTING, 0),
    ]
    places = np.random.default_rng(0).uniform(0, 2000, (points, 3))
    return replace(
        replay,
        motion=rt.Motion(ball.tobytes(), np.array(cars, rt.CAR_MOMENT).tobytes()),
        truth=Truth((), ((Trail.of_car(4, 8, places, np.zeros(points)),), ())),
    )


@pytest.fixture
def bring_in(home, tmp_path, monkeypatch):
    def bring_in(*replays, **options):
        result = importing.import_paths(home, as_files(replays, tmp_path, monkeypatch), **options)
        return result, owners_in(home)

    return bring_in


def owners_in(home):
    with History(home) as history:
        return {row.id: row.account for row in history.summaries()}


def accounts_in(home):
    with History(home) as history:
        return sorted(account.id for account in history.accounts())


def test_a_known_account_is_the_player_and_a_named_one_beats_it(home, bring_in):
    store(home, [Script(account="me").goals("0").end()])
    result, owners = bring_in(duel("R1", "friend", "me", recorder=0))
    assert (owners["R1"], result.unproven) == ("me", ())
    assert bring_in(duel("R3", "me", "alt"), account="alt")[1]["R3"] == "alt"
    assert bring_in(duel("R3", "me", "alt"))[1]["R3"] == "alt"


def test_neither_saving_a_replay_nor_being_in_most_makes_a_stranger_an_account(home, bring_in):
    result, owners = bring_in(
        duel("R1", "a", "pro", recorder=0), duel("R2", "pro", "b"), duel("R3", "c", "d", recorder=1)
    )
    assert (set(owners.values()), accounts_in(home), result.unanswered) == ({""}, [], 3)
    likeliest = [(each.id, each.replays, each.saved) for each in candidates(result.unproven)]
    assert likeliest[:4] == [("pro", 2, 0), ("a", 1, 1), ("d", 1, 1), ("b", 1, 0)]


def test_the_answer_shares_the_replays_out_and_is_not_asked_for_again(home, bring_in):
    replays = duel("R1", "a", "me"), duel("R2", "alt", "b"), duel("R3", "c", "d")
    settled = importing.settle_owners(home, bring_in(*replays)[0].unproven, ["me", "alt"])
    assert str(settled.ownership) == "Stored as your matches: 2. As other people's: 1."
    with History(home) as history:
        assert [history.summary(each).won for each in ("R1", "R2")] == [False, True]
        assert history.summary("R3").watched
    result, owners = bring_in(*replays, duel("R4", "me", "e"))
    assert owners == {"R1": "me", "R2": "alt", "R3": "", "R4": "me"}
    assert (result.added, result.already, result.unanswered) == (1, 3, 0)


def test_a_wrong_answer_can_be_changed(home, bring_in):
    replay = duel("R1", "rival", "me")
    importing.settle_owners(home, bring_in(replay)[0].unproven, ["rival"])
    importing.settle_owners(home, bring_in(replay)[0].unproven, [])
    assert accounts_in(home) == []
    importing.settle_owners(home, bring_in(replay)[0].unproven, ["me"])
    assert bring_in(duel("R2", "rival", "x"))[1] == {"R1": "me", "R2": ""}


def test_strangers_that_are_stored_as_accounts_go_when_the_replays_come_again(home, bring_in):
    replays = duel("R1", "x", "me", recorder=0), duel("R2", "y", "z", recorder=0)
    store(home, [record_of(each, 1.7e9, each.players[0].id) for each in replays])
    result, owners = bring_in(*replays)
    assert (owners, result.unanswered) == ({"R1": "x", "R2": "y"}, 2)
    assert importing.settle_owners(home, result.unproven, ["me"]).mended == 2
    assert (owners_in(home), accounts_in(home)) == ({"R1": "me", "R2": ""}, ["me"])
    with History(home) as history:
        assert history.met("x", ["me"], 2e9) == {}


def test_a_mended_match_is_not_taken_for_deleted(home, bring_in):
    bring_in(duel("R1", "a", "me"))
    bring_in(duel("R1", "a", "me"), account="me")
    with History(home) as history:
        record = history.get("R1")
        history._db.execute("DELETE FROM matches")
        assert history.save(record, unless_deleted=True)


def test_a_kill_while_a_replay_is_replaced_leaves_the_old_copy(home, bring_in, monkeypatch):
    bring_in(duel("R1", "a", "me"))
    save, left_by_a_kill = History.save, []

    def look_then_save(history, record):
        left_by_a_kill.append((history.has("R1"), owners_in(home)))  # by another connection
        return save(history, record)

    monkeypatch.setattr(History, "save", look_then_save)
    _, owners = bring_in(duel("R1", "a", "me"), account="me")
    assert (left_by_a_kill, owners) == ([(False, {"R1": ""})], {"R1": "me"})


def test_a_file_that_stops_sooner_never_replaces_the_whole_match(home, bring_in):
    whole = duel("R1", "a", "me")
    bring_in(whole)
    bring_in(replace(whole, steps=whole.steps[:-1], final_score=(0, 0)), account="me")
    with History(home) as history:
        assert history.summary("R1").score == (1, 0)


def test_unreadable_answers_only_bring_the_question_back(home, bring_in):
    bring_in(duel("R1", "a", "me"), account="me")
    home.replay_owners.write_text("{")
    result, owners = bring_in(duel("R1", "a", "me"))
    assert (owners, result.unanswered) == ({"R1": "me"}, 1)


@pytest.mark.parametrize(("playlist", "listed"), [(10, 10), (1, 0), (6, None)])
def test_a_files_mmrs_go_into_the_lobby_even_of_a_stored_match(home, bring_in, playlist, listed):
    plain = replace(duel("R1", "a", "me"), playlist=playlist)
    bring_in(plain, account="me")
    bring_in(replace(plain, players=(replace(plain.players[0], mmr=1270.5), plain.players[1])))
    with History(home) as history:
        stats = history.get("R1").lobby.stats
    found = {seat: {n: p.mmr for n, p in each.playlists.items()} for seat, each in stats.items()}
    assert found == ({} if listed is None else {0: {listed: 1270.5}})


def test_other_playlists_and_nonsense_are_skipped_and_the_rest_go_in(bring_in):
    good = duel("GOOD", "a", "b", 0)
    lost_ball = (*good.steps[:4], rt.Hit(6, 0, (1e13, 0, 0), 0, 0))
    result, owners = bring_in(
        replace(good, id="HOOPS", playlist=27),
        replace(good, id="EMPTY", steps=()),
        replace(good, id="BALL", steps=lost_ball),
        good,
    )
    assert list(owners) == ["GOOD"]
    assert len(result.skipped) == 3
    assert str(result.skipped[0].reason) == "No forecast for Hoops."


def test_an_impossible_date_gives_way_to_the_files_own(home, bring_in):
    bring_in(replace(duel("R1", "a", "b", 0), started_at=1e30))
    with History(home) as history:
        assert history.summary("R1").started_at == pytest.approx(time.time(), abs=600)


def test_cancelling_keeps_what_was_imported(home, bring_in):
    def cancel(done, total):
        if done:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        bring_in(duel("R1", "a", "b", 0), duel("R2", "a", "c", 0), progress=cancel)
    with History(home) as history:
        assert [row.id for row in history.summaries()] == ["R1"]


def test_any_ball_is_standard_where_the_playlist_says_so(bring_in):
    odd_ball = replace(duel("RANKED", "a", "b", 0), other_mode="other")
    result, owners = bring_in(odd_ball, replace(odd_ball, id="PRIVATE", playlist=6))
    assert (list(owners), len(result.skipped)) == (["RANKED"], 1)


def test_the_states_are_the_moments_alone_and_each_follows_the_hit_that_it_shows():
    record = record_of(with_motion(duel("R1", "a", "b")), 1.7e9, "b")
    assert [each for each in record.observations() if type(each) in (ev.Sample, ev.Touch)] == [
        ev.Sample(5.9, 0, ((0, 40, 1500), (1, 0, 900)), (ev.ON_GROUND, 0)),
        ev.Touch(6, 0, 0, 0, 0, 93, 0, 2000),
        ev.Sample(6, 2000, ((0, 38, 1400),), (ev.BOOSTING,)),
    ]


def test_the_true_cars_go_by_seat_when_someone_left_before_the_match():
    replay = with_motion(duel("R1", "a", "b"))
    gone = rt.ReplayPlayer("gone", "gone", 0)
    steps = [replace(s, player=s.player + 1) if hasattr(s, "player") else s for s in replay.steps]
    truth = Truth((), ((), *replay.truth.cars))
    longer = replace(replay, players=(gone, *replay.players), steps=tuple(steps), truth=truth)
    assert record_of(longer, 1.7e9, "b").truth == replay.truth


def test_a_long_match_gets_a_coarser_truth_to_stay_within_100_kb():
    record = record_of(with_motion(duel("R1", "a", "b"), points=30_000), 1.7e9, "b")
    assert record.truth.cars[0][0].grain > 1
    assert 50_000 < len(pack_record(record)) < 100_000


def test_importing_again_gives_a_replay_its_states_and_keeps_its_owner(home, bring_in):
    replay = duel("R1", "a", "b")
    bring_in(replay, account="b")
    result, owners = bring_in(with_motion(replay))
    assert (result.added, owners) == (1, {"R1": "b"})
    with History(home) as history:
        assert history.get("R1").truth == with_motion(replay).truth
        assert len(history.get("R1").samples) == 2
    assert bring_in(with_motion(replay))[0].already == 1


def test_a_replay_that_is_nobodys_still_has_its_curve():
    assert record_of(duel("R1", "a", "b"), 1.7e9, "").curve


@pytest.mark.parametrize(
    ("account", "opponents", "teammates", "shown"),
    [
        ("opponent", False, False, "shy"),
        ("opponent", True, False, "Player 7"),
        ("opponent", False, True, "shy"),
        ("mate", True, False, "shy"),
        ("mate", False, True, "Player 7"),
        ("shy", True, True, "shy"),
        ("", True, False, "Player 7"),
        ("", False, True, "Player 7"),
    ],
)
def test_a_player_goes_by_their_alias_to_those_they_hide_from(account, opponents, teammates, shown):
    replay = duel("R1", "shy", "opponent")
    shy = rt.ReplayPlayer("shy", "shy", 0, "Player 7", opponents, teammates)
    replay = replace(
        replay,
        players=(shy, replay.players[1], rt.ReplayPlayer("mate", "mate", 0)),
        steps=(rt.Presence(0, 2, True), *replay.steps),
    )
    record = record_of(replay, 1.7e9, account)
    assert record.info.players[0].name == shown
    assert [event.scorer for event in record.events if isinstance(event, ev.Goal)] == [0]
