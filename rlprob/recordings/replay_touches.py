"""Finding touches and crossbar hits. A replay holds none, only the bodies' states at 30 Hz."""

from collections.abc import Iterator, Sequence

import numpy as np

from rlprob.arrays import Array
from rlprob.ball.arena import GOAL_HEIGHT
from rlprob.ball.physics import GRAVITY
from rlprob.match.pitch import BALL_REACH, GOAL_HALF_WIDTH, GOAL_LINE
from rlprob.recordings.replay_track import AT, LONGEST_STEP, ROTATION, VELOCITY, T, rotated
from rlprob.recordings.replay_types import Crossbar, Hit

# One box stands for every car body.
_BOX_CENTRE, _BOX_HALF = np.array([13.0, 0.0, 19.0]), np.array([62.0, 42.0, 18.0])

_LEAST_KICK = 60.0  # uu/s of change that free flight does not explain
_REACH = 60.0  # uu between ball and box: positions are a frame or two stale
_REACH_WHEN_TOLD = 250.0  # when the replay says that the other team now touched it last
_LEAST_AWAY = 0.3  # cosine between the kick and the line from car to ball
_BURST_SECONDS = 0.1

_LEAST_BAR_KICK = 200.0
_BAR_WIDTH = 30.0  # beyond it are the backboard and the goal's roof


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
        if ball[0, T] < t <= ball[-1, T]:
            told[np.searchsorted(after[:, T], t)] = team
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
        player, t = cars[int(gaps[:, row].argmin())][0], float(after[row, T])
        speed = float(np.linalg.norm(after[row, VELOCITY]))
        if pending and pending.player == player and t - pending.t <= _BURST_SECONDS:
            pending = Hit(pending.t, player, pending.at, pending.speed_before, speed)
            continue
        if pending:
            yield pending
        x, y, z = map(float, after[row, AT])
        pending = Hit(t, player, (x, y, z), float(np.linalg.norm(before[row, VELOCITY])), speed)
    if pending:
        yield pending


def find_crossbars(ball: Array, hits: Sequence[Hit]) -> Iterator[Crossbar]:
    """The ball's bounces off a crossbar: kicks beside one that none of the `hits` explains."""
    if len(ball) < 2:
        return
    kicked = np.linalg.norm(_kicks(ball[:-1], ball[1:]), axis=1) >= _LEAST_BAR_KICK
    after = ball[1:][kicked]
    places = _turning_points(ball[:-1][kicked], after)
    across, past, above = (np.abs(places) - (GOAL_HALF_WIDTH, GOAL_LINE, GOAL_HEIGHT)).T
    on_bar = (across <= 0) & (np.maximum(past, above) <= _BAR_WIDTH)
    on_bar &= np.hypot(past, above) <= BALL_REACH + _BAR_WIDTH
    for t, (x, y, z) in zip(after[on_bar, T].tolist(), places[on_bar].tolist(), strict=True):
        if not any(0 <= t - hit.t <= _BURST_SECONDS for hit in hits):
            yield Crossbar(t, (x, y, z))


def _turning_points(before: Array, after: Array) -> Array:
    """Where the ball's line into each step comes nearest to its line out of it."""
    step = np.minimum(after[:, T] - before[:, T], LONGEST_STEP)
    change = before[:, VELOCITY] - after[:, VELOCITY]
    missed = after[:, AT] - after[:, VELOCITY] * step[:, None] - before[:, AT]
    seconds = (missed * change).sum(axis=1) / np.maximum((change * change).sum(axis=1), 1)
    places: Array = before[:, AT] + before[:, VELOCITY] * seconds.clip(0, step)[:, None]
    return places


def _kicks(before: Array, after: Array) -> Array:
    kicks: Array = after[:, VELOCITY] - before[:, VELOCITY]
    airborne = np.maximum(before[:, AT][:, 2], after[:, AT][:, 2]) > BALL_REACH + 2
    kicks[:, 2] += GRAVITY * np.minimum(after[:, T] - before[:, T], LONGEST_STEP) * airborne
    return kicks


def _approach(before: Array, after: Array, kicks: Array, car: Array) -> tuple[Array, Array]:
    """How near the car came to the ball in each step, and how squarely the ball left it."""
    nearest, away = np.full(len(kicks), np.inf), np.zeros(len(kicks))
    step = np.minimum(after[:, T] - before[:, T], LONGEST_STEP)
    direction = kicks / np.maximum(np.linalg.norm(kicks, axis=1, keepdims=True), 1e-9)
    for share in (0.0, 0.5, 1.0):
        t = after[:, T] - step * (1 - share)
        ball_at = before[:, AT] + share * (after[:, AT] - before[:, AT])
        car_at = np.column_stack([np.interp(t, car[:, T], axis) for axis in car[:, AT].T])
        rotation = car[np.minimum(np.searchsorted(car[:, T], t), len(car) - 1), ROTATION]
        offset = ball_at - car_at
        outside = np.abs(rotated(offset, rotation, inverse=True) - _BOX_CENTRE) - _BOX_HALF
        gap = np.linalg.norm(np.maximum(outside, 0), axis=1) - BALL_REACH
        gap[(t < car[0, T]) | (t > car[-1, T] + LONGEST_STEP)] = np.inf
        cosine = (offset * direction).sum(axis=1) / np.maximum(np.linalg.norm(offset, axis=1), 1)
        away = np.where(gap < nearest, cosine, away)
        nearest = np.minimum(nearest, gap)
    return nearest, away
