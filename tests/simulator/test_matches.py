import functools
import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest

from rlprob.ball.arena import GOAL_HEIGHT, IN_GOAL
from rlprob.ball.physics import PLACE, VELOCITY, advance, length
from rlprob.forecast.score_clock import GOALS_PER_MATCH
from rlprob.game.messages import KMH_PER_UU_S
from rlprob.match.events import MODES
from rlprob.match.pitch import BALL_RADIUS, BALL_REACH, GOAL_HALF_WIDTH, GOAL_LINE, attack_sign
from rlprob.simulator.matches import lineup, simulate_match
from rlprob.simulator.performance import perform
from rlprob.simulator.plan import NEVER, plan_match
from tests.support.simulated import simulate_records

# From 729 real matches: counts in five minutes, and medians in uu/s and uu.
REAL = {
    "1v1": {"BallHit": 177, "Shot": 18.4, "saves": 6.3, "speed": 1740, "height": 141},
    "2v2": {"BallHit": 163, "Shot": 15.0, "saves": 6.2, "speed": 2000, "height": 158},
    "3v3": {"BallHit": 164, "Shot": 14.7, "saves": 6.9, "speed": 2180, "height": 247},
}


@functools.cache
def matches(mode="2v2"):
    return [simulate_with_truth(seed, mode) for seed in range(12)]


def simulate_with_truth(seed, mode="2v2", states_per_second=0, idle_teammate=NEVER):
    rng = random.Random(seed)
    return perform(plan_match(rng, mode, lineup(rng, mode), 0.0, idle_teammate), states_per_second)


@pytest.fixture(scope="module")
def watched():
    return simulate_with_truth(1, states_per_second=7)


def named(sent, *names):
    return [(t, data) for t, event, data in sent if data.get("EventName", event) in names]


def place(vector):
    return [vector[axis] for axis in "XYZ"]


def cars(sent, seat):
    return [(t, data["Players"][seat]) for t, data in named(sent, "UpdateState")]


def plans(mode, count, edge=0.0):
    rng = random.Random(0)
    return [plan_match(rng, mode, lineup(rng, mode), edge) for _ in range(count)]


def enters(ball):
    """The sign of the end whose goal the ball goes into if it is left alone, or 0."""
    for _ in range(40):
        advance(ball, 0.1)
        if abs(ball[1, 0]) >= IN_GOAL:
            return np.sign(ball[1, 0])
    return 0


@pytest.mark.parametrize("mode", MODES)
def test_goals_come_at_about_the_real_rate(mode):
    rounds = [played for plan in plans(mode, 60) for played in plan.rounds]
    rate = sum(played.scored for played in rounds) / sum(played.seconds for played in rounds)
    assert rate * 300 == pytest.approx(GOALS_PER_MATCH[mode], rel=0.25)


@pytest.mark.parametrize("mode", MODES)
def test_touches_shots_and_saves_are_near_the_real_ones(mode):
    counts = Counter(d.get("EventName", event) for sent, _ in matches(mode) for _, event, d in sent)
    counts["saves"] = counts["Save"] + counts["EpicSave"]
    found = {name: count / counts["ClockUpdatedSeconds"] * 300 for name, count in counts.items()}
    hits = [hit for _, truth in matches(mode) for hit in truth.hits]
    found["speed"] = np.median([math.hypot(*hit.velocity) for hit in hits])
    found["height"] = np.median([hit.centre[2] for hit in hits])
    for name, tolerance in {"BallHit": 0.15, "speed": 0.1}.items():
        assert found[name] == pytest.approx(REAL[mode][name], rel=tolerance)
    assert {name: found[name] for name in REAL[mode]} == pytest.approx(REAL[mode], rel=0.4)
    assert counts["Demolish"]


@pytest.mark.parametrize("mode", MODES)
def test_an_edge_is_about_the_log_odds_of_winning(mode):
    wins = np.mean([plan.winner == plan.drivers[0].team for plan in plans(mode, 250, edge=1.0)])
    assert math.log(wins / (1 - wins)) == pytest.approx(1.0, abs=0.35)


def test_the_planned_winner_has_more_goals():
    for sent, _ in matches():
        ((_, ended),), (_, last) = named(sent, "MatchEnded"), named(sent, "UpdateState")[-1]
        score = [team["Score"] for team in last["Game"]["Teams"]]
        assert score[ended["WinnerTeamNum"]] > score[1 - ended["WinnerTeamNum"]]


def test_a_seed_gives_one_match_at_any_rate_of_states(watched):
    def events(sent):
        return [(event, data) for _, event, data in sent if event != "UpdateState"]

    assert events(watched[0]) == events(simulate_match(1))
    assert watched[0] == simulate_match(1, states_per_second=7)
    assert len(named(watched[0], "UpdateState")) / watched[0][-1][0] == pytest.approx(7.7, abs=0.3)


