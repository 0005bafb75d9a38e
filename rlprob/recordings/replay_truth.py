"""A replay's tracks, thinned to the trails that are kept with its match."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from rlprob.arrays import Array
from rlprob.pipeline.truth import Trail, Truth
from rlprob.recordings.replay_actors import Body
from rlprob.recordings.replay_track import T, carried_on, latest, noses, roofs

_BALL_POINTS_A_SECOND, _CAR_POINTS_A_SECOND = 10, 4
_LEAST_LEVEL_NOSE, _MOST_OVERTURNED = 0.7, -0.2


def find_truth(
    rounds: Sequence[tuple[float, float]],
    balls: Sequence[Body],
    cars: Sequence[tuple[int, Body]],
    players: int,
) -> Truth:
    """The trails of the `rounds` of live play, with the cars by player rather than by seat."""
    ball = [
        Trail.of_ball(float(times[0]), float(times[-1]), _places(track, times))
        for body in balls
        for track, times in _stretches(body, rounds, _BALL_POINTS_A_SECOND)
    ]
    driven: list[list[Trail]] = [[] for _ in range(players)]
    for player, body in cars:
        for track, times in _stretches(body, rounds, _CAR_POINTS_A_SECOND):
            places, facings = _places(track, times), _facings(track, times)
            driven[player].append(Trail.of_car(float(times[0]), float(times[-1]), places, facings))
    return Truth(tuple(ball), tuple(map(tuple, driven)))


def _stretches(
    body: Body, rounds: Sequence[tuple[float, float]], rate: float
) -> Iterator[tuple[Array, Array]]:
    """The body's track and the times to keep, for each round that it was in."""
    track = np.array(body.track)
    for start, end in rounds if body.track else ():
        start, end = max(start, track[0, T]), min(end, body.until)
        if start < end:
            # No more than the file has, however long a damaged one says that the round was.
            points = min(math.ceil((end - start) * rate), len(track)) + 1
            yield track, np.linspace(start, end, points)


def _places(track: Array, times: Array) -> Array:
    return carried_on(latest(track, times), times)


def _facings(track: Array, times: Array) -> Array:
    """The nose's direction, held through a flip, which would show from above as a spin."""
    x, y, _ = noses(track).T
    level = (np.hypot(x, y) >= _LEAST_LEVEL_NOSE) & (roofs(track)[:, 2] >= _MOST_OVERTURNED)
    level[0] = True
    facings: Array = np.interp(times, track[level, T], np.unwrap(np.arctan2(y, x)[level]))
    return facings
