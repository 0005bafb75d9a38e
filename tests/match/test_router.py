import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlprob.match import events as ev
from rlprob.match.router import MatchRouter
from rlprob.simulator.matches import simulate_match
from tests.support.story import GUID, OTHER_GUID, Story
from tests.support.wire import decode


def ids(story):
    return list(dict.fromkeys(lineup.info.id for lineup in story.of(ev.Lineup)))


def won(story):
    return story.start().score_for(0).run_to(0)


def test_the_id_can_be_empty_at_first():
    story = Story(guid="")
    story.send("ClockUpdatedSeconds", TimeSeconds=300, bOvertime=False)
    story.create()
    story.guid = GUID
    assert ids(won(story).finish(0)) == [GUID]


def test_an_id_that_comes_after_kickoff_is_adopted():
    story = Story(guid="").start().score_for(1).run_to(290)
    story.guid = GUID
    story.run_to(0).finish(1)
    assert story.results() == [((0, 1), 1, "played")]
    assert story.info().id == GUID


def test_matches_with_no_id_at_all_are_told_apart():
    first = won(Story(guid="", playlist=None)).finish(0)
    second = Story(guid="", playlist=None, after=first).start().score_for(1).finish(1)
    assert second.results() == [((1, 0), 0, "played"), ((0, 1), 1, "forfeit")]
    assert len(ids(second)) == 2


@pytest.mark.parametrize("winner_shown", [True, False])
def test_a_teardown_under_the_next_matchs_id_starts_nothing(winner_shown):
    first = won(Story(playlist=6))
    first.end(0)
    first.guid = OTHER_GUID
    first.state(bHasWinner=winner_shown)
    first.leave(first.orange[0])
    first.destroy()
    first.state(bHasWinner=winner_shown)
    second = Story(playlist=6, guid=OTHER_GUID, after=first).start().score_for(1).finish(1)
    assert second.results() == [((1, 0), 0, "played"), ((0, 1), 1, "forfeit")]
    assert not second.info().late_join


def test_an_ending_under_the_next_matchs_id_ends_the_last_one():
    first = won(Story())
    first.guid = OTHER_GUID
    first.state()
    first.finish(0)
    second = Story(guid=OTHER_GUID, after=first).start().finish(1)
    assert second.results() == [((1, 0), 0, "played"), ((0, 0), 1, "forfeit")]
    assert ids(second) == [GUID, OTHER_GUID]


def test_a_private_lobbys_post_game_under_the_same_id_is_no_match():
    story = won(Story(playlist=6)).finish(0)
    assert len(Story(playlist=6, after=story).start().finish(1).results()) == 1


def test_starting_at_the_podium_gives_nothing():
    story = Story()
    story.score, story.clock, story.winner = [2, 0], 0, 0
    story.state()
    story.destroy()
    assert story.follow() == []


def test_a_new_match_cuts_off_one_whose_ending_never_came():
    first = Story().start().run_to(200)
    second = won(Story(guid=OTHER_GUID, after=first)).finish(0)
    assert second.results() == [((0, 0), None, "void"), ((1, 0), 0, "played")]


@pytest.mark.parametrize("announced", [True, False])
def test_a_saved_replay_of_a_left_match_is_no_rejoin_even_after_seeking(announced):
    story = Story().start().run_to(200)
    story.destroy()
    if announced:
        story.send("ReplayCreated", FileName="x", Date="y")
    for _ in range(2):
        story.send("MatchCreated")
        story.state(Frame=10, Elapsed=0.3, bReplay=True)
        story.score[0] += 1
        story.state(Frame=11, Elapsed=0.4, bReplay=False)
        story.send("MatchEnded", WinnerTeamNum=0)
        story.follow()
        assert story.router.no_number == "saved_replay"
        story.destroy()
    assert story.results() == [((0, 0), None, "left")]
    assert len(won(Story(guid=OTHER_GUID, after=story)).finish(0).results()) == 2


def test_rejoining_brings_the_real_result():
    story = Story().start().score_for(0).run_to(200)
    story.destroy()
    story.clock, story.score = 150, [1, 2]
    story.create()
    story.run_to(0).finish(1)
    assert story.results() == [((1, 0), None, "left"), ((1, 2), 1, "played")]
    assert ids(story) == [GUID]
    assert not story.info().late_join


def test_a_state_that_trails_leaving_is_no_rejoin():
    story = Story().start().score_for(0).run_to(200)
    story.destroy()
    story.state()
    assert isinstance(story.follow()[-1], ev.Ended)


