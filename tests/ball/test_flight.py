"""The live belief, against a ball flown by separate physics and against the real captures."""

import math

import pytest
from msgspec.structs import astuple, replace

from rlprob.ball.path import ball_path
from rlprob.forecast.live_model import shipped_model
from rlprob.forecast.run_of_play import RunOfPlay
from rlprob.match import events as ev
from rlprob.pipeline.pipeline import records_from
from tests.ball.true_ball import Rally
from tests.support.wire import read_recording


def follow(observations, until=math.inf):
    play = RunOfPlay()
    for each in observations:
        if each.t <= until:
            play.apply(each, live=True)
    return play


def believed(observations, t, heading=None):
    return follow(observations, t).belief(heading, t)


def true_place(rally, t):
    return min(rally.truth, key=lambda row: abs(row[0] - t))[1:4]


def lob():
    """Up to 1,200 uu, down after 3.6 s, and one bounce."""
    return Rally((500, -2500, 93)).hit((100, 900, 1200), 5.0)


@pytest.mark.parametrize(
    ("rate", "jitter", "within"),
    [(1, 0, 130), (4, 0, 90), (10, 0, 90), (10, 0.03, 110), (30, 0.01, 90), (120, 0, 90)],
)
def test_the_height_is_read_from_the_speeds_at_any_rate(rate, jitter, within):
    rally = lob()
    for t in (4.1, 5.1, 6.9):
        ball = believed(rally.observed(rate, jitter), t).ball
        assert ball.z == pytest.approx(true_place(rally, t)[2], abs=within * (1 + (t > 6 > rate)))


def test_a_floor_bounce_is_not_taken_for_a_wall():
    course = follow(lob().observed()).round.flight.course
    assert (course.steps, course.wall < 0.3) == (1, True)


def test_a_step_in_mid_air_is_a_wall_and_says_which():
    rally = Rally((2500, 0, 300)).hit((1900, 300, 700), 1.6)
    before, after = believed(rally.observed(), 2.5), believed(rally.observed(), 3.5)
    assert follow(rally.observed()).round.flight.course.wall > 0.8
    assert abs(before.x - true_place(rally, 2.5)[0]) > 800
    assert after.x == pytest.approx(true_place(rally, 3.5)[0], abs=300)


def test_no_step_rules_out_the_near_walls():
    rally = Rally((3300, 0, 93)).hit((-1800, 0, 800), 2.0)
    assert believed(rally.observed(), 3.9).x < 3300 - 1500


def spoiled(observations, t, change):
    nearest = min((e for e in observations if isinstance(e, ev.Sample)), key=lambda e: abs(e.t - t))
    return [
        replace(e, ball_speed=change(e.ball_speed)) if e is nearest else e for e in observations
    ]


@pytest.mark.parametrize("factor", [0.5, 1.6])
def test_a_false_spike_leaves_no_trace(factor):
    clean = lob().observed()
    noisy = spoiled(clean, 3.0, lambda speed: round(factor * speed))
    course = follow(noisy, 4.0).round.flight.course
    assert (course.steps, course.wall, course.lost) == (0, 0, False)
    assert believed(noisy, 4.0).ball.z == pytest.approx(believed(clean, 4.0).ball.z, abs=10)


@pytest.mark.parametrize("false", [0, -900, 250_000])
def test_a_missing_or_impossible_speed_is_as_good_as_no_state(false):
    clean = lob().observed()
    lost = [e for e in clean if isinstance(e, ev.Sample) and (e.t < 2.3 or 3 < e.t < 3.6)]
    noisy = [replace(e, ball_speed=false) if e in lost else e for e in clean]
    for t in (2.3, 3.5, 4.0):
        assert believed(noisy, t) == believed([e for e in clean if e not in lost], t)


