"""Getting matches onto the disk, and holding those that it will not take yet."""

import concurrent.futures
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from rlprob.engine.mailbox import Mailbox
from rlprob.engine.publisher import Publisher
from rlprob.errors import RlprobError, fault
from rlprob.history.journal import Journal
from rlprob.home import Home
from rlprob.pipeline.record import MatchRecord
from rlprob.text import Text

# Matches that neither the journal nor the database would take wait in memory, up to this many.
_MOST_HELD = 50


class Safekeeping:
    """`held` are the finished matches that an exit would lose.

    Waiting for the disk takes longer than a frame. So checkpoints are written on a thread of their
    own, and a result waits for the disk in `secure`, once it has been shown.
    """

    def __init__(self, home: Home, mailbox: Mailbox, publisher: Publisher) -> None:
        self.held: tuple[MatchRecord, ...] = ()
        self._journal, self._mailbox, self._publisher = Journal(home), mailbox, publisher
        self._writer = concurrent.futures.ThreadPoolExecutor(1, "checkpoints")
        self._checkpoint: concurrent.futures.Future[bool] | None = None  # the latest
        self._unsecured: list[tuple[MatchRecord, Path]] = []
        self._dropped = 0
        self._progress_unsaved = self._result_is_new = False
        self._problem: Text | None = None

    def keep(self, record: MatchRecord) -> None:
        """Write a match to the journal. Once this returns, a kill cannot lose a finished one."""
        if record.result:
            self.held += (record,)
            self._result_is_new = True
            self._write_held()
            return
        if self._checkpoint:
            self._checkpoint.cancel()  # if a slow disk has not even begun it
        self._checkpoint = self._writer.submit(self._try, partial(self._journal.keep, record))
        self._checkpoint.add_done_callback(lambda _: self._mailbox.post(self._take_checkpoint))

    def secure(self) -> None:
        """Wait until the results that were kept would outlast a power cut too."""
        if self._result_is_new:
            self._take_checkpoint(wait=True)  # or it could come after the result that outdates it
            self._progress_unsaved = self._result_is_new = False
        while self._unsecured:
            record, path = self._unsecured.pop(0)
            if not self._try(partial(self._journal.secure, record, path)):
                self.held += (record,)
        self._tell()

    def try_again(self) -> None:
        self._write_held()
        self.secure()

    def forget(self, match_id: str) -> None:
        self._take_checkpoint(wait=True)
        self._journal.forget(match_id)

    def close(self) -> None:
        self._take_checkpoint(wait=True)
        self._writer.shutdown()
        self.try_again()

    def release(self, stored: Sequence[MatchRecord]) -> None:
        """Let go of matches that the database has taken."""
        self.held = tuple(record for record in self.held if record not in stored)
        self._tell()

    def check_nothing_is_lost(self) -> None:
        if lost := len(self.held) + self._dropped + self._progress_unsaved:
            raise fault(
                "Matches that could not be saved, and are lost: {count}. {why}",
                count=lost,
                why=self._problem,
            )

    def _write_held(self) -> None:
        def write(record: MatchRecord) -> None:
            self._unsecured.append((record, self._journal.write(record)))

        unwritten = tuple(record for record in self.held if not self._try(partial(write, record)))
        self.held = unwritten[-_MOST_HELD:]
        self._dropped += len(unwritten) - len(self.held)
        self._tell()

    def _take_checkpoint(self, wait: bool = False) -> None:
        if self._checkpoint and (wait or self._checkpoint.done()):
            written, self._checkpoint = self._checkpoint, None
            self._progress_unsaved = not written.result()
            self._tell()

    def _try(self, write: Callable[[], None]) -> bool:
        try:
            write()
        except RlprobError as error:
            self._problem = error.text
            return False
        return True

    def _tell(self) -> None:
        failing = self.held or self._progress_unsaved
        self._publisher.notice("journal", self._problem if failing else None)
