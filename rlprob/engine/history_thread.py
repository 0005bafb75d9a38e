"""The thread for work on the history, so that a lock never stalls a forecast."""

import concurrent.futures
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from rlprob.engine.mailbox import Mailbox
from rlprob.engine.publisher import Publisher
from rlprob.errors import RlprobError
from rlprob.home import Home
from rlprob.text import Text, say

if TYPE_CHECKING:
    from rlprob.history.store import History

_T = TypeVar("_T")

_log = logging.getLogger(__name__)


class HistoryThread:
    """Runs jobs one at a time, in order. One that fails gives a notice in place of its answer."""

    def __init__(self, home: Home, mailbox: Mailbox, publisher: Publisher) -> None:
        self.failing = False
        self._home, self._mailbox, self._publisher = home, mailbox, publisher
        self._worker = concurrent.futures.ThreadPoolExecutor(1, "history")

    def open(self) -> "History":
        """The history, for a job."""
        from rlprob.history.store import History  # not before the overlay is up

        return History(self._home)

    def ask(
        self, job: Callable[[], _T], wait: float | None, if_late: Callable[[_T], None]
    ) -> _T | None:
        """The job's answer, if it comes within `wait` seconds.

        A later answer goes to `if_late` instead, on the engine's thread.
        """
        future = self._worker.submit(job)
        if concurrent.futures.wait([future], wait).done:
            return self._answer(future)

        def deliver() -> None:
            if (answer := self._answer(future)) is not None:
                if_late(answer)

        future.add_done_callback(lambda _: self._mailbox.post(deliver))
        return None

    def report(self, problem: Text | None) -> None:
        """Say why the history is failing, or with `None` that it has every match."""
        self.failing = problem is not None
        self._publisher.notice("history", problem)

    def wait(self) -> None:
        """Return once every job asked for so far has run."""
        self._worker.submit(lambda: None).result()

    def close(self) -> None:
        self._worker.shutdown()

    def _answer(self, future: concurrent.futures.Future[_T]) -> _T | None:
        try:
            return future.result()
        except RlprobError as error:
            self.report(error.text)
        except Exception:
            _log.exception("The history failed")
            text = say(
                "The history failed unexpectedly. The log in {folder} has the details.",
                folder=str(self._home.logs),
            )
            self.report(text)
        return None
