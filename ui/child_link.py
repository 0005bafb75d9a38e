"""A child process that a window talks to without ever waiting for it."""

import atexit
import contextlib
import logging
import pickle
import queue
import subprocess
import tempfile
import threading
from collections.abc import Callable
from typing import IO, Any

from PySide6.QtCore import QObject, Qt, Signal

from rlprob.child import Child

_CLOSE_SECONDS = 5.0
_log = logging.getLogger(__name__)


class ChildLink(QObject):
    """Runs a module that reads and writes pickles, and ends when its input does.

    Each answer goes through `prepare` on another thread, then to `on_answer` on the window's.
    `on_end` follows if the child ends by itself. Nothing is called back after `close`.
    `window` is as for `Child`.
    """

    _called = Signal(object)

    def __init__(
        self,
        command: tuple[str, ...],
        on_answer: Callable[[Any], object],
        on_end: Callable[[], object],
        prepare: Callable[[Any], object] = lambda answer: answer,
        *,
        window: bool = False,
    ) -> None:
        super().__init__()
        self._on_answer, self._on_end, self._prepare = on_answer, on_end, prepare
        self._orders: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._closed, self._window = False, window
        self._child: Child | None = None
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self._thread = threading.Thread(target=self._run, args=command, name="link", daemon=True)
        atexit.register(self._see_out)
        self._thread.start()

    def send(self, order: object) -> None:
        self._orders.put(pickle.dumps(order))

    def close(self) -> None:
        self._closed = True
        self._orders.put(None)

    def wait(self) -> None:
        """After `close`, until the child has gone."""
        self._thread.join(_CLOSE_SECONDS + 1)
        if self._thread.is_alive() and self._child:  # it has stopped reading, and the pipe is full
            self._child.kill()
        self._thread.join()

    @property
    def exit_code(self) -> int | None:
        """None while the child runs, and if it never started."""
        return self._child.process.returncode if self._child else None

    def _see_out(self) -> None:
        """The system would kill the child at exit, before it had removed its temporary files."""
        self.close()
        self.wait()

    def _call(self, callback: Callable[[], object]) -> None:
        if not self._closed:
            callback()

    def _post(self, callback: Callable[..., object], *arguments: object) -> None:
        if not self._closed:
            self._called.emit(lambda: callback(*arguments))

    def _run(self, *command: str) -> None:
        try:
            with tempfile.TemporaryFile() as complaints:
                self._child = Child(*command, stderr=complaints.fileno(), window=self._window)
                self._talk_to(self._child)
                complaints.seek(0)
                if (said := complaints.read()[-2000:]) and not self._closed:
                    _log.warning("%s said: %s", command[0], said.decode(errors="replace"))
        except OSError as error:
            _log.warning("%s would not start: %s", command[0], error)
        finally:
            atexit.unregister(self._see_out)
            self._post(self._on_end)

    def _talk_to(self, child: Child) -> None:
        process = child.process
        assert process.stdin and process.stdout
        reader = threading.Thread(target=self._read, args=(child, process.stdout), daemon=True)
        reader.start()
        with contextlib.suppress(OSError), process.stdin:
            while (order := self._orders.get()) is not None:
                process.stdin.write(order)
                process.stdin.flush()
            child.note_family()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_CLOSE_SECONDS)
        child.kill()
        process.wait()
        reader.join(_CLOSE_SECONDS)

    def _read(self, child: Child, answers: IO[bytes]) -> None:
        try:
            with answers, contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
                answer = pickle.load(answers)
                child.note_family()
                while True:
                    self._post(self._on_answer, self._prepare(answer))
                    answer = pickle.load(answers)
        finally:
            self._orders.put(None)
