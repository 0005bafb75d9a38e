"""A car's boost. A replay gives the amount only now and then, so it is drained in between."""

import numpy as np
from numpy.typing import NDArray

from rlprob.arrays import Array
from rlprob.recordings.replay_track import T, latest

_AT_SPAWN = _BURNED_A_SECOND = 100 / 3
_FULL_BYTE = 255


class Tank:
    def __init__(self) -> None:
        self._changes: list[tuple[float, float, bool]] = [(-1.0, _AT_SPAWN, False)]
        self._told: object = None

    def set_amount(self, t: float, told: int | dict[str, int], *, keyframe: bool) -> None:
        """Take the amount in either build's form. A keyframe repeats the last, however stale."""
        if not (keyframe and told == self._told):
            byte = told["boost_amount"] if isinstance(told, dict) else told
            self._changes.append((t, 100 * byte / _FULL_BYTE, self._changes[-1][2]))
        self._told = told

    def set_burning(self, t: float, burning: bool) -> None:
        since, amount, burned = self._changes[-1]
        self._changes.append((t, amount - _BURNED_A_SECOND * (t - since) * burned, burning))

    def at(self, times: Array) -> tuple[Array, NDArray[np.bool_]]:
        """The amount from 0 to 100, and whether it is being used."""
        rows = latest(np.array(self._changes), times)
        amount = rows[:, 1] - _BURNED_A_SECOND * (times - rows[:, T]) * rows[:, 2]
        return amount.clip(0, 100), rows[:, 2] > 0
