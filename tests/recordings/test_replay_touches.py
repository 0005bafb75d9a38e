import numpy as np
import pytest

from rlprob.recordings.replay_touches import find_hits

TIMES = np.arange(31) / 30


def track(y_at, speed_at, z, x=0.0):
    return np.array([(t, x, y_at(t), z, 0, speed_at(t), 0, 0, 0, 0, 1) for t in TIMES])


# A rolling ball that turns round at y = 0 after half a second.
BALL = track(lambda t: 1000 * abs(t - 0.5), lambda t: 1000 if t > 0.5 else -1000, 93)


def parked(y, x=0.0):
    return track(lambda t: y, lambda t: 0, 17, x)


def test_the_car_that_the_ball_bounces_off_touched_it():
    (hit,) = find_hits(BALL, [(0, 0, parked(-900)), (1, 1, parked(-130))], [])
    assert (hit.player, hit.t) == (1, pytest.approx(0.5, abs=0.04))


def test_a_bounce_off_the_wall_is_no_touch_though_a_car_is_beside_it():
    assert not list(find_hits(BALL, [(0, 0, parked(20, x=170))], []))


def test_the_replays_word_on_the_team_beats_nearness():
    (hit,) = find_hits(BALL, [(0, 0, parked(-250)), (1, 1, parked(-130))], [(TIMES[16], 0)])
    assert hit.player == 0
