"""The lines that a client is still owed."""

import asyncio
from collections import deque

MAX_BACKLOG = 5000  # lines: several whole matches


class Backlog:
    """One client's unsent lines. Used on the server's loop only."""

    def __init__(self, lines: list[bytes]) -> None:
        self._lines = deque(lines)
        self._changed = asyncio.Event()
        self._finished = False

    @property
    def overflowing(self) -> bool:
        return len(self._lines) > MAX_BACKLOG

    def add(self, lines: list[bytes]) -> None:
        self._lines.extend(lines)
        self._changed.set()

    def finish(self) -> None:
        self._finished = True
        self._changed.set()

    async def next(self) -> bytes | None:
        """The next line, or `None` once it is finished and empty."""
        while not self._lines and not self._finished:
            self._changed.clear()
            await self._changed.wait()
        return self._lines.popleft() if self._lines else None
