import pytest

from rlprob.match import events as ev
from tests.support.story import Story


@pytest.mark.parametrize("last_second", [0, 1])
@pytest.mark.parametrize("team", [0, 1])
def test_the_clock_running_out_is_a_played_match(team, last_second):
    story = Story().start().score_for(team).run_to(last_second).finish(team)
    assert story.results() == [((1 - team, team), team, "played")]


def test_the_leader_can_forfeit():
    story = Story().start().run_to(120).score_for(1).finish(0)
    assert story.results() == [((0, 1), 0, "forfeit")]


def test_the_zero_sent_before_a_forfeit_never_reaches_the_clock():
    story = Story().start().score_for(0).run_to(68)
    story.send("ClockUpdatedSeconds", TimeSeconds=0, bOvertime=False)
    story.state(TimeSeconds=0)
    story.send("MatchEnded", WinnerTeamNum=0)
    assert story.of(ev.Clock)[-1].seconds == 68
    assert story.results() == [((1, 0), 0, "forfeit")]


def test_an_overtime_goal_decides_a_played_match():
    story = Story().start().into_overtime().run_to(68)
    story.goal(story.orange[0])
    assert story.finish(1).results() == [((0, 1), 1, "played")]
    assert story.of(ev.Clock)[-1].seconds == 68


def test_a_forfeit_in_overtime_is_a_forfeit():
    assert Story().start().into_overtime().run_to(9).finish(1).results() == [((0, 0), 1, "forfeit")]


def test_the_winning_goal_counts_when_the_ending_outruns_its_state():
    story = Story().start().into_overtime().run_to(5)
    story.feed("Goal", story.blue[1])
    story.send("MatchEnded", WinnerTeamNum=0)
    assert story.results() == [((1, 0), 0, "played")]


def test_leaving_an_undecided_match_has_no_winner():
    story = Story().start().score_for(0).run_to(100)
    story.destroy()
    assert story.results() == [((1, 0), None, "left")]


def test_leaving_just_after_the_overtime_goal_keeps_the_result():
    story = Story().start().into_overtime().run_to(30)
    story.goal(story.blue[0])
    story.destroy()
    assert story.results() == [((1, 0), 0, "played")]


def test_leaving_after_a_goal_at_zero_that_leaves_a_lead_keeps_the_result():
    story = Story().start().run_to(0)
    story.goal(story.orange[0])
    story.destroy()
    assert story.results() == [((0, 1), 1, "played")]


def test_leaving_while_the_ball_is_up_at_zero_is_undecided():
    story = Story().start().score_for(0).run_to(0)
    story.destroy()
    assert story.results() == [((1, 0), None, "left")]


def test_the_win_statfeed_stands_in_for_a_missing_match_ended():
    story = Story().start().run_to(200)
    story.feed("Win", story.orange[0])
    story.destroy()
    assert story.results() == [((0, 0), 1, "forfeit")]


def test_a_state_that_names_the_winner_stands_in_for_a_lost_match_ended():
    story = Story().start().score_for(1).run_to(0)
    story.winner = 1
    story.state()
    assert story.results() == [((0, 1), 1, "played")]


def test_no_contest_is_void():
    assert Story().start().score_for(0).finish(-1).results() == [((1, 0), None, "void")]


def test_a_cancelled_lobby_is_void_although_it_names_a_winner():
    story = Story()
    story.create()
    assert story.finish(0).results() == [((0, 0), None, "void")]


def test_a_match_that_is_cut_off_is_void():
    story = Story().start().run_to(250)
    story.follow()
    (end,) = story.router.cut_off(99)
    assert (end.winner, end.ending) == (None, "void")


def test_nothing_after_the_ending_changes_it():
    story = Story().start().score_for(0).run_to(100)
    story.goal(story.blue[0])
    story.start_replay()
    story.end(0)
    story.leave(story.orange[0])
    story.goal(story.orange[1])
    story.end(1)
    story.destroy()
    events = story.follow()
    assert isinstance(events[-1], ev.Ended)
    assert story.results() == [((2, 0), 0, "forfeit")]


def test_the_result_keeps_a_leavers_totals():
    story = Story().start().score_for(1)
    story.leave(story.orange[0])
    (end,) = story.finish(0).of(ev.Ended)
    assert [totals.goals for totals in end.totals] == [0, 0, 1, 0]


def test_a_cancelled_lobbys_closing_zero_does_not_make_it_played():
    story = Story()
    story.create()
    story.tick(0)
    assert story.finish(0).results() == [((0, 0), None, "void")]


def test_a_jump_to_zero_is_believed_when_the_match_goes_on_after_it():
    story = Story().start().score_for(0).run_to(280)
    story.tick(0)
    assert story.finish(0).results() == [((1, 0), 0, "played")]


def test_leaving_between_the_release_and_the_first_touch_is_leaving():
    story = Story()
    story.create()
    story.release()
    story.destroy()
    assert story.results() == [((0, 0), None, "left")]


def test_an_overtime_first_seen_with_its_winner_was_played():
    story = Story().start().run_to(200)
    story.overtime, story.clock, story.score, story.winner = True, 20, [0, 1], 1
    story.state()
    assert story.results() == [((0, 1), 1, "played")]


def test_a_goalless_overtime_past_five_minutes_is_no_fresh_match():
    story = Story()
    story.overtime, story.clock = True, 310
    story.state()
    assert story.finish(1).results() == [((0, 0), 1, "forfeit")]
