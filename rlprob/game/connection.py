"""The client of the game's socket. It only ever reads: the game can freeze if a client stops."""

import asyncio
import contextlib
import logging
import socket
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from rlprob.game.framing import MAX_MESSAGE_BYTES

_HOST = "127.0.0.1"
# Windows takes two seconds to refuse a connection, even on loopback.
_CONNECT_SECONDS = 0.25
_HANDSHAKE_SECONDS = 2.0
# After this long the game is closed rather than dropping us, and it takes a while to start.
CLOSED_AFTER_SECONDS = 30.0
_READ_BYTES = 1 << 18
# A larger frame costs the connection, as it cannot be skipped without being held in memory.
_LARGEST_FRAME = 16 * MAX_MESSAGE_BYTES

_log = logging.getLogger(__name__)


class Ports(NamedTuple):
    tcp: int | None
    web: int | None


def retry_seconds(gone_for: float) -> float:
    if gone_for < 5:
        return 0.1
    return 0.4 if gone_for < CLOSED_AFTER_SECONDS else 2.5


class GameConnection:
    """Reads the game on its own thread, and calls back from it: callbacks must never wait.

    `ports` is asked again now and then, because set-up can change them.
    """

    def __init__(
        self,
        ports: Callable[[], Ports],
        on_received: Callable[[bytes], None],
        on_connected: Callable[[bool], None],
    ) -> None:
        self._ports = ports
        self._on_received = on_received
        self._on_connected = on_connected
        self.frames_too_large = 0
        self._loop = asyncio.SelectorEventLoop()
        self._task = self._loop.create_task(self._follow())
        self._thread = threading.Thread(target=self._run, name="game reader", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()
        self._loop.close()

    def _run(self) -> None:
        with contextlib.suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    async def _follow(self) -> None:
        last_seen = time.monotonic()
        while True:
            try:
                if await self._read_whichever_is_on():
                    last_seen = time.monotonic()
            except Exception:
                _log.exception("The game's connection failed")
            await asyncio.sleep(retry_seconds(time.monotonic() - last_seen))

    async def _read_whichever_is_on(self) -> bool:
        for port, read in zip(self._ports(), (self._read_tcp, self._read_web), strict=True):
            if port and (opened := await self._open(port)):
                try:
                    with opened, contextlib.suppress(OSError):
                        await read(opened)
                finally:
                    self._on_connected(False)
                return True
        return False

    async def _open(self, port: int) -> socket.socket | None:
        opened = socket.socket()
        opened.setblocking(False)
        with contextlib.ExitStack() as unless_kept, contextlib.suppress(OSError):
            unless_kept.enter_context(opened)
            async with asyncio.timeout(_CONNECT_SECONDS):
                await self._loop.sock_connect(opened, (_HOST, port))
            # The game's ports are in the range lent to clients, so we can be lent the very port
            # that we call. Holding on to it would keep the game from listening.
            if opened.getsockname() != opened.getpeername():
                unless_kept.pop_all()
                return opened
        return None

    async def _read_tcp(self, opened: socket.socket) -> None:
        self._on_connected(True)
        while chunk := await self._loop.sock_recv(opened, _READ_BYTES):
            self._on_received(chunk)
            await asyncio.sleep(0)  # under a flood, `sock_recv` never gives `stop` a turn

    async def _read_web(self, opened: socket.socket) -> None:
        from websockets.asyncio.client import connect
        from websockets.exceptions import ConnectionClosed, WebSocketException
        from websockets.frames import CloseCode

        try:
            async with connect(
                f"ws://{_HOST}:{opened.getpeername()[1]}",
                sock=opened,
                compression=None,
                open_timeout=_HANDSHAKE_SECONDS,
                close_timeout=_CONNECT_SECONDS,
                ping_interval=None,
                max_size=_LARGEST_FRAME,
            ) as game:
                self._on_connected(True)
                while True:
                    self._on_received(await game.recv(decode=False))
        except ConnectionClosed as closed:
            if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
                self.frames_too_large += 1
        except WebSocketException as error:
            _log.debug("No WebSocket there: %s", error)
