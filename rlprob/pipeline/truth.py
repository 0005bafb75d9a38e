"""Where the ball and the cars really were, which only an imported replay knows.

It is for showing a match, and never an input to a forecast. Times are the record's own.
"""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from rlprob.arrays import Array

_BALL_UNITS = (8.0, 8.0, 8.0)
_CAR_UNITS = (16.0, 16.0, 16.0, np.pi / 16)  # the place in uu, and the facing


class Trail(Struct, frozen=True, array_like=True):
    """One body's unbroken course, as two or more points evenly spread from `start` to `end`.

    Each coordinate is in whole units, `grain` times the usual ones, and differenced twice, which
    leaves small numbers to pack.
    """

    start: float
    end: float
    coordinates: tuple[tuple[int, ...], ...]
    grain: float = 1.0

    @classmethod
    def of_ball(cls, start: float, end: float, places: Array) -> Self:
        return cls(start, end, _bends(places / _BALL_UNITS))

    @classmethod
    def of_car(cls, start: float, end: float, places: Array, facings: Array) -> Self:
        return cls(start, end, _bends(np.column_stack([places, np.unwrap(facings)]) / _CAR_UNITS))

    def __len__(self) -> int:
        return len(self.coordinates[0])

    def at(self, times: Array) -> Array:
        """The coordinates, on a Catmull-Rom curve through the points."""
        points = np.array(self.coordinates, float).cumsum(1).cumsum(1).T * self.grain
        slopes = np.gradient(points, axis=0)
        along = (times - self.start) / (self.end - self.start) * (len(self) - 1)
        n = np.minimum(along.astype(np.intp), len(self) - 2)
        s, rise = (along - n)[:, None], points[n + 1] - points[n]
        bow = (1 - s) * (slopes[n] - rise) - s * (slopes[n + 1] - rise)
        curve: Array = points[n] + s * rise + s * (1 - s) * bow
        return curve

    def coarser(self, factor: float) -> "Trail":
        times = np.linspace(self.start, self.end, math.ceil((len(self) - 1) / factor) + 1)
        grain = self.grain * factor
        return Trail(self.start, self.end, _bends(self.at(times) / grain), grain)

    def is_sound(self, coordinates: int) -> bool:
        if len(self.coordinates) != coordinates or not 0 <= self.start < self.end < np.inf:
            return False
        even = all(len(each) == len(self) for each in self.coordinates)
        return even and len(self) >= 2 and 1 <= self.grain < np.inf


class Truth(Struct, frozen=True):
    """The trails of live play. `cars` are by seat. What is asked of any other time is NaN."""

    ball: tuple[Trail, ...]
    cars: tuple[tuple[Trail, ...], ...]

    def times(self) -> Array:
        """When the ball's place was kept: up to ten times a second of live play."""
        spans = (np.linspace(trail.start, trail.end, len(trail)) for trail in self.ball)
        return np.concatenate([np.empty(0), *spans])

    def ball_at(self, times: ArrayLike) -> Array:
        """The ball's centre, (times, 3)."""
        return _follow(self.ball, times, _BALL_UNITS)

    def cars_at(self, times: ArrayLike) -> Array:
        """Each car's place, (times, seats, 3). A demolished or absent one is NaN."""
        return self._poses(times)[..., :3]

    def facings_at(self, times: ArrayLike) -> Array:
        """Where each nose points as seen from above, (times, seats): radians from +X to +Y."""
        return (self._poses(times)[..., 3] + np.pi) % (2 * np.pi) - np.pi

    def coarser(self, factor: float) -> "Truth":
        """With fewer points and larger units, both by `factor`, to take less room."""
        ball, *cars = (
            tuple(trail.coarser(factor) for trail in trails) for trails in (self.ball, *self.cars)
        )
        return Truth(ball, tuple(cars))

    def is_sound(self) -> bool:
        cars = (trail.is_sound(len(_CAR_UNITS)) for trails in self.cars for trail in trails)
        return all(cars) and all(trail.is_sound(len(_BALL_UNITS)) for trail in self.ball)

    def _poses(self, times: ArrayLike) -> Array:
        return np.stack([_follow(trails, times, _CAR_UNITS) for trails in self.cars], axis=1)


def _bends(points: Array) -> tuple[tuple[int, ...], ...]:
    bends = np.diff(
        points.round().astype(np.int64).T, 2, prepend=np.zeros((points.shape[1], 2), int)
    )
    return tuple(map(tuple, bends.tolist()))


def _follow(trails: Sequence[Trail], when: ArrayLike, units: Sequence[float]) -> Array:
    times = np.atleast_1d(np.asarray(when, float))
    found = np.full((len(times), len(units)), np.nan)
    for trail in trails:
        if (during := (trail.start <= times) & (times <= trail.end)).any():
            found[during] = trail.at(times[during]) * units
    return found
