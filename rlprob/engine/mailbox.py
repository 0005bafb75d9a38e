"""How other threads hand work to the engine's."""

import queue
from collections.abc import Callable

Task = Callable[[], object]


class Mailbox:
    """Runs posted tasks on the thread that asks. After a task fails, the next one still runs."""

    def __init__(self, on_failure: Callable[[Exception], None]) -> None:
        self._on_failure = on_failure
        self._tasks: queue.SimpleQueue[Task] = queue.SimpleQueue()

    def post(self, task: Task) -> None:
        self._tasks.put(task)

    def wake(self) -> None:
        self.post(lambda: None)

    def report(self, error: Exception) -> None:
        """Pass on a failure from another thread."""
        self.post(lambda: self._on_failure(error))

    def run_next(self, wait_seconds: float) -> None:
        try:
            task = self._tasks.get(timeout=wait_seconds)
        except queue.Empty:
            return
        self.attempt(task)

    def run_waiting(self) -> None:
        for _ in range(self._tasks.qsize()):
            self.run_next(0)

    def attempt(self, task: Task) -> None:
        try:
            task()
        except Exception as error:
            self._on_failure(error)
