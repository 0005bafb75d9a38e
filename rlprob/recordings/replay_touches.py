"""Finding touches. A replay holds none, only the ball's and the cars' states at 30 Hz."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from rlprob.match.pitch import BALL_REACH
from rlprob.recordings.replay_types import Hit

Array = NDArray[np.float64]
# The columns of a track: a row for each update of one body.
_T, _AT, _VELOCITY, _ROTATION = 0, slice(1, 4), slice(4, 7), slice(7, 11)

_GRAVITY = 650.0
# One box stands for every car body.
_BOX_CENTRE, _BOX_HALF = np.array([13.0, 0.0, 19.0]), np.array([62.0, 42.0, 18.0])

_LEAST_KICK = 60.0  # uu/s of change that free flight does not explain
_REACH = 60.0  # uu between ball and box: positions are a frame or two stale
_REACH_WHEN_TOLD = 250.0  # when the replay says that the other team now touched it last
_LEAST_AWAY = 0.3  # cosine between the kick and the line from car to ball
_BURST_SECONDS = 0.1
_LONGEST_STEP = 0.25


def find_hits(
    ball: Array, cars: Sequence[tuple[int, int, Array]], turnovers: Sequence[tuple[float, int]]
) -> Iterator[Hit]:
    """The ball's hits. `cars` are (player, team, track); `turnovers` are (time, new team)."""
    cars = [car for car in cars if len(car[2]) > 1]
    if len(ball) < 2 or not cars:
        return
    before, after = ball[:-1], ball[1:]
    kicks = _kicks(before, after)
    told = np.full(len(kicks), -1)
    for t, team in turnovers:
        if ball[0, _T] < t <= ball[-1, _T]:
            told[np.searchsorted(after[:, _T], t)] = team
    rows = np.flatnonzero((np.linalg.norm(kicks, axis=1) >= _LEAST_KICK) | (told >= 0))
    before, after, kicks, told = before[rows], after[rows], kicks[rows], told[rows]

    gaps = np.empty((len(cars), len(rows)))
    for car, (_, team, track) in enumerate(cars):
        gap, away = _approach(before, after, kicks, track)
        possible = np.where(
            told >= 0,
            (told == team) & (gap <= _REACH_WHEN_TOLD),
            (gap <= _REACH) & (away >= _LEAST_AWAY),
        )
        gaps[car] = np.where(possible, gap, np.inf)

    pending: Hit | None = None
    for row in np.flatnonzero(np.isfinite(gaps.min(axis=0))):
        player, t = cars[int(gaps[:, row].argmin())][0], float(after[row, _T])
        speed = float(np.linalg.norm(after[row, _VELOCITY]))
        if pending and pending.player == player and t - pending.t <= _BURST_SECONDS:
            pending = Hit(pending.t, player, pending.at, pending.speed_before, speed)
            continue
        if pending:
            yield pending
        x, y, z = map(float, after[row, _AT])
        pending = Hit(t, player, (x, y, z), float(np.linalg.norm(before[row, _VELOCITY])), speed)
    if pending:
        yield pending


def _kicks(before: Array, after: Array) -> Array:
    kicks: Array = after[:, _VELOCITY] - before[:, _VELOCITY]
    airborne = np.maximum(before[:, _AT][:, 2], after[:, _AT][:, 2]) > BALL_REACH + 2
    kicks[:, 2] += _GRAVITY * np.minimum(after[:, _T] - before[:, _T], _LONGEST_STEP) * airborne
    return kicks


def _approach(before: Array, after: Array, kicks: Array, car: Array) -> tuple[Array, Array]:
    """How near the car came to the ball in each step, and how squarely the ball left it."""
    nearest, away = np.full(len(kicks), np.inf), np.zeros(len(kicks))
    # A ball at rest is not updated, so its last state can be seconds old.
    step = np.minimum(after[:, _T] - before[:, _T], _LONGEST_STEP)
    direction = kicks / np.maximum(np.linalg.norm(kicks, axis=1, keepdims=True), 1e-9)
    for share in (0.0, 0.5, 1.0):
        t = after[:, _T] - step * (1 - share)
        ball_at = before[:, _AT] + share * (after[:, _AT] - before[:, _AT])
        car_at = np.column_stack([np.interp(t, car[:, _T], axis) for axis in car[:, _AT].T])
        rotation = car[np.minimum(np.searchsorted(car[:, _T], t), len(car) - 1), _ROTATION]
        offset = ball_at - car_at
        outside = np.abs(_into_car_frame(offset, rotation) - _BOX_CENTRE) - _BOX_HALF
        gap = np.linalg.norm(np.maximum(outside, 0), axis=1) - BALL_REACH
        gap[(t < car[0, _T]) | (t > car[-1, _T] + _LONGEST_STEP)] = np.inf
        cosine = (offset * direction).sum(axis=1) / np.maximum(np.linalg.norm(offset, axis=1), 1)
        away = np.where(gap < nearest, cosine, away)
        nearest = np.minimum(nearest, gap)
    return nearest, away


def _into_car_frame(offset: Array, quaternion: Array) -> Array:
    """Rotate by the inverse of (x, y, z, w)."""
    axis, w = -quaternion[:, :3], quaternion[:, 3:]
    twice = 2 * np.cross(axis, offset)
    rotated: Array = offset + w * twice + np.cross(axis, twice)
    return rotated
