"""What the engine tells the outside: snapshots for the windows, lines for programs."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rlprob.errors import RlprobError
from rlprob.pipeline.snapshot import SessionSummary, Snapshot, Status
from rlprob.stream import lines
from rlprob.text import Text

if TYPE_CHECKING:
    from rlprob.stream.server import StreamServer

_log = logging.getLogger(__name__)


class Display:
    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self.snapshot_listeners: list[Callable[[Snapshot], None]] = []
        self.line_listeners: list[Callable[[lines.Line], None]] = []
        self._notices: dict[str, Text] = {}
        self._told: Status | None = None
        self._stream_port: int | None = None
        self._stream: StreamServer | None = None

    @property
    def stream_url(self) -> str | None:
        return self._stream.url if self._stream else None

    def show(self, **changes: object) -> None:
        self.publish(replace(self.snapshot, **changes))

    def publish(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        for listener in self.snapshot_listeners:
            listener(self.snapshot)
        status = self.snapshot.status
        if status != self._told:
            self._told = status
            self.tell(lines.status_line(status))

    def tell(self, line: lines.Line) -> None:
        if self._stream and line["type"] != "notice":
            self._stream.publish(line)
        for listener in self.line_listeners:
            listener(line)

    def show_session(self, session: SessionSummary | None) -> None:
        if session != self.snapshot.session:
            self.show(session=session)
            self.tell(lines.session_line(session))

    def notice(self, about: str, text: Text | None) -> None:
        """Say what is failing in one part of the engine, or with `None` that it works again."""
        if text == self._notices.get(about):
            return
        if text is None:
            del self._notices[about]
        else:
            self._notices[about] = text
            _log.warning("%s", text)
            self.tell(lines.notice_line(text))
        distinct = {str(text): text for text in self._notices.values()}
        self.show(notices=tuple(distinct.values()))

    def serve_stream(self, port: int | None) -> None:
        if port == self._stream_port:
            return
        if self._stream:
            self._stream.stop()
        self._stream, self._stream_port, problem = None, port, None
        if port is not None:
            from rlprob.stream.server import StreamServer

            try:
                server = StreamServer(port)
                server.start()
            except RlprobError as error:
                problem = error.text
            else:
                self._stream = server
                self._catch_up(server)
        self.notice("stream", problem)

    def _catch_up(self, server: "StreamServer") -> None:
        now = self.snapshot
        if now.session:
            server.publish(lines.session_line(now.session))
        if now.forecast and now.phase and not now.result:
            server.publish(lines.forecast_line(now.forecast, now.phase))
        elif self._told:
            server.publish(lines.status_line(now.status))
