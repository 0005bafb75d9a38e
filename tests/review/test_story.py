from msgspec.structs import replace
from pytest import approx, mark

from rlprob.match import events as ev
from rlprob.review.story import CurveStory
from tests.support.corpus import corpus_matches, corpus_record
from tests.support.history_window import match, point


@mark.parametrize("team", [0, 1])
@mark.parametrize("t", [10.9996, 11, 11.0004])  # the curve's times are rounded
def test_a_goal_keeps_the_credit_for_its_build_up(team, t):
    curve = [point(9, 0.5), point(10, 0.62, calm=0.5, ours=0.7), point(11, 0.7)]
    curve.append(point(20, 0.71))
    goal = ev.Goal(t, team, (1 - team, team), 0)
    story = CurveStory(match(1, team=team, curve=curve, events=[goal]))
    [moment] = story.moments
    assert story.score_at(11) == goal.score
    assert (moment.kind, moment.index, moment.swing) == ("goal", 2, approx(0.2))


@mark.parametrize("team", [0, 1])
def test_a_spell_of_danger_is_one_chance_at_its_peak(team):
    curve = [
        point(10, 0.42, calm=0.5, theirs=0.5),
        point(11, 0.36, calm=0.5, theirs=0.8),
        point(12, 0.5, theirs=0.39),
        point(40, 0.58, calm=0.5, ours=0.45),
    ]
    found = CurveStory(match(1, team=team, curve=curve)).moments
    assert [(m.index, m.team) for m in found] == [(1, 1 - team), (3, team)]
    assert [m.swing for m in found] == approx([0.14, -0.08])


def test_an_overtime_goal_swings_to_certainty_and_ranks_first():
    events = [ev.Goal(20, 1, (0, 1)), ev.Goal(30, 0, (1, 1)), ev.Countdown(300, True)]
    events.append(ev.Goal(320, 1, (1, 2)))
    curve = [point(0, 0.5), point(20, 0.3), point(30, 0.31), point(310, 0.55)]
    story = CurveStory(match(1, False, curve=curve, events=events))
    assert [m.swing for m in story.largest_swings()] == approx([-0.55, -0.2])
    assert (story.score_at(29), story.score_at(30)) == ((0, 1), (1, 1))
    assert (story.in_overtime(299), story.in_overtime(310)) == (False, True)


def test_a_leaver_is_a_swing():
    info = match(1).info
    players = (info.players[0], replace(info.players[1], present=False), *info.players[2:])
    left = ev.Lineup(50, replace(info, players=players))
    [moment] = CurveStory(match(1, curve=[point(49, 0.5), point(50, 0.1)], events=[left])).moments
    assert (moment.kind, moment.seat, moment.swing) == ("left", 1, approx(-0.4))


def test_forecasts_share_out_their_second_and_never_run_backwards():
    curve = [point(t, 0.5, played=played) for t, played in enumerate([7, 7, 8, 3, 9])]
    assert CurveStory(match(1, curve=curve)).positions == [7, 7.5, 8, 8, 9]


def test_every_real_goal_swings_towards_its_scorers(shared):
    for real in list(corpus_matches(shared))[:4]:
        story = CurveStory(corpus_record(shared, real))
        goals = [m for m in story.moments if m.kind == "goal" and 0.01 < m.before < 0.99]
        assert goals
        assert [m.swing > 0 for m in goals] == [m.team == story.record.info.team for m in goals]
