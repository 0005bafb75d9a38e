"""The engine's way to the database, on a thread of its own: a lock must never stall a forecast."""

import concurrent.futures
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from rlprob.engine.mailbox import Mailbox
from rlprob.errors import RlprobError
from rlprob.home import Home
from rlprob.text import Text, say

if TYPE_CHECKING:
    from rlprob.history.store import History

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Archive:
    """Answers come back on the engine's thread, as does `on_problem` after every job."""

    def __init__(
        self, home: Home, mailbox: Mailbox, on_problem: Callable[[Text | None], None]
    ) -> None:
        self._home = home
        self._mailbox = mailbox
        self._on_problem = on_problem
        self._worker = concurrent.futures.ThreadPoolExecutor(1, "archive")
        self.failing = False

    def ask(
        self, job: Callable[["History"], T], then: Callable[[T], None], wait: float | None = 0
    ) -> None:
        """Run `job`, and `then` if it succeeds: before returning, if it takes under `wait` s.

        The history is opened for each job, which stores whatever the journal holds.
        """
        future = self._worker.submit(self._run, job)

        def deliver() -> None:
            answers, problem = future.result()
            self.failing = problem is not None
            self._on_problem(problem)
            for answer in answers:
                then(answer)

        if concurrent.futures.wait([future], wait).done:
            deliver()
        else:
            future.add_done_callback(lambda _: self._mailbox.post(deliver))

    def close(self) -> None:
        self._worker.shutdown()

    def _run(self, job: Callable[["History"], T]) -> tuple[list[T], Text | None]:
        try:
            from rlprob.history.store import History

            with History(self._home) as history:
                problem = history.try_storing_journal()
                return [job(history)], problem
        except RlprobError as error:
            return [], error.text
        except Exception:
            _log.exception("The history failed")
            return [], say(
                "The history failed unexpectedly. The log in {folder} has the details.",
                folder=str(self._home.logs),
            )
