"""A replay's ball and cars ten times a second. A moment uses nothing later than its own frame."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rlprob.arrays import Array
from rlprob.ball.arena import overlaps
from rlprob.match.events import BOOSTING, ON_GROUND, ON_WALL
from rlprob.match.pitch import BALL_RADIUS
from rlprob.match.sampler import Sampler
from rlprob.recordings import replay_types as rt
from rlprob.recordings.replay_actors import Body
from rlprob.recordings.replay_track import AT, VELOCITY, T, carried_on, latest, roofs

_RIDE_HEIGHT = 40.0  # a car's centre is 17 uu above its wheels, and the arena's model is rough
_LEAST_FLAT = 0.85  # cosine between its roof and the surface's normal
_STEEPEST_FLOOR = 0.7  # the upward part of that normal


def find_motion(
    frame_times: Sequence[float],
    rounds: Sequence[tuple[float, float]],
    balls: Sequence[Body],
    cars: Sequence[tuple[int, Body]],
) -> rt.Motion:
    """The moments of the `rounds` of live play. `cars` are (player, body), oldest first."""
    frames = np.unique(frame_times)
    live = np.zeros(len(frames), bool)
    for start, end in rounds:
        live |= (start <= frames) & (frames < end)
    frames = frames[live & (np.sum([_shown(ball, frames) for ball in balls], axis=0) > 0)]
    times = np.array(list(filter(Sampler().admits, frames.tolist())), float)

    moments = np.zeros(len(times), rt.MOMENT)
    moments["t"] = times
    for ball in balls:
        if (shown := _shown(ball, times)).any():
            rows = latest(np.array(ball.track), times[shown])
            moments["at"][shown] = _whole(rows[:, AT])
            moments["velocity"][shown] = _whole(rows[:, VELOCITY])
            moments["speed"][shown] = _whole(np.linalg.norm(rows[:, VELOCITY], axis=1))
    seen = [_car_moments(player, car, times) for player, car in cars if car.track]
    every = np.concatenate([np.empty(0, rt.CAR_MOMENT), *seen])
    return rt.Motion(moments.tobytes(), every[every["moment"].argsort(kind="stable")].tobytes())


def _shown(body: Body, times: Array) -> NDArray[np.bool_]:
    return (times >= (body.track[0][T] if body.track else np.inf)) & (times < body.until)


def _car_moments(player: int, car: Body, times: Array) -> NDArray[np.void]:
    (shown,) = _shown(car, times).nonzero()
    times, found = times[shown], np.zeros(len(shown), rt.CAR_MOMENT)
    rows = latest(np.array(car.track), times)
    boost, boosting = car.tank.at(times)
    found["moment"], found["player"] = shown, player
    found["at"] = _whole(carried_on(rows, times))
    found["speed"] = _whole(np.linalg.norm(rows[:, VELOCITY], axis=1))
    found["boost"], found["flags"] = _whole(boost), _footing(rows) | BOOSTING * boosting
    return found


def _footing(rows: Array) -> NDArray[np.int64]:
    """`ON_GROUND` and `ON_WALL`, which a replay does not hold: near a surface, and flat on it."""
    place = _whole(rows[:, AT]).T.astype(np.float32)
    # The surfaces that a ball in the car's place would be sunk into.
    near, normal, depth = overlaps(place, np.zeros_like(place), 0.0)
    flat = (roofs(rows[near]) * normal.T).sum(axis=1) >= _LEAST_FLAT
    driving = flat & (BALL_RADIUS - depth <= _RIDE_HEIGHT)
    flags = np.zeros(len(rows), np.int64)
    flags[near] = driving * (ON_GROUND | ON_WALL * (normal[2] < _STEEPEST_FLOOR))
    return flags


def _whole(values: Array) -> NDArray[np.int16]:
    """Only a damaged file has values that do not fit."""
    whole: NDArray[np.int16] = np.nan_to_num(values).clip(-30_000, 30_000).round().astype(np.int16)
    return whole