@pytest.mark.parametrize("false", [(0, 0, 0), (9e4, 9e4, 9e4)])
def test_a_crossbar_hit_far_from_any_goal_has_no_place(false):
    hit = ev.Touch(2.0, 0, 0, 300, 2500, 120, 1000, 2600)
    wrong, unknown = ([hit, ev.Stat(3.0, "crossbar", 0, 0, place=at)] for at in (false, None))
    assert believed(wrong, 3.0) == believed(unknown, 3.0)
    assert ball_path(wrong).strikes == ball_path(unknown).strikes


def test_a_gap_in_the_states_is_bridged():
    rally = lob()
    gapped = [e for e in rally.observed() if isinstance(e, ev.Touch) or not 2.6 < e.t < 4.4]
    for t in (4.0, 5.0):
        assert believed(gapped, t).ball.z == pytest.approx(true_place(rally, t)[2], abs=100)


def test_the_states_are_trusted_over_the_hits_own_speed():
    right = lob().observed()
    wrong = [
        replace(e, speed_after=1.2 * e.speed_after) if isinstance(e, ev.Touch) else e for e in right
    ]
    misled, truth = (astuple(believed(events, 4.0).ball) for events in (wrong, right))
    assert misled == pytest.approx(truth, rel=0.01, abs=2)


def test_a_hit_that_was_never_sent_is_noticed():
    rally = Rally((0, -2000, 93)).hit((0, 900, 300), 1.0).hit((500, 2500, 500), 1.0, seen=False)
    assert follow(rally.observed()).round.flight.course.lost


def test_with_touches_alone_the_ball_still_travels():
    ball = believed(lob().observed(rate=0), 3.0).ball
    assert 1000 < ball.flown < 1600


def test_the_next_hit_shows_that_the_ball_came_off_the_wall():
    rally = Rally((2500, 0, 300)).hit((1900, 600, 700), 1.5).hit((0, 2000, 100), 0.2, team=1)
    _, came, _ = rally.struck[1]
    arrival = follow(rally.observed()).round.contacts[-1].arrival
    assert came[0] < -1000
    assert math.dist(arrival, came) < 350


def test_a_credited_shot_is_on_target_unless_it_is_too_high():
    def on_target(rise, credited):
        observations = Rally((300, 2500, 93)).hit((-100, 2200, rise), 0.6).observed()
        credit = [ev.Stat(2.05, "shot", 0, 0)] * credited
        return believed(sorted(observations + credit, key=lambda e: e.t), 2.55).theirs.on_target

    assert on_target(500, credited=False) < 0.2
    assert on_target(500, credited=True) > 0.7
    assert on_target(1300, credited=True) < 0.05


def test_the_learned_prior_knows_that_players_hit_forwards():
    observations = Rally((1000, 2500, 93)).hit((-400, 2500, 300), 0.3).observed()
    flat, learned = (believed(observations, 2.25, net) for net in (None, shipped_model().heading))
    assert abs(flat.forward) < 0.05
    assert learned.forward > 0.3
    assert learned.theirs.in_line > 2 * flat.theirs.in_line


# Each is a step down in the capture's own speeds: off the floor, or in mid-air.
@pytest.mark.parametrize(
    ("capture", "landings", "walls"),
    [("player", [3.11], []), ("spectator", [22.87, 25.78, 30.75, 33.33, 34.84], [25.22, 29.82])],
)
def test_real_landings_are_foreseen_and_real_walls_noticed(shared, capture, landings, walls):
    messages = read_recording(shared / "data" / "captures" / f"{capture}.jsonl")
    (record,) = records_from(messages, started_at=0.0)
    for landing in landings:
        ball = believed(record.observations(), landing - 0.3).ball
        due = (ball.rise + math.sqrt(ball.rise**2 + 2 * 650 * (ball.z - 93))) / 650
        assert due == pytest.approx(0.3, abs=0.12)
    for wall in walls:
        course = follow(record.observations(), wall + 0.15).round.flight.course
        assert course.wall_at == pytest.approx(wall, abs=0.11)
