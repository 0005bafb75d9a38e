"""The running game's messages."""

import time
import uuid
from collections import deque
from collections.abc import Callable, Generator

from rlprob.engine.feed import Idle, Item, Link
from rlprob.engine.intake import Intake
from rlprob.game.connection import GameConnection, Ports
from rlprob.game.traffic import Traffic
from rlprob.setup.install import game_ports

_BACKED_UP = 200
_PORTS_SECONDS = 10.0


class GameFeed:
    """Reads the game's socket on a thread of its own. With no `ports`, it uses the ini's.

    A state with no news that comes before `still_until` wakes nobody, and is read with the next
    message. After a sleep the processor's caches are cold, so two together cost little more.
    """

    def __init__(self, ports: Ports | None = None) -> None:
        self.run_id = uuid.uuid4().hex[:16].upper()
        self.still_until = 0.0
        self._follows_the_ini = ports is None
        self._ports = ports or game_ports()
        self._began = self._ports_read_at = time.monotonic()
        self._linked = False
        self._intake = Intake()
        self._connection: GameConnection | None = None
        self._arrived: deque[Item | None] = deque()  # `None` is the end

    @property
    def skipped(self) -> int:
        too_large = self._connection.frames_too_large if self._connection else 0
        return self._intake.framer.skipped + too_large

    def recent_lines(self) -> list[bytes]:
        return self._intake.recent_lines()

    def take_traffic(self) -> Traffic:
        """What has come since this was last asked."""
        taken, self._intake.traffic = self._intake.traffic, Traffic()
        return taken

    def stop(self) -> None:
        self._arrived.append(None)

    def read(self, wake: Callable[[], None]) -> Generator[Item, None, None]:
        def on_received(chunk: bytes) -> None:
            t, backed_up = round(time.monotonic() - self._began, 4), len(self._arrived) > _BACKED_UP
            if messages := self._intake.read(chunk, t, backed_up=backed_up):
                self._arrived.extend(messages)
                if t >= self.still_until or t == self._intake.news_at:
                    wake()

        def on_connected(connected: bool) -> None:
            self._intake.framer.finish()
            self._arrived.append(Link(connected))
            wake()

        self._connection = GameConnection(lambda: self._ports, on_received, on_connected)
        self._connection.start()
        try:
            while (item := self._next()) is not None:
                yield item
        finally:
            self._connection.stop()

    def _next(self) -> Item | None:
        if self._arrived:
            item = self._arrived.popleft()
            if isinstance(item, Link):
                self._linked = item.up
            return item
        overdue = time.monotonic() - self._ports_read_at >= _PORTS_SECONDS
        if self._follows_the_ini and not self._linked and overdue:
            # Set-up can change them while we wait.
            self._ports, self._ports_read_at = game_ports(), time.monotonic()
        return Idle(_PORTS_SECONDS)
