"""The cars that the game sends: the player's own team's, or both teams' for a spectator."""

from copy import copy
from dataclasses import dataclass
from itertools import chain, repeat
from math import exp, inf

from rlprob.match import events as ev
from rlprob.match.pitch import is_possible_car

_RESTING_SPEED = 50
_EMPTY_BOOST = 12  # one small pad
# A longer silence is a gap in the states, and no evidence that a car stood still.
_LONGEST_STEP = 1.5
_PACE_SECONDS = 1.5
_DROP_SPEED = 250  # a car falls to the floor after a respawn or before a kickoff
_LONGEST_SHOVE = 3.0  # seconds
_SMALL_PADS = 25  # two of them
_LONGEST_ABSENCE = 5.0  # seconds; a demolished car is back sooner
_NO_FLAGS = repeat(None)


@dataclass(slots=True)
class Car:
    t: float
    boost: int
    speed: int
    flags: int | None  # `None` in matches stored without them
    pace: float  # a fading mean of the speed
    boost_lately: float  # and of the boost
    parked: float = 0.0  # seconds of live play since it last moved
    moving: float = 0.0  # and since it last stood still
    rested: float = 0.0  # `parked` as it was then
    untouched: float = 0.0  # since it last touched the ball
    unsent: float = 0.0  # since a state last had it
    placed_at: float = -inf  # when it was last sent after a silence
    airborne: float = 0.0  # seconds since it left the ground
    big_pad_at: float = -inf  # they lie by the walls, so this says where it was
    # Since it last touched the ball: how far it has gone, and whether it slowed enough to turn.
    driven: float = 0.0
    slowest: int = 0

    def update(self, t: float, boost: int, speed: int, flags: int | None) -> None:
        seconds = _step(self.t, t)
        self.untouched, self.unsent = self.untouched + seconds, 0.0
        fade = exp(-seconds / _PACE_SECONDS) if seconds else 0.0
        if seconds and boost > self.boost + _SMALL_PADS:
            self.big_pad_at = t
        self.driven, self.slowest = self.driven + speed * seconds, min(self.slowest, speed)
        self._note_rest(t, seconds, speed)
        self.t, self.boost, self.speed, self.flags = t, boost, speed, flags
        self.pace = speed + (self.pace - speed) * fade
        self.boost_lately = boost + (self.boost_lately - boost) * fade
        self.airborne = 0.0 if flags is None or flags & ev.ON_GROUND else self.airborne + seconds

    def _note_rest(self, t: float, seconds: float, speed: int) -> None:
        """A parked car that is shoved only slows down, and is still parked once it has stopped."""
        if not seconds:
            self.placed_at = t
        if speed <= (_DROP_SPEED if t - self.placed_at < 1 else _RESTING_SPEED):
            self.parked = self.rested = self.rested + seconds
            self.moving = 0.0
            return
        self.parked, self.moving = 0.0, self.moving + seconds
        if self.moving > _LONGEST_SHOVE or (self.moving > 0.25 and speed > self.speed + 20):
            self.rested = 0.0

    def miss(self, seconds: float) -> None:
        """Note a state without it. A car that is no longer sent is not known to stand still."""
        self.unsent += seconds
        if self.unsent > _LONGEST_ABSENCE:
            self.parked = self.rested = 0.0


class Cars:
    """Each car as last sent, by seat. `present` leaves out the demolished and the unsent."""

    def __init__(self) -> None:
        self.known: dict[int, Car] = {}
        self.present: dict[int, Car] = {}
        self._t = -inf

    def observe(self, sample: ev.Sample, t: float) -> None:
        known, present = self.known, {}
        for (seat, boost, speed), flags in zip(
            sample.cars, chain(sample.flags, _NO_FLAGS), strict=False
        ):
            if not is_possible_car(boost, speed):  # a stored match can hold one
                continue
            if (car := known.get(seat)) is None:
                car = known[seat] = Car(t, boost, speed, flags, speed, boost)
            car.update(t, boost, speed, flags)
            present[seat] = car
        if len(present) < len(known):
            for seat in known.keys() - present.keys():
                known[seat].miss(_step(self._t, t))
        self.present, self._t = present, t

    def touch(self, seat: int) -> Car | None:
        """Note a touch. Returns the car as it was then, if it is sent."""
        if (car := self.present.get(seat)) is None:
            return None
        car.driven, car.slowest, car.untouched = 0.0, car.speed, 0.0
        return copy(car)

    def parked(self, seat: int) -> float:
        """Seconds without moving, even if the ball has bounced off the car meanwhile."""
        return self.known[seat].parked if seat in self.known else 0.0

    def resting(self, seat: int) -> float:
        """Seconds without moving or touching the ball."""
        return min(self.parked(seat), self.known[seat].untouched) if seat in self.known else 0.0

    def out_of_boost(self, info: ev.MatchInfo, team: int) -> int:
        """How many cars a side has, if all have been low for a moment and are now empty; else 0."""
        cars = [self.present.get(p.seat) for p in info.players if p.present and p.team == team]
        dry = all(car and max(car.boost, car.boost_lately / 2) < _EMPTY_BOOST for car in cars)
        # A boost that is not sent reads as 0, but then so does the speed.
        driven = any(car and car.parked < _PACE_SECONDS for car in cars)
        return len(cars) * (dry and driven)


def _step(earlier: float, later: float) -> float:
    return later - earlier if 0 < later - earlier <= _LONGEST_STEP else 0.0
