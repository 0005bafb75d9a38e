"""Gates: a candidate is used only if it does better on matches that it has not seen."""

import math
from collections.abc import Sequence

from msgspec import Struct

# A gain must be this many standard errors: noise gets through about one time in forty.
CONFIDENCE = 2.0
FEWEST_MATCHES = 20


class Evidence(Struct, frozen=True):
    """Log loss saved a forecast. The error is over matches, whose forecasts share one result."""

    gain: float
    error: float
    matches: int

    @property
    def better(self) -> bool:
        return self.matches >= FEWEST_MATCHES and self.gain > CONFIDENCE * self.error

    @property
    def no_worse(self) -> bool:
        return self.matches >= FEWEST_MATCHES and self.gain >= 0


def weigh(by_match: Sequence[tuple[float, int]]) -> Evidence:
    """The evidence, from each match's total log loss saved and its number of forecasts."""
    scored = [(saved, count) for saved, count in by_match if count]
    forecasts = max(sum(count for _, count in scored), 1)
    gain = sum(saved for saved, _ in scored) / forecasts
    error = math.hypot(*(saved - gain * count for saved, count in scored)) / forecasts
    return Evidence(gain, error, len(scored))


class Trial(Struct, frozen=True):
    """One candidate's test: on the result, and for a chance model on the goals as well."""

    win: Evidence
    goals: Evidence | None = None

    @property
    def passed(self) -> bool:
        return self.goals.better and self.win.no_worse if self.goals else self.win.better
