"""A stand-in for tracker.gg's API on loopback, for the demo and the tests."""

import contextlib
import json
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any, NamedTuple, Self
from urllib.parse import unquote

from rlprob.players.address import HISTORY_PATH, PROFILE_PATH
from rlprob.simulator.profiles import MadeUpPlayer, stand_in_stats

__all__ = ["FAULTS", "Answer", "StandInTracker", "stand_in_stats"]


@dataclass(frozen=True)
class Answer:
    """An HTTP reply. Status 0 drops the connection; an `endless` page never finishes."""

    status: int
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)
    endless: bool = False
    delay: float = 0.0

    @classmethod
    def of(cls, data: object) -> "Answer":
        return cls(200, json.dumps({"data": data}).encode())

    @classmethod
    def error(cls, status: int, code: str) -> "Answer":
        errors = [{"code": f"CollectorResultStatus::{code}", "message": code}]
        return cls(status, json.dumps({"errors": errors}).encode())


_HTML = {"Content-Type": "text/html"}

FAULTS = {
    "not_found": Answer.error(404, "NotFound"),
    "private": Answer.error(451, "Private"),
    "challenge": Answer(403, b"<html><title>Just a moment...</title></html>", _HTML),
    "rate_limit": Answer(429, b"<html>Too many requests</html>", _HTML | {"Retry-After": "1"}),
    "site_fault": Answer.error(500, "ExternalError"),
    "empty": Answer(200),
    "endless": Answer(200, b'{"data": {', endless=True),
    "dropped": Answer(0),
}


class Request(NamedTuple):
    """A request seen, `at` a monotonic time. `part` is profile, sessions, history or other."""

    at: float
    path: str
    part: str
    url_id: str
    headers: dict[str, str]


@dataclass
class _Script:
    answer: Answer
    url_id: str | None
    part: str | None
    times: int | None


class StandInTracker:
    """Answers for any player. `mmr_of(url_id)` sets a rating, and `delay` slows every answer."""

    def __init__(
        self, mmr_of: Callable[[str], float | None] = lambda url_id: None, delay: float = 0.0
    ) -> None:
        self.requests: list[Request] = []
        self._mmr_of = mmr_of
        self._delay = delay
        self._scripts: list[_Script] = []
        self._url_ids: dict[str, str] = {}  # by the site's own player id
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._server = _Server(self._serve)
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"

    def __enter__(self) -> Self:
        threading.Thread(
            target=self._server.serve_forever, args=(0.2,), name="stand-in-tracker", daemon=True
        ).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def script(
        self,
        answer: Answer,
        *,
        url_id: str | None = None,
        part: str | None = None,
        times: int | None = None,
    ) -> None:
        """Answer matching requests so, `times` times or for good. The oldest script comes first."""
        with self._lock:
            self._scripts.append(_Script(answer, url_id, part, times))

    def clear_scripts(self) -> None:
        with self._lock:
            self._scripts.clear()

    def _serve(self, handler: BaseHTTPRequestHandler) -> None:
        answer = self._answer(handler.path, dict(handler.headers))
        self._closing.wait(self._delay + answer.delay)
        if not answer.status:
            return
        handler.send_response(answer.status)
        length = {} if answer.endless else {"Content-Length": str(len(answer.body))}
        for name, value in {"Content-Type": "application/json", **length, **answer.headers}.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(answer.body)
        if answer.endless:
            handler.rfile.read(1)  # returns when the client gives up

    def _answer(self, path: str, headers: dict[str, str]) -> Answer:
        with self._lock:
            part, slug, url_id = self._route(path)
            self.requests.append(Request(time.monotonic(), path, part, url_id, headers))
            if part == "other":
                return FAULTS["not_found"]
            player = MadeUpPlayer(url_id, self._mmr_of(url_id), time.time())
            self._url_ids[str(player.site_id)] = url_id
            for script in self._scripts:
                wanted = script.url_id in (None, url_id) and script.part in (None, part)
                if wanted and script.times != 0:
                    script.times = script.times and script.times - 1
                    return script.answer
        if part == "profile":
            return Answer.of(player.profile(slug))
        return Answer.of(player.sessions() if part == "sessions" else player.history())

    def _route(self, path: str) -> tuple[str, str, str]:
        folder, _, site_id = path.rpartition("/")
        if folder == HISTORY_PATH and site_id in self._url_ids:
            return "history", "", self._url_ids[site_id]
        match path.removeprefix(PROFILE_PATH + "/").split("/"):
            case [slug, url_id] if slug:
                return "profile", slug, unquote(url_id)
            case [slug, url_id, "sessions"] if slug:
                return "sessions", slug, unquote(url_id)
        return "other", "", ""


class _Server(ThreadingHTTPServer):
    def __init__(self, serve: Callable[[BaseHTTPRequestHandler], None]) -> None:
        class Handler(BaseHTTPRequestHandler):
            def handle(self) -> None:
                with contextlib.suppress(ConnectionError):
                    super().handle()

            def do_GET(self) -> None:
                serve(self)

            def log_message(self, format: str, *args: Any) -> None:
                pass

        super().__init__(("127.0.0.1", 0), Handler)

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer would wait on a reverse DNS look-up
