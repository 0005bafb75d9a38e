"""How other threads hand work to the engine's."""

import logging
import queue
import time
from collections.abc import Callable

Task = Callable[[], object]

_log = logging.getLogger(__name__)


class Mailbox:
    """A task that fails is logged and reported, and the next one runs."""

    def __init__(self) -> None:
        self.closed = False
        self.on_failure: Task = lambda: None
        self._tasks: queue.SimpleQueue[Task] = queue.SimpleQueue()

    @property
    def backlog(self) -> int:
        return self._tasks.qsize()

    def post(self, task: Task) -> None:
        self._tasks.put(task)

    def close(self) -> None:
        """What was posted before this still runs."""
        self.post(lambda: setattr(self, "closed", True))

    def run_next(self, wait_seconds: float) -> None:
        try:
            task = self._tasks.get(timeout=wait_seconds)
        except queue.Empty:
            return
        self.attempt(task)

    def run_for(self, seconds: float) -> None:
        """Run what is waiting, and what comes in the next `seconds`."""
        until = time.monotonic() + seconds
        while not self.closed and (self.backlog or time.monotonic() < until):
            self.run_next(max(until - time.monotonic(), 0))

    def attempt(self, task: Task) -> None:
        try:
            task()
        except Exception:
            _log.exception("A step of the engine failed")
            self.on_failure()