def test_the_winning_goal_under_the_next_matchs_id_belongs_to_the_last_match():
    first = Story().start().into_overtime().run_to(20)
    first.guid = OTHER_GUID
    first.goal(first.orange[0])
    first.finish(1)
    second = won(Story(guid=OTHER_GUID, after=first)).finish(0)
    assert second.results() == [((0, 1), 1, "played"), ((1, 0), 0, "played")]


def test_the_last_matchs_final_state_after_the_next_countdown_is_ignored():
    first = won(Story())
    first.end(0)
    first.guid = OTHER_GUID
    for event in ("MatchCreated", "MatchInitialized", "CountdownBegin"):
        first.send(event)
    first.state(bHasWinner=False)
    second = Story(guid=OTHER_GUID, after=first).start()
    assert [board.score for board in second.of(ev.Board)] == [(0, 0), (0, 0)]


def test_a_stray_ending_before_kickoff_does_not_cost_the_match():
    story = Story()
    story.create()
    story.send("MatchEnded", WinnerTeamNum=1)
    assert won(story).finish(0).results()[-1] == ((1, 0), 0, "played")


@pytest.mark.parametrize("left", [False, True])
def test_a_state_with_no_id_after_a_gap_does_not_split_the_match(left):
    story = Story().start().run_to(200)
    if left:
        story.destroy()
    story.guid, story.clock, story.score = "", 190, [1, 0]
    story.state()
    story.guid = GUID
    story.create()
    story.run_to(0).finish(0)
    assert story.results() == [((0, 0), None, "left")] * left + [((1, 0), 0, "played")]
    assert ids(story) == [GUID]


def test_a_match_with_no_id_is_followed_from_its_countdown():
    story = Story(guid="", playlist=None)
    story.create()
    story.send("CountdownBegin")
    assert len(story.kick_off().of(ev.Touch)) == 1
    assert not story.info().late_join


def start_again(sent, index, depth):
    """The match-start events that follow a drop, from the barest to the fullest form."""
    t, _, payload = sent[min(index, len(sent) - 1)]
    named, unnamed = {"MatchGuid": payload["MatchGuid"]}, {"MatchGuid": ""}
    empty = next(data for _, event, data in sent if event == "UpdateState") | {"Players": []}
    full = [
        ("ClockUpdatedSeconds", unnamed | {"TimeSeconds": 300, "bOvertime": False}),
        ("PlayerJoined", unnamed),
        ("MatchCreated", named),
        ("UpdateState", empty),
        ("MatchInitialized", named),
        ("CountdownBegin", named),
        ("RoundStarted", named),
    ]
    last = [data for _, event, data in sent[: index + 1] if event == "UpdateState"][-1:]
    filling = [
        ("UpdateState", data | {"Players": data["Players"][:n]}) for data in last for n in (1, 6)
    ]
    interleaved = [full[2], *filling, full[4], *filling[1:], full[5]]
    again = [full[2:3], [full[2], full[4]], full[:6], full, interleaved][depth]
    return sent[:index] + [(t, event, data) for event, data in again] + sent[index:]


def what_counts(sent):
    router = MatchRouter()
    events = [event for message in decode(sent) for event in router.feed(message)]
    return [e for e in events if isinstance(e, ev.Touch | ev.Goal | ev.Clock | ev.Stat | ev.Ended)]


@pytest.mark.parametrize("depth", range(5))
def test_reconnecting_between_any_two_messages_changes_nothing(depth):
    story = Story()
    story.start().run_to(298).score_for(0)
    story.clock = 3
    story.run_to(0).score_for(1)
    story.overtime = True
    story.run_to(2)
    story.goal(story.blue[0])
    expected = what_counts(story.finish(0).sent)
    assert expected[-1].ending == "played"
    for index in range(1, len(story.sent) + 1):
        assert what_counts(start_again(story.sent, index, depth)) == expected, index


@given(seed=st.integers(0, 5), drops=st.lists(st.tuples(st.floats(0.001, 1), st.integers(0, 3))))
def test_any_number_of_reconnects_changes_nothing(seed, drops):
    sent = whole = simulate_match(seed)
    for place, depth in sorted(drops, reverse=True):
        sent = start_again(sent, max(round(place * len(whole)), 1), depth)
    assert what_counts(sent) == what_counts(whole)


@given(seed=st.integers(0, 5), random=st.randoms(use_true_random=True))
def test_messages_in_any_order_give_well_formed_matches(seed, random):
    story = Story(guid="").start().score_for(0).finish(0)
    sent = random.sample(simulate_match(seed), 60) + story.sent + Story().start().finish(1).sent
    random.shuffle(sent)
    router, open_match = MatchRouter(), False
    for event in (event for message in decode(sent) for event in router.feed(message)):
        assert open_match or isinstance(event, ev.Lineup)
        open_match = not isinstance(event, ev.Ended)
