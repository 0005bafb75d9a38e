"""The player's matches, each stored once."""

import contextlib
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from msgspec import UNSET
from msgspec.structs import replace

from rlprob.errors import RlprobError, fault
from rlprob.history import rows
from rlprob.history.database import transaction
from rlprob.history.drafts import sweep_all_drafts
from rlprob.history.faults import explained
from rlprob.history.journal import Journal, cut_off, is_decided, is_recent
from rlprob.history.packing import Damaged
from rlprob.history.queries import HistoryReader
from rlprob.history.summary import MatchSummary, summarise
from rlprob.history.validity import check_record
from rlprob.home import Home
from rlprob.match.lobby import PlayerStats
from rlprob.pipeline.record import LoggedMmr, MatchRecord
from rlprob.text import Text

_BY_ID = "seq = (SELECT seq FROM matches WHERE id = ?)"


class History(HistoryReader):
    """The stored matches, to read and to change. Each thread opens its own.

    Every fault is an `RlprobError`. The journal's matches are missing until `store_journal`.
    """

    def __init__(self, home: Home) -> None:
        super().__init__(home)
        self._journal = Journal(home)
        self._pages_checked = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        """Make several changes as one. Keep it short: other writers wait."""
        with explained(self.home.database), transaction(self._db):
            yield

    def save(self, record: MatchRecord, *, unless_deleted: bool = False) -> bool:
        """Store a finished match; false if the history has a sound copy, or a better one."""
        try:
            stored = self._save(record, unless_deleted)
            if not stored:
                self.take_mmr_from(record)
            return stored
        except Damaged as error:
            raise fault(
                "A match was not saved, as its data makes no sense ({why}).", why=str(error)
            ) from error

    def add_mmr(self, match_id: str, logged: LoggedMmr) -> bool:
        """Keep the log's readings with a stored match; false if it has some, or is not there."""
        with self.writing():
            heading = self.heading(match_id)
            if heading is None or heading.logged_mmr is not UNSET:
                return False
            self._rewrite_heading(replace(heading, logged_mmr=logged))
        return True

    def amend_stats(self, match_id: str, player_id: str, stats: PlayerStats) -> None:
        """Put a fuller copy of a player's look-up in a stored match, for training to read."""
        with self.writing():
            heading = self.heading(match_id)
            if heading is None:
                return
            info, known = heading.info, heading.lobby.stats
            seats = (p.seat for p in info.players if p.id == player_id and p.seat in known)
            fuller = {seat: stats for seat in seats if known[seat].fetched_at == stats.fetched_at}
            if not fuller:
                return
            lobby = replace(heading.lobby, stats=known | fuller)
            self._rewrite_heading(replace(heading, lobby=lobby))
            self._db.execute(f"DELETE FROM derived WHERE kind = 'factors' AND {_BY_ID}", [match_id])
            self._db.execute(
                "UPDATE revisions SET token = hex(randomblob(8)) WHERE account = ? AND mode = ?",
                [info.account, info.mode],
            )

    def take_mmr_from(self, copy: MatchRecord) -> None:
        """Keep the readings of another copy of a stored match, which may be the later one."""
        stored = self.summary(copy.info.id) if copy.logged_mmr is not UNSET else None
        if stored and copy.logged_mmr is not UNSET and stored.account == copy.info.account:
            self.add_mmr(stored.id, copy.logged_mmr)

    def lacks_truth(self, match: MatchSummary) -> bool:
        """Whether it is a replay's, stored without the states, ball and cars that its file has."""
        if match.source != "replay":
            return False
        record = self.sound(match.id)
        return record is None or record.truth is UNSET

    def store_journal(self) -> int:
        """Store the journal's finished matches, and stale unfinished ones as `void`. How many?"""
        now = time.time()
        stored = 0
        rejoinable = None
        for path, record in self._journal.entries():
            known = self.summary(record.info.id)
            settled = is_decided(record) or (known is not None and _is_final(known))
            open_still = not settled and is_recent(record, now)
            if record.result is None and open_still:
                continue
            try:
                finished = record if record.result else cut_off(record)
                stored += self._save(finished, unless_deleted=True)
            except Damaged as error:
                self._journal.set_aside(path, error)
                continue
            # The player can rejoin only the last match that they left, so only that one stays.
            spent, rejoinable = (rejoinable, path) if open_still else (path, rejoinable)
            if spent:
                self._journal.remove(spent)
        sweep_all_drafts(self.home)
        return stored

    def try_storing_journal(self) -> Text | None:
        """Store the journal's matches if that can be done, and else say why some are missing."""
        try:
            self.store_journal()
        except RlprobError as error:
            return error.text
        return None

    def delete(self, match_ids: Iterable[str]) -> int:
        """Remove matches and all that was derived from them. How many were there?"""
        ids, removed = list(match_ids), 0
        with self.writing():
            if any(self.has(match_id) and not self.is_intact(match_id) for match_id in ids):
                self._prepare_to_remove_damage()
            for match_id in ids:
                self._db.execute(
                    "REPLACE INTO deleted SELECT id, ended_at FROM matches WHERE id = ?", [match_id]
                )
                removed += self._db.execute("DELETE FROM matches WHERE id = ?", [match_id]).rowcount
        for match_id in ids:
            self._journal.forget(match_id)
        return removed

    def keep_deleted(self, deletions: Mapping[str, float]) -> None:
        """Take over another database's `deletions`."""
        with self.writing():
            self._db.executemany("REPLACE INTO deleted VALUES (?, ?)", deletions.items())

    def cache_many(self, kind: str, version: int | str, data: Mapping[str, bytes]) -> None:
        """Keep derived data in place of other versions, unless nothing can be written."""
        with contextlib.suppress(RlprobError), self.writing():
            self._db.executemany(
                "REPLACE INTO derived SELECT seq, ?, ?, ? FROM matches WHERE id = ?",
                ((kind, str(version), value, match_id) for match_id, value in data.items()),
            )

    def _save(self, record: MatchRecord, unless_deleted: bool = False) -> bool:
        check_record(record)
        assert record.result is not None
        summary = summarise(record, record.result)
        has_truth = record.truth is not UNSET
        if not self._wants(summary, has_truth, unless_deleted):
            return False
        heading, play = rows.split(record)
        row = rows.match_row(record, summary)
        with self.writing():
            # Again, now that no one else can write.
            if not self._wants(summary, has_truth, unless_deleted):
                return False
            db = self._db
            if not {"lobbies", "plays", "meetings"} <= db.table_names():
                raise Damaged("a table is missing")
            # A better copy keeps its place among matches that began at the same instant.
            place = db.execute("SELECT seq FROM matches WHERE id = ?", [summary.id]).fetchone()
            if place:
                if not self.is_intact(summary.id):
                    self._prepare_to_remove_damage()
                db.execute("DELETE FROM matches WHERE seq = ?", place)
            seq = db.insert("matches", {"seq": place[0] if place else None} | row)
            db.insert("lobbies", {"seq": seq, "packed": heading})
            db.insert("plays", {"seq": seq, "packed": play})
            for meeting in rows.meeting_rows(record.info, summary.won):
                db.insert("meetings", {"seq": seq} | meeting)
        self.damaged.discard(summary.id)
        return True

    def _rewrite_heading(self, heading: MatchRecord) -> None:
        packed = rows.split(heading)[0]
        self._db.execute(f"UPDATE lobbies SET packed = ? WHERE {_BY_ID}", [packed, heading.info.id])

    def _prepare_to_remove_damage(self) -> None:
        # Removing a row wipes the pages that it points to, which after damage may be another's.
        if not self._pages_checked:
            self.check_structure(indexes=False)
            self._pages_checked = True
        self._db.execute("REINDEX matches")  # SQLite will not remove a row that its index lacks

    def _wants(self, new: MatchSummary, has_truth: bool, unless_deleted: bool) -> bool:
        query = "SELECT 1 FROM deleted WHERE id = ? AND ended_at >= ?"
        if unless_deleted and self._rows(query, [new.id, new.ended_at]):
            return False
        old = self.summary(new.id)
        if old is None or _replaces(new, old):
            return True
        if (
            has_truth
            and (new.score, new.winner) == (old.score, old.winner)
            and self.lacks_truth(old)
        ):
            return True
        # The same copy mends a damaged one, whose row may be wrong about which is better.
        same = new.ended_at == old.ended_at or not _replaces(old, new)
        return same and not self.is_intact(new.id)


def _is_final(summary: MatchSummary) -> bool:
    return summary.winner is not None and summary.source != "replay"


def _replaces(new: MatchSummary, old: MatchSummary) -> bool:
    if new.source == "replay" or _is_final(old):
        return False
    if new.winner is not None:
        return True
    if old.winner is not None:
        return False
    return new.ended_at > old.ended_at
