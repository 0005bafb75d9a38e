"""The pressure cue's level, steadied so that a rally cannot make it flash."""

from rlprob.forecast.types import Forecast

# Our chance of a goal within 20 s less theirs, at which each chevron lights.
_STEPS = (0.12, 0.24, 0.45)
_STICKINESS = 0.04
HOLD_SECONDS = 2.0


class PressureCue:
    """How many chevrons are lit. It runs on the forecasts' own times, so it needs no timer."""

    def __init__(self) -> None:
        self.level = 0
        self._changed_at: float | None = None

    def follow(self, forecast: Forecast) -> None:
        if self._changed_at is not None and 0 <= forecast.t - self._changed_at < HOLD_SECONDS:
            return
        lean = forecast.chance_20s[forecast.team] - forecast.chance_20s[1 - forecast.team]
        side = 1 if lean > 0 else -1
        lit = side * self.level
        level = side * sum(
            abs(lean) >= step - _STICKINESS * (index < lit) for index, step in enumerate(_STEPS)
        )
        if level != self.level:
            self.level, self._changed_at = level, forecast.t
