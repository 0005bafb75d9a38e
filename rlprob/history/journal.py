"""Matches on their way to the database, in plain files, so that a kill or a lock loses none.

A match in progress has one `.part` file, rewritten at each checkpoint. Each result gets a new
`.done` file that never changes, so another process may store and remove it without a lock.
"""

import contextlib
import hashlib
import logging
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

import msgspec

from rlprob.errors import fault, saving
from rlprob.files import flush, move, write_atomically
from rlprob.history.packing import Damaged, Newer, pack_quickly, unpack_record
from rlprob.home import Home
from rlprob.match.events import Ended, Lineup
from rlprob.match.state import MatchState
from rlprob.pipeline.record import MatchRecord
from rlprob.text import say

RESUME_SECONDS = 20 * 60

_log = logging.getLogger(__name__)


class Journal:
    def __init__(self, home: Home) -> None:
        self._folder = home.journal

    def keep(self, record: MatchRecord) -> None:
        """Write the record, so that it survives a kill or a power cut once this returns."""
        self.secure(record, self.write(record))

    def write(self, record: MatchRecord) -> Path:
        """The quick half of `keep`, after which a kill cannot lose the record."""
        stem = _stem(record.info.id)
        unique = f"{time.time_ns()}-{uuid.uuid4().hex[:8]}"
        path = self._folder / (f"{stem}.{unique}.done" if record.result else f"{stem}.part")
        try:
            with saving(say("This match"), self._folder):
                # A checkpoint replaces the last one, so it must be on the disk first.
                write_atomically(path, pack_quickly(record), flushed=not record.result)
        except Damaged as error:
            raise fault("This match is too long to be saved.") from error
        return path

    def secure(self, record: MatchRecord, path: Path) -> None:
        """The slow half: wait until a result is on the disk, and then drop what it outdates."""
        if not record.result:
            return
        # Another process may have stored it already.
        with saving(say("This match"), self._folder), contextlib.suppress(FileNotFoundError):
            flush(path)
        if is_decided(record):
            self.forget(record.info.id, but=path)
        else:
            self.remove(self._folder / f"{_stem(record.info.id)}.part")

    def resumable(self, now: float) -> MatchRecord | None:
        """The latest recent match that is unfinished, or that ended `left` or `void`."""
        recent, decided = [], set()
        for _, record in self.entries():
            if is_decided(record):
                decided.add(record.info.id)
            elif is_recent(record, now):
                recent.append(record)
        undecided = (record for record in reversed(recent) if record.info.id not in decided)
        return max(undecided, key=lambda record: record.ended_at, default=None)

    def entries(self) -> Iterator[tuple[Path, MatchRecord]]:
        """Results in the order they were kept, then checkpoints."""
        done = sorted(self._files("*.done"), key=lambda path: path.name.partition(".")[2])
        for path in (*done, *self._files("*.part")):
            try:
                yield path, unpack_record(path.read_bytes())
            except (OSError, Newer):
                continue  # just stored by another process, or for a later version to store
            except Damaged as error:
                self.set_aside(path, error)

    def set_aside(self, path: Path, error: Exception) -> None:
        _log.warning("Setting aside the journal's %s: %s", path.name, error)
        with contextlib.suppress(OSError):
            move(path, path.with_suffix(".damaged"))

    def damaged(self) -> list[Path]:
        """The files that have been set aside, now or earlier."""
        for _ in self.entries():
            pass
        return self._files("*.damaged")

    def forget(self, match_id: str, but: Path | None = None) -> None:
        for path in self._files(f"{_stem(match_id)}.*"):
            if path != but and not (but and path.suffix == ".done" and self._decides(path)):
                self.remove(path)

    def remove(self, path: Path) -> None:
        # Storing is idempotent, so a file that cannot be removed now does no harm.
        with contextlib.suppress(OSError):
            path.unlink()

    def _decides(self, path: Path) -> bool:
        try:
            return is_decided(unpack_record(path.read_bytes()))
        except (OSError, Damaged):
            return False

    def _files(self, pattern: str) -> list[Path]:
        try:
            return list(self._folder.glob(pattern))
        except OSError:
            return []


def is_decided(record: MatchRecord) -> bool:
    return record.result is not None and record.result.winner is not None


def is_recent(record: MatchRecord, now: float) -> bool:
    # Either way round, as the system clock may have been put back.
    return abs(now - record.ended_at) <= RESUME_SECONDS


def cut_off(record: MatchRecord) -> MatchRecord:
    """An unfinished match as `void`, at the score it had reached."""
    events = record.events or (Lineup(0.0, record.info),)
    state = MatchState.after(record.info, events)
    result = Ended(events[-1].t, state.score, None, "void")
    return msgspec.structs.replace(record, result=result, events=(*events, result))


def _stem(match_id: str) -> str:
    # The id comes off a socket, so it is never used as a path.
    return hashlib.sha256(match_id.encode()).hexdigest()[:24]
