"""Learning, backing up and reviewing in the background, and never while the ball is live."""

import contextlib
import logging
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from rlprob.child import Child
from rlprob.home import Home
from rlprob.learning.worker import Answer, Order
from rlprob.match.events import Mode
from rlprob.text import Text, say

WORKER = "rlprob.learning.worker"

_CRASHED = say(
    "Learning from your last match failed. The forecast goes on with what it knew, "
    "and will try again after your next ranked match."
)
_REVIEW_CRASHED = say(
    "Reviewing your older matches failed. It will be tried again after your next match."
)
_UNLOCK_TRIES = 20
_DEATHS_TO_GIVE_UP = 2  # one may be no fault of the match's

_log = logging.getLogger(__name__)


class Trainer:
    """Runs training in a child process. Any thread may call it; only `finish` and `close` wait.

    After each run, `on_notice` is told from the trainer's own thread what failed, or `None`.
    Reviews are runs of their own, which come last and go on until no match awaits one.
    """

    def __init__(self, home: Home, on_notice: Callable[[Text | None], None]) -> None:
        self._home, self._on_notice = home, on_notice
        self._changed = threading.Condition()
        self._wanted: set[tuple[str, Mode]] = set()
        self._failed: set[tuple[str, Mode]] = set()
        self._deaths: Counter[str] = Counter()  # of children, by the match being reviewed
        self._problems: dict[bool, Text | None] = {}  # by whether the run was of reviews
        self._backup_wanted = self._reviews_wanted = self._ball_live = self._closed = False
        self._thread: threading.Thread | None = None

    def request(self, account: str, mode: Mode) -> None:
        """Ask for training. Requests that wait together share one child; repeats are dropped."""
        with self._changed:
            self._wanted.add((account, mode))
            self._start_serving()

    def request_many(self, jobs: Iterable[tuple[str, Mode]], *, backup: bool) -> None:
        """Ask for all of these in one child, and with `backup` for the automatic backup first."""
        with self._changed:
            for account, mode in jobs:
                self.request(account, mode)
            if backup:
                self._backup_wanted = True
                self._start_serving()

    def request_reviews(self) -> None:
        """Ask for every stored match that has no review to get one."""
        with self._changed:
            self._reviews_wanted = True
            self._start_serving()

    def set_ball_live(self, live: bool) -> None:
        with self._changed:
            if live != self._ball_live:
                self._ball_live = live
                self._changed.notify_all()

    def finish(self, cancelled: Callable[[], bool] = lambda: False) -> None:
        """Play is over: wait until all that was requested has been tried."""
        self.set_ball_live(False)
        with self._changed:
            # With a timeout, since Ctrl+C cannot break an endless wait on Windows.
            while self._thread is not None and not cancelled():
                self._changed.wait(0.5)

    def close(self) -> None:
        """Stop at once. Models are saved atomically, and `stale_modes` finds what was missed."""
        with self._changed:
            self._closed = True
        self.finish()

    def _start_serving(self) -> None:
        if self._thread is None and not self._closed:
            self._thread = threading.Thread(target=self._serve, name="trainer", daemon=True)
            self._thread.start()

    def _serve(self) -> None:
        while order := self._next_order():
            try:
                answer = self._run(order)
            except Exception:
                _log.exception("The trainer could not be run")
                answer = _crashed(order)
            if answer.more_to_review:
                self.request_reviews()
            if not order.review:
                self._failed = set(order.jobs) if answer.problem else set()
            self._problems[order.review] = answer.problem
            if self._closed:
                continue
            try:
                self._on_notice(self._problems.get(False) or self._problems.get(True))
            except Exception:  # or `finish` would wait for ever
                _log.exception("The trainer's listener failed")

    def _next_order(self) -> Order | None:
        def has_work() -> bool:
            wanted = bool(self._wanted) or self._backup_wanted or self._reviews_wanted
            return wanted and not self._closed

        with self._changed:
            self._changed.wait_for(lambda: not (has_work() and self._ball_live))
            if not has_work():
                self._thread = None
                self._changed.notify_all()
                return None
            home = str(self._home.root.absolute())
            if not (self._wanted or self._backup_wanted):
                self._reviews_wanted = False
                hopeless = [key for key, n in self._deaths.items() if n >= _DEATHS_TO_GIVE_UP]
                return Order(home, [], review=True, hopeless=hopeless)
            order = Order(home, sorted(self._wanted | self._failed), self._backup_wanted)
            self._wanted, self._backup_wanted = set(), False
            return order

    def _run(self, order: Order) -> Answer:
        child, ended = Child(WORKER), threading.Event()
        output: list[bytes] = []

        def listen() -> None:
            try:
                output.extend(child.process.communicate(msgspec.json.encode(order)))
            finally:
                with self._changed:
                    ended.set()
                    self._changed.notify_all()

        threading.Thread(target=listen, name="trainer-output", daemon=True).start()
        try:
            self._supervise(child, ended)
        finally:
            child.kill()
            ended.wait()
        if self._closed:
            return Answer()
        last_line, complaints = output[0].rpartition(b"\n")[2], output[1][-2000:]
        if child.process.returncode != 0:
            tail = complaints.decode(errors="replace")
            _log.error("The trainer ended with code %s: %s", child.process.returncode, tail)
            return self._after_death(order, last_line)
        if order.review and complaints:
            _log.warning("%s", complaints.decode(errors="replace"))
        answer = msgspec.json.decode(last_line)
        return Answer(_as_text(answer["problem"]), answer["more_to_review"])

    def _after_death(self, order: Order, last_line: bytes) -> Answer:
        """If it died of one match, go on: that match is given up before long."""
        try:
            match_id = msgspec.json.decode(last_line, type=str)
        except msgspec.DecodeError:
            return _crashed(order)
        self._deaths[match_id] += 1
        return _crashed(order) if match_id in order.hopeless else Answer(more_to_review=True)

    def _supervise(self, child: Child, ended: threading.Event) -> None:
        suspended = False
        while True:
            with self._changed:
                while not (ended.is_set() or self._closed or self._ball_live != suspended):
                    self._changed.wait()
                if ended.is_set() or self._closed:
                    return
                suspended = self._ball_live
            if suspended:
                self._suspend(child)
            else:
                child.resume()

    def _suspend(self, child: Child) -> None:
        """Stop the child between writes, or the history would stay locked until the whistle."""
        child.suspend()
        for _ in range(_UNLOCK_TRIES):
            time.sleep(0.005)  # stopping is not instant
            if not self._history_locked():
                return
            child.resume()
            time.sleep(0.01)
            child.suspend()

    def _history_locked(self) -> bool:
        if not self._home.database.exists():
            return False
        try:
            with contextlib.closing(sqlite3.connect(self._home.database, timeout=0)) as probe:
                probe.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
        return False


def _crashed(order: Order) -> Answer:
    return Answer(_REVIEW_CRASHED if order.review else _CRASHED)


def _as_text(value: Any) -> Any:
    """A `Text` from its JSON, with any that are among its values."""
    if not isinstance(value, dict):
        return value
    return Text(value["template"], {name: _as_text(each) for name, each in value["values"].items()})
