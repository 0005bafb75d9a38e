"""The lines that a client is still owed, and the state that a new one starts from."""

import asyncio
from collections import deque
from collections.abc import Mapping

MAX_BACKLOG = 5000  # lines: several whole matches

_STATE_TYPES = ("status", "session", "forecast", "result")


class CurrentState:
    """The last line of each type that still holds, in the order in which they came."""

    def __init__(self) -> None:
        self._lines: dict[object, bytes] = {}

    def take(self, line: Mapping[str, object], encoded: bytes) -> None:
        kind = line.get("type")
        if kind == "status" and line.get("code") != "match":
            self._lines.pop("forecast", None)
            self._lines.pop("result", None)
        elif kind == "forecast" and line.get("phase") != "ended":
            self._lines.pop("result", None)
        if kind in _STATE_TYPES:
            self._lines.pop(kind, None)
            self._lines[kind] = encoded

    def lines(self) -> list[bytes]:
        return list(self._lines.values())


class Backlog:
    """One client's unsent lines. Used on the server's loop only."""

    def __init__(self, lines: list[bytes]) -> None:
        self._lines = deque(lines)
        self._changed = asyncio.Event()
        self._finished = False

    @property
    def overflowing(self) -> bool:
        return len(self._lines) > MAX_BACKLOG

    def add(self, line: bytes) -> None:
        self._lines.append(line)
        self._changed.set()

    def finish(self) -> None:
        self._finished = True
        self._changed.set()

    async def next(self) -> bytes | None:
        """`None` once it is finished and empty."""
        while not self._lines and not self._finished:
            self._changed.clear()
            await self._changed.wait()
        return self._lines.popleft() if self._lines else None
