"""The page for OBS and second screens at `/`, and its WebSocket at `/feed`. Loopback only."""

import asyncio
import contextlib
import errno
import logging
import socket
import threading
from collections.abc import Mapping
from http import HTTPStatus

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from rlprob.errors import RlprobError
from rlprob.stream.feed import Backlog, CurrentState
from rlprob.stream.page import page_html
from rlprob.text import say

MAX_CLIENTS = 32
FLUSH_SECONDS = 1.5

# Port scanners and half-open tabs are not the player's problem.
_unheard = logging.Logger("rlprob.stream.connections", logging.CRITICAL)


class StreamServer:
    """Runs on a thread of its own. Port 0 takes any free port."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._state = CurrentState()
        self._clients: dict[ServerConnection, Backlog] = {}
        self._lock = threading.Lock()
        self._running: tuple[asyncio.AbstractEventLoop, asyncio.Event] | None = None
        self._thread: threading.Thread | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}/"

    def start(self) -> None:
        with self._lock:
            if self._running:
                return
            listener = self._listen()
            self._port = listener.getsockname()[1]
            self._running = asyncio.new_event_loop(), asyncio.Event()
            self._thread = threading.Thread(
                target=self._run, args=(listener, *self._running), name="stream", daemon=True
            )
            self._thread.start()

    def stop(self) -> None:
        """Clients get a moment to take what was already published."""
        with self._lock:
            running, self._running = self._running, None
        if running and self._thread:
            loop, stopping = running
            loop.call_soon_threadsafe(stopping.set)
            self._thread.join()

    def publish(self, line: Mapping[str, object]) -> None:
        """Never waits for a client."""
        encoded = msgspec.json.encode(line, enc_hook=float)  # for numpy scalars
        with self._lock:
            if self._running:
                self._running[0].call_soon_threadsafe(self._spread, line, encoded)
            else:
                self._state.take(line, encoded)

    def _listen(self) -> socket.socket:
        if not 0 <= self._port <= 65535:
            raise RlprobError(f"{self._port} is not a port. Choose one from 1 to 65535.")
        try:
            return socket.create_server(("127.0.0.1", self._port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                text = say(
                    "The stream page cannot start: port {port} is in use by another program. "
                    "Choose another port.",
                    port=self._port,
                )
            else:
                text = say(
                    "The stream page cannot use port {port} ({reason}). Choose another port.",
                    port=self._port,
                    reason=error.strerror,
                )
            raise RlprobError(text) from error

    def _run(
        self, listener: socket.socket, loop: asyncio.AbstractEventLoop, stopping: asyncio.Event
    ) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(self._serve(listener, stopping))

    async def _serve(self, listener: socket.socket, stopping: asyncio.Event) -> None:
        server = await serve(
            self._feed,
            sock=listener,
            process_request=self._route,
            compression=None,
            max_size=1024,  # clients have nothing to say
            close_timeout=1,
            server_header=None,
            logger=_unheard,
        )
        await stopping.wait()
        server.close(close_connections=False)
        for backlog in self._clients.values():
            backlog.finish()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), FLUSH_SECONDS)
        for connection in list(self._clients):
            connection.transport.abort()

    def _route(self, connection: ServerConnection, request: Request) -> Response | None:
        """Host stops DNS rebinding, and Origin stops other sites' pages from reading the feed."""
        names = ("127.0.0.1", "localhost")
        ours = [f"{name}:{self._port}" for name in names] + [*names] * (self._port == 80)
        hosts = [host.lower() for host in request.headers.get_all("Host")]
        origins = [origin.lower() for origin in request.headers.get_all("Origin")]
        if len(hosts) != 1 or hosts[0] not in ours:
            return connection.respond(HTTPStatus.FORBIDDEN, f"Open {self.url} instead.\n")
        if not set(origins) <= {f"http://{host}" for host in ours}:
            return connection.respond(HTTPStatus.FORBIDDEN, "Other sites may not read this.\n")

        path = request.path.partition("?")[0]
        if path == "/feed":
            if len(self._clients) < MAX_CLIENTS:
                return None
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many clients.\n")
        if path != "/":
            return connection.respond(HTTPStatus.NOT_FOUND, f"The page is at {self.url}\n")
        response = connection.respond(HTTPStatus.OK, page_html())
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "text/html; charset=utf-8"
        response.headers["Cache-Control"] = "no-store"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    def _spread(self, line: Mapping[str, object], encoded: bytes) -> None:
        self._state.take(line, encoded)
        for connection, backlog in list(self._clients.items()):
            backlog.add(encoded)
            if backlog.overflowing:  # it can connect again, and will get the current state
                del self._clients[connection]
                connection.transport.abort()

    async def _feed(self, connection: ServerConnection) -> None:
        backlog = self._clients[connection] = Backlog(self._state.lines())
        listening = asyncio.create_task(_ignore_messages(connection))
        listening.add_done_callback(lambda _: backlog.finish())
        try:
            with contextlib.suppress(ConnectionClosed):
                while (line := await backlog.next()) is not None:
                    await connection.send(line, text=True)
                await connection.close()
        finally:
            listening.cancel()
            self._clients.pop(connection, None)
            connection.transport.abort()


async def _ignore_messages(connection: ServerConnection) -> None:
    with contextlib.suppress(ConnectionClosed):
        async for _ in connection:
            pass
