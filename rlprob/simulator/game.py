"""A stand-in game on loopback. It serves both transports at once, and can drop its clients."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Iterable
from typing import Self

import msgspec
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from rlprob.simulator.wire import Payload, Sent


def frame(event: str, payload: Payload) -> bytes:
    return msgspec.json.encode({"Event": event, "Data": msgspec.json.encode(payload).decode()})


class StandInGame:
    """Serves messages and, like the game, waits for a client to read. Port 0 picks a free one."""

    def __init__(self, port: int = 0, web_port: int = 0) -> None:
        self.port, self.web_port = port, web_port
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="game", daemon=True)
        self._servers: list[asyncio.Server | Server] = []
        self._tcp: set[asyncio.StreamWriter] = set()
        self._web: set[ServerConnection] = set()
        self._has_client = threading.Event()
        self._closing = threading.Event()
        self._turn = threading.RLock()

    def __enter__(self) -> Self:
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._listen(), self._loop).result()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop).result()
        with self._turn:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    @property
    def clients(self) -> int:
        return len(self._tcp) + len(self._web)

    def wait_for_client(self, seconds: float = 30) -> bool:
        return self._has_client.wait(seconds)

    def send(self, message: bytes) -> None:
        with self._turn:
            if not self._closing.is_set():
                asyncio.run_coroutine_threadsafe(self._send(message), self._loop).result()

    def drop(self) -> None:
        with self._turn:
            if not self._closing.is_set():
                asyncio.run_coroutine_threadsafe(self._drop(), self._loop).result()

    def play(
        self,
        sent: Iterable[Sent],
        speed: float | None = None,
        drop_after: Callable[[Sent], bool] = lambda _: False,
    ) -> bool:
        """Send a match, unpaced unless given a speed; false if we were closed meanwhile."""
        first, began = None, self._loop.time()
        for message in sent:
            t, event, payload = message
            first = t if first is None else first
            wait = began + (t - first) / speed - self._loop.time() if speed else 0
            if self._closing.wait(max(wait, 0)):
                return False
            self.send(frame(event, payload))
            if drop_after(message):
                self.drop()
                self.wait_for_client(5)
                for again in ("MatchCreated", "MatchInitialized"):  # as the game does after a drop
                    self.send(frame(again, {"MatchGuid": payload["MatchGuid"]}))
        return True

    async def _listen(self) -> None:
        tcp = await asyncio.start_server(self._serve_tcp, "127.0.0.1", self.port)
        web = await serve(
            self._serve_web, "127.0.0.1", self.web_port, compression=None, close_timeout=1
        )
        self._servers = [tcp, web]
        self.port = tcp.sockets[0].getsockname()[1]
        self.web_port = next(iter(web.sockets)).getsockname()[1]

    async def _serve_tcp(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._tcp.add(writer)
        self._note_clients()
        with contextlib.suppress(OSError):
            await reader.read()
        self._tcp.discard(writer)
        self._note_clients()
        writer.close()

    async def _serve_web(self, client: ServerConnection) -> None:
        self._web.add(client)
        self._note_clients()
        await client.wait_closed()
        self._web.discard(client)
        self._note_clients()

    def _note_clients(self) -> None:
        (self._has_client.set if self.clients else self._has_client.clear)()

    async def _send(self, message: bytes) -> None:
        for writer in list(self._tcp):
            with contextlib.suppress(OSError):
                writer.write(message)
                await writer.drain()
        for client in list(self._web):
            with contextlib.suppress(ConnectionClosed):
                await client.send(message, text=True)

    async def _drop(self) -> None:
        tcp, web, self._tcp, self._web = self._tcp, self._web, set(), set()
        self._note_clients()
        for writer in tcp:
            writer.close()
        for client in web:
            await client.close()

    async def _shut_down(self) -> None:
        for server in self._servers:
            server.close()
        await self._drop()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        if others:
            _, stuck = await asyncio.wait(others, timeout=1)
            for task in stuck:
                task.cancel()
