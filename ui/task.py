"""A window's slow work, on a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal
from shiboken6 import isValid

from rlprob.errors import RlprobError
from rlprob.text import Text, say

if TYPE_CHECKING:
    from rlprob.history.transfer import Progress

_log = logging.getLogger(__name__)


class _Stopped(BaseException):
    """Unwinds a task's work from inside its progress callback."""


class Task(QObject):
    """Runs `work(progress)` on its own thread and calls back on the window's.

    `stop` ends the work at its next call of `progress`, and `on_stopped` follows. `cancel` does
    too, but nothing is called back after it, nor once `owner` is gone.
    """

    _reported = Signal(object, object)
    _running: "set[Task]" = set()  # noqa: RUF012 (keeps each alive until its thread ends)

    def __init__(
        self,
        owner: QObject,
        work: Callable[["Progress"], Any],
        on_done: Callable[[Any], object],
        on_error: Callable[[Text], object],
        on_progress: Callable[[int, int], object] | None = None,
        on_stopped: Callable[[None], object] | None = None,
    ) -> None:
        super().__init__()
        self._owner = owner
        self._callbacks = {
            "done": on_done,
            "error": on_error,
            "progress": on_progress,
            "stopped": on_stopped,
        }
        self._stopping = self._cancelled = False
        self._next_progress = 0.0
        self._reported.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.cancel)
        self._running.add(self)
        threading.Thread(target=self._run, args=(work,), name="window task").start()

    @classmethod
    def any_running(cls) -> bool:
        return bool(cls._running)

    @property
    def running(self) -> bool:
        return self in self._running

    def stop(self) -> None:
        self._stopping = True

    def cancel(self) -> None:
        self._stopping = self._cancelled = True

    def _progress(self, done: int, total: int) -> None:
        if self._stopping or not isValid(self._owner):
            raise _Stopped
        if time.monotonic() >= self._next_progress:
            self._next_progress = time.monotonic() + 0.05
            self._reported.emit("progress", lambda call: call(done, total))

    def _run(self, work: Callable[["Progress"], Any]) -> None:
        try:
            kind, outcome = "done", work(self._progress)
        except _Stopped:
            kind, outcome = "stopped", None
        except RlprobError as error:
            kind, outcome = "error", error.text
        except Exception as error:
            _log.exception("A window's task failed")
            kind = "error"
            outcome = say("That did not work: {error}. The log has the details.", error=str(error))
        if isValid(self):
            # In a closure, because Qt would copy and convert a bare list or dict.
            self._reported.emit(kind, lambda call: call(outcome))

    def _deliver(self, kind: str, invoke: Callable[[object], None]) -> None:
        callback = self._callbacks.get(kind)
        if kind != "progress":
            self._running.discard(self)
            self._callbacks = {}
            self.deleteLater()
        if callback and not self._cancelled and isValid(self._owner):
            invoke(callback)