def test_each_hit_flies_by_the_physics_to_the_next():
    hits = [(truth, a, b) for _, truth in matches() for a, b in itertools.pairwise(truth.hits)]
    flights = [(truth, a, b) for truth, a, b in hits if any(b.velocity_before)]
    balls = np.hstack([truth.balls_at(a.t) for truth, a, _ in flights[::5]])
    assert np.allclose(balls[VELOCITY].T, [a.velocity for _, a, _ in flights[::5]], atol=1)
    left = np.array([b.t - a.t for _, a, b in flights[::5]], np.float32)
    while (flying := left > 1e-4).any():
        advance(moved := balls[:, flying], np.minimum(left[flying], 0.1))
        balls[:, flying], left = moved, left - 0.1
    misses = length(balls[PLACE] - np.array([b.centre for _, _, b in flights[::5]]).T)
    assert np.percentile(misses, 90) < 1
    assert np.percentile(misses, 99) < BALL_RADIUS / 2  # a bounce depends a little on the steps


def test_states_carry_the_balls_true_speed(watched):
    sent, truth = watched
    times, states = zip(*named(sent, "UpdateState"), strict=True)
    said = np.array([state["Game"]["Ball"]["Speed"] for state in states]) / KMH_PER_UU_S
    errors = np.abs(said - length(truth.balls_at(times)[VELOCITY]))
    assert np.isnan(errors[0])
    assert np.nanpercentile(errors, 99) < 2


def test_a_hit_is_on_the_balls_surface_with_its_true_speeds(watched):
    sent, truth = watched
    for (t, data), hit in zip(named(sent, "BallHit"), truth.hits, strict=True):
        ball = data["Ball"]
        assert t == pytest.approx(hit.t, abs=0.005)
        assert math.dist(place(ball["Location"]), hit.centre) == pytest.approx(BALL_REACH)
        assert ball["PreHitSpeed"] == math.hypot(*hit.velocity_before) * KMH_PER_UU_S
        assert ball["PostHitSpeed"] == math.hypot(*hit.velocity) * KMH_PER_UU_S


def test_a_goal_is_a_ball_that_crosses_the_line():
    for sent, truth in matches():
        ends = [played.ended for played in truth.rounds if played.scored]
        for (t, data), ended in zip(named(sent, "Goal"), ends, strict=True):
            x, y, z = truth.balls_at(ended)[PLACE, 0]
            assert t == pytest.approx(ended, abs=0.005)
            assert y * attack_sign(data["MainTarget"]["TeamNum"]) == pytest.approx(IN_GOAL, abs=60)
            assert abs(x) < GOAL_HALF_WIDTH + BALL_RADIUS
            assert z < GOAL_HEIGHT + BALL_RADIUS


def test_a_save_stops_a_shot_that_was_going_in(watched):
    sent, truth = watched
    saves = named(sent, "Save", "EpicSave")
    assert saves
    for t, data in saves:
        *_, shot, save = (hit for hit in truth.hits if hit.t < t)
        assert data["MainTarget"]["TeamNum"] == save.team != shot.team
        assert any(shot.t < shown < t for shown, _ in named(sent, "Shot"))
        assert shot.on_target
        assert enters(truth.balls_at(shot.t)) == attack_sign(shot.team)


def test_a_crossbar_hit_is_a_ball_that_comes_off_the_frame():
    found = [(t, d, truth) for sent, truth in matches() for t, d in named(sent, "CrossbarHit")]
    assert found
    for t, data, truth in found:
        x, y, z = place(data["BallLocation"])
        assert math.dist((x, y, z), truth.balls_at(t)[PLACE, 0]) < BALL_RADIUS
        assert abs(y) == pytest.approx(GOAL_LINE, abs=1.5 * BALL_RADIUS)
        assert abs(max(abs(x) - GOAL_HALF_WIDTH, z - GOAL_HEIGHT)) < 1.1 * BALL_RADIUS
        last = [hit for hit in truth.hits if hit.t < t][-1]
        assert data["BallLastTouch"]["Player"]["TeamNum"] == last.team


def test_only_the_viewers_cars_are_sent_without_their_false_and_zero_fields(watched):
    rows = [row for _, row in cars(watched[0], 0)]
    for name in ("Speed", "Boost", "bOnGround", "bOnWall", "bBoosting", "bSupersonic"):
        assert 0.02 < np.mean([name in row for row in rows]) < 0.95
        assert all(row.get(name, True) for row in rows)
    assert all("Boost" in row or "bBoosting" not in row for row in rows)
    live = [data for _, data in named(watched[0], "UpdateState") if not data["Game"]["bReplay"]]
    assert not any("bHasCar" in data["Players"][2] for data in live)


def test_no_car_sits_still_unless_asked(watched):
    for seat in (0, 1):
        assert np.diff([t for t, row in cars(watched[0], seat) if "Speed" in row]).max() < 8


def test_an_idle_teammate_neither_moves_nor_touches_the_ball_until_they_are_back():
    sent, truth = simulate_with_truth(1, idle_teammate=(30, 90))
    moved = [t for t, row in cars(sent, 1) if "Speed" in row]
    touched = [hit.t for hit in truth.hits if hit.seat == 1]
    for times in (moved, touched):
        assert not [t for t in times if 30.01 < t < 90]
        assert times[-1] > 90
    with pytest.raises(ValueError, match="teammate"):
        simulate_match(1, "1v1", idle_teammate=(30, 90))


def test_a_career_is_decided_matches_in_order_with_known_lobbies():
    records = simulate_records(5, until=1.79e9)
    dates = [date for record in records for date in (record.lobby.started_at, record.ended_at)]
    assert dates == sorted(dates)
    assert dates[-1] < 1.79e9
    assert all(r.result.winner is not None and r.prematch.labels == () for r in records)
