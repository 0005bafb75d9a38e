"""The WebSocket that pages draw from. Each gets the parts it asks for, whenever they change."""

import asyncio
import contextlib
from collections.abc import Callable
from urllib.parse import parse_qsl, urlsplit

import msgspec
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from rlprob.match.events import Ended
from rlprob.pipeline.snapshot import Snapshot
from rlprob.scene.speech import speaking
from rlprob.stream.scene import View, session_part
from rlprob.stream.scene_curve import curve_part
from rlprob.stream.scene_final import final_part
from rlprob.stream.scene_match import latest_part, match_part
from rlprob.stream.stage import Stage

RESULT_SECONDS = 20.0
PACE_SECONDS = 0.1  # between a page's messages; it glides from one to the next

Part = Callable[[Stage, View], object]
ON_AIR: dict[str, Part] = {
    "match": match_part,
    "session": session_part,
    "latest": latest_part,
    "curve": curve_part,
    "final": final_part,
}


class SceneFeed:
    """Use it on one event loop. No scene is made unless a page waits for it, and none queues."""

    def __init__(self) -> None:
        self._real = Stage()
        self._sample: Stage | None = None
        self._waiting: set[asyncio.Event] = set()
        self._closed = False

    def show(self, snapshot: Snapshot) -> None:
        self._follow(self._real, snapshot)

    def rehearse(self, snapshot: Snapshot | None) -> None:
        """Show a sample match in place of the real one, until `None`."""
        if snapshot is None:
            self._sample = None
            self._wake()
        else:
            self._sample = self._sample or Stage()
            self._follow(self._sample, snapshot)

    def close(self) -> None:
        """End each page's connection, once it has what was last shown."""
        self._closed = True
        self._wake()

    async def serve(self, connection: ServerConnection) -> None:
        """Feed one page until it goes. Its first message has all of its parts."""
        assert connection.request is not None
        options = dict(parse_qsl(urlsplit(connection.request.path).query))
        view, asked = View.of(options), options.get("parts", ",".join(ON_AIR)).split(",")
        wanted = {name: part for name, part in ON_AIR.items() if name in asked}
        news = asyncio.Event()
        self._waiting.add(news)
        listening = asyncio.create_task(ignore_messages(connection))
        listening.add_done_callback(lambda _: news.set())
        sent: dict[str, object] = {}
        try:
            with contextlib.suppress(ConnectionClosed):
                while not listening.done():
                    news.clear()
                    last, stage = self._closed, self._sample or self._real
                    with speaking(view.language):
                        scene = {name: part(stage, view) for name, part in wanted.items()}
                    scene["language"] = view.language
                    if changes := {k: v for k, v in scene.items() if k not in sent or v != sent[k]}:
                        message = msgspec.json.encode(changes, enc_hook=float)  # numpy's scalars
                        await connection.send(message, text=True)
                        sent = scene
                    if last:
                        await connection.close()
                        break
                    await asyncio.sleep(PACE_SECONDS)
                    await news.wait()
        finally:
            listening.cancel()
            self._waiting.discard(news)
            connection.transport.abort()

    def _follow(self, stage: Stage, snapshot: Snapshot) -> None:
        before = stage.fresh_result
        stage.follow(snapshot)
        if (result := stage.fresh_result) and result is not before:
            asyncio.get_running_loop().call_later(RESULT_SECONDS, self._expire, stage, result)
        self._wake()

    def _expire(self, stage: Stage, result: Ended) -> None:
        if stage.fresh_result is result:
            stage.fresh_result = None
            self._wake()

    def _wake(self) -> None:
        for news in self._waiting:
            news.set()


async def ignore_messages(connection: ServerConnection) -> None:
    with contextlib.suppress(ConnectionClosed):
        async for _ in connection:
            pass
