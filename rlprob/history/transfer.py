"""What exports and backups share: a file that appears whole or not at all, and progress."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from rlprob.errors import RlprobError, fault, writing_chosen
from rlprob.files import replacing
from rlprob.history.store import History
from rlprob.history.summary import MatchFilter, MatchSummary
from rlprob.home import Home
from rlprob.pipeline.record import MatchRecord

Progress = Callable[[int, int], None]  # (done, total)


@contextlib.contextmanager
def new_file(home: Home, path: Path) -> Iterator[BinaryIO]:
    own = (home.settings, *(Path(f"{home.database}{end}") for end in ("", "-wal", "-shm")))
    if path.resolve() in (each.resolve() for each in own):
        raise fault("{path} is one of rlprob's own files. Choose another name.", path=str(path))
    with writing_chosen(path):
        special = path.is_char_device() or path.is_fifo()  # to be written to, not replaced
        with (
            contextlib.nullcontext(path) if special else replacing(path.resolve()) as draft,
            draft.open("wb") as out,
        ):
            yield out


class ChosenMatches:
    """The chosen matches, oldest first. Damaged ones are passed over so that the rest get out."""

    def __init__(
        self,
        history: History,
        chosen: MatchFilter,
        progress: Progress | None,
        read: Callable[[str], MatchRecord | None],
    ) -> None:
        self._summaries = history.summaries(chosen)[::-1]
        self._read, self._progress = read, progress
        self._sound = self._damaged = 0

    def __iter__(self) -> Iterator[tuple[MatchSummary, MatchRecord]]:
        for done, summary in enumerate(self._summaries, 1):
            try:
                record = self._read(summary.id)
            except RlprobError:
                self._damaged += 1
                continue
            if record:
                self._sound += 1
                yield summary, record
            if self._progress:
                self._progress(done, len(self._summaries))

    def total(self) -> int:
        """How many were read. Raises if any could not be."""
        if self._damaged:
            raise fault(
                "The file was written without the matches that could not be read from the "
                "history. Written: {sound}. Unreadable: {damaged}.",
                sound=self._sound,
                damaged=self._damaged,
            )
        return self._sound
