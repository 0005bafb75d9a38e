"""When a state is worth a new forecast, so that the number follows the play and not noise."""

import math

from msgspec.structs import replace

from rlprob.forecast.types import Forecast

# The wait between looks, by the likelier side's chance of a goal within 3 s: at ten states a
# second, every state, every other one or every fourth.
_WAITS = ((0.1, 0.0), (0.03, 0.16), (-math.inf, 0.36))
STILL_SECONDS = 0.45  # with the ball dead, or no number to move
_STATES_STOPPED_SECONDS = 0.5

_WIN_STEP = 0.01
# A number that has just moved turns back only for a larger change.
_SETTLING_SECONDS = 0.5
_TURNING_STEP = 0.03


class Pacer:
    """Remembers the forecast that is shown, and judges those that states would bring."""

    def __init__(self) -> None:
        self.shown: Forecast | None = None
        self.next_look = self._state_at = self._moved_at = -math.inf
        self._wait = 0.0
        self._rising = False

    def show(self, now: Forecast) -> None:
        if self.shown and (step := _points(now) - _points(self.shown)):
            self._moved_at, self._rising = now.t, step > 0
        self._wait = next(wait for least, wait in _WAITS if max(now.chance_3s) > least)
        self.shown, self.next_look = now, now.t + self._wait

    def states_flow(self, t: float) -> bool:
        return t - self._state_at < _STATES_STOPPED_SECONDS

    def worth_a_look(self, t: float) -> bool:
        """Call it for each state."""
        self._state_at = t
        if due := self.shown is not None and t >= self.next_look:
            self.next_look = t + self._wait
        return due

    def noticeable(self, now: Forecast) -> Forecast | None:
        """What to show of a state's forecast: all of it, only its chances, or nothing new."""
        shown = self.shown
        if shown is None or now.labels != shown.labels:
            return now
        change = now.win - shown.win
        turning = (change > 0) != self._rising and now.t - self._moved_at < _SETTLING_SECONDS
        if abs(change) >= (_TURNING_STEP if turning else _WIN_STEP):
            return now
        pairs = zip(shown.chance_3s + shown.chance_20s, now.chance_3s + now.chance_20s, strict=True)
        if any(abs(new - old) >= _chance_step(old) for old, new in pairs):
            return replace(shown, t=now.t, chance_3s=now.chance_3s, chance_20s=now.chance_20s)
        return None


def _chance_step(chance: float) -> float:
    return 0.005 + 0.1 * min(chance, 1 - chance)


def _points(forecast: Forecast) -> int:
    return round(100 * forecast.win)
