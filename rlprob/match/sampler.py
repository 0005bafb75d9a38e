"""Thinning the states of live play to the samples that the ball's flight needs."""

import math
from collections.abc import Iterable
from operator import itemgetter

from rlprob.game import messages as wire
from rlprob.match import events as ev
from rlprob.match.pitch import is_possible_car

SAMPLE_SECONDS = 0.1
_EARLY_SECONDS = 0.038
_CAR_SPEED_STEP = 10  # uu/s; finer would only cost storage


class Sampler:
    """Takes ten states a second on average, so that jitter at that very rate drops none."""

    def __init__(self) -> None:
        self._due = -math.inf
        # One copy of each value that recurs, as a match holds thousands of samples.
        self._speeds: dict[int, int] = {}
        self._flags: dict[tuple[int, ...], tuple[int, ...]] = {}

    def admits(self, t: float) -> bool:
        """Whether a state at `t` is one to keep. Ask once for each, in order."""
        if t < self._due - _EARLY_SECONDS:
            return False
        self._due = max(self._due + SAMPLE_SECONDS, t + SAMPLE_SECONDS)
        return True

    def take(
        self, t: float, ball: wire.BallState, seated: Iterable[tuple[int, wire.PlayerRow]]
    ) -> ev.Sample | None:
        if not self.admits(t):
            return None
        cars, flags = [], []
        for seat, row in sorted(seated, key=itemgetter(0)):
            if row.has_car and not row.demolished:  # for a spectator, a wreck keeps `has_car`
                boost, speed = round(row.boost), _car_speed(row)
                if is_possible_car(boost, speed):
                    cars.append((seat, boost, self._speeds.setdefault(speed, speed)))
                    flags.append(_flags(row))
        speed, marks = round(ball.speed / wire.KMH_PER_UU_S), tuple(flags)
        return ev.Sample(sample_time(t), speed, tuple(cars), self._flags.setdefault(marks, marks))


def sample_time(t: float) -> float:
    """To the millisecond, and never down, or it could be replayed before the hit that it shows."""
    return math.ceil(round(t * 1000, 3)) / 1000


def _car_speed(row: wire.PlayerRow) -> int:
    return round(row.speed / wire.KMH_PER_UU_S / _CAR_SPEED_STEP) * _CAR_SPEED_STEP


def _flags(row: wire.PlayerRow) -> int:
    return ev.ON_GROUND * row.on_ground | ev.ON_WALL * row.on_wall | ev.BOOSTING * row.boosting
