"""A match's samples as columns of differences, which pack into two fifths of the room."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, repeat, starmap, zip_longest
from operator import eq, sub

from msgspec import Struct

from rlprob.match.events import Sample

_NO_CAR = -1


class _CarColumns(Struct, frozen=True, array_like=True):
    seat: int
    boost: list[int]
    speed: list[int]
    flags: list[int]  # as they are, or `_NO_CAR`


class Columns(Struct, frozen=True, array_like=True):
    milliseconds: list[int]
    ball_speed: list[int]
    cars: list[_CarColumns]

    def samples(self) -> tuple[Sample, ...]:
        return tuple(self.each_sample())

    def each_sample(self) -> Iterator[Sample]:
        times = (each / 1000 for each in accumulate(self.milliseconds))
        cars = [zip(repeat(c.seat), accumulate(c.boost), accumulate(c.speed)) for c in self.cars]
        rows = zip(*cars, strict=False) if cars else repeat(())
        flags = zip(*(car.flags for car in self.cars), strict=False) if cars else repeat(())
        return map(_sample, times, accumulate(self.ball_speed), rows, flags)


def stored_samples(samples: Sequence[Sample]) -> dict[str, object]:
    """The fields to store. Samples that columns would not give back exactly stay as they are."""
    if samples and all(len(s.cars) == len(s.flags) and abs(s.t) < 1e12 for s in samples):
        columns = _columns(samples)
        if all(starmap(eq, zip_longest(columns.each_sample(), samples))):
            return {"samples": (), "columns": columns}
    return {"samples": samples}


def _columns(samples: Sequence[Sample]) -> Columns:
    """Filled in place: the app would never get back the room of a copy of every sample."""
    cars = []
    for seat in sorted({car[0] for sample in samples for car in sample.cars}):
        boost, speed, flags = [0] * len(samples), [0] * len(samples), [_NO_CAR] * len(samples)
        for n, sample in enumerate(samples):
            for car, flag in zip(sample.cars, sample.flags, strict=True):
                if car[0] == seat:
                    boost[n], speed[n], flags[n] = car[1], car[2], flag
        cars.append(_CarColumns(seat, _steps(boost), _steps(speed), flags))
    milliseconds = [round(sample.t * 1000) for sample in samples]
    return Columns(_steps(milliseconds), _steps([sample.ball_speed for sample in samples]), cars)


def _steps(values: Sequence[int]) -> list[int]:
    return list(map(sub, values, (0, *values)))


def _sample(
    t: float, ball_speed: int, cars: tuple[tuple[int, int, int], ...], flags: tuple[int, ...]
) -> Sample:
    if _NO_CAR in flags:
        cars = tuple(car for car, each in zip(cars, flags, strict=True) if each != _NO_CAR)
        flags = tuple(each for each in flags if each != _NO_CAR)
    return Sample(t, ball_speed, cars, flags)
