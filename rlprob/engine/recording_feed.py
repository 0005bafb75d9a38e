"""A recording's messages, in place of the game's."""

import time
from collections.abc import Callable, Generator
from pathlib import Path

from rlprob.engine.feed import Idle, Item
from rlprob.game.messages import Message
from rlprob.match.pitch import clamp
from rlprob.recordings.recording import Recording

_LONGEST_SILENCE_SECONDS = 30.0


class RecordingFeed:
    """Reads one file at `speed` times its own pace, or at full speed. A missing one raises."""

    def __init__(self, path: Path, speed: float | None = None) -> None:
        self._recording, self._speed = Recording(path), speed
        self._stopped = False

    @property
    def run_id(self) -> str:
        return self._recording.fingerprint

    @property
    def skipped(self) -> int:
        return self._recording.skipped

    def recent_lines(self) -> list[bytes]:
        return []

    def stop(self) -> None:
        self._stopped = True

    def read(self, wake: Callable[[], None]) -> Generator[Item, None, None]:
        due, previous = time.monotonic(), None
        for item in self._recording:
            if self._speed and isinstance(item, Message):
                if previous is not None:
                    due += clamp(item.t - previous, 0, _LONGEST_SILENCE_SECONDS) / self._speed
                previous = item.t
            while not self._stopped and (early := due - time.monotonic()) > 0:
                yield Idle(early)
            if self._stopped:
                return
            yield item
