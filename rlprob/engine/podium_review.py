"""The review of the match that has just ended, in a child process that nothing waits for."""

import concurrent.futures
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rlprob.career.recent_reviews import review_for_podium
from rlprob.child import Child
from rlprob.engine.mailbox import Mailbox
from rlprob.engine.publisher import Publisher
from rlprob.pipeline.record import MatchRecord

if TYPE_CHECKING:
    from rlprob.review.digest import Digest

# Storing the match goes first, but a locked or damaged history must not cost the card.
_STORING_SECONDS = 0.3


class PodiumReview:
    """Publishes the match's card and recap, then gives its digest, if any, to `on_done`.

    It is called, and calls back, on the engine's thread.
    """

    def __init__(
        self,
        mailbox: Mailbox,
        publisher: Publisher,
        on_done: Callable[[MatchRecord, "Digest | None"], None],
    ) -> None:
        self._mailbox, self._publisher, self._on_done = mailbox, publisher, on_done
        self._worker = concurrent.futures.ThreadPoolExecutor(1, "review")
        self._latest: concurrent.futures.Future[None] | None = None
        self._awaited: MatchRecord | None = None
        self._child: Child | None = None
        self._closed = False

    @property
    def busy(self) -> bool:
        return self._awaited is not None

    def review(self, record: MatchRecord, after: threading.Event) -> None:
        """Begin once `after` is set. A match that still waits its turn is left to the catch-up."""
        if self._latest:
            self._latest.cancel()
        self._awaited = record
        self._latest = self._worker.submit(self._work, record, after)

    def wait(self) -> None:
        if self._latest:
            concurrent.futures.wait([self._latest])

    def close(self) -> None:
        self._closed = True
        if child := self._child:
            child.kill()
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _work(self, record: MatchRecord, after: threading.Event) -> None:
        after.wait(_STORING_SECONDS)
        digest = None
        try:
            card, recap, digest = review_for_podium(record, self._note_child)
            self._mailbox.post(partial(self._publisher.show_card, record.result, card))
            self._mailbox.post(partial(self._publisher.show_recap, record.result, recap))
        except Exception as error:
            if not self._closed:
                self._mailbox.report(error)
        self._mailbox.post(partial(self._finish, record, digest))

    def _note_child(self, child: Child) -> None:
        self._child = child
        if self._closed:
            child.kill()

    def _finish(self, record: MatchRecord, digest: "Digest | None") -> None:
        if record is self._awaited:
            self._awaited = None
        if not self._closed:
            self._on_done(record, digest)
