"""Bringing saved replays and backups into the history."""

import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rlprob.engine.replay_owners import Owners, Unproven, people_in
from rlprob.engine.replay_record import NO_MATCH, other_mode_of, ratings_in, record_of
from rlprob.errors import RlprobError
from rlprob.history.backup import import_backup, is_backup
from rlprob.history.packing import Damaged
from rlprob.history.store import History
from rlprob.history.summary import MatchSummary
from rlprob.history.transfer import Progress
from rlprob.history.validity import check_record
from rlprob.home import Home
from rlprob.pipeline.record import MatchRecord
from rlprob.recordings.replay_file import DAMAGED, looks_like_replay, read_replay
from rlprob.recordings.replay_types import Replay
from rlprob.text import Text, say

_RELEASE = 1_435_000_000.0  # the game came out in July 2015


class Skipped(Struct, frozen=True):
    """A file that was not imported. `sound` tells a good one of another mode from a bad one."""

    name: str
    reason: Text
    sound: bool = False


class ImportResult(Struct):
    """What an import did. `added`, `already` and `mended` count matches; `skipped` lists files.

    The `mended` were already stored, under another owner. The `unproven` are for `settle_owners`.
    """

    added: int = 0
    already: int = 0
    mended: int = 0
    unproven: tuple[Unproven, ...] = ()
    found_account: bool = False  # whether the account that was named plays in any replay
    skipped: tuple[Skipped, ...] = ()
    backup_failed: bool = False

    @property
    def summary(self) -> Text:
        return say(
            "Matches added: {added}. Already stored: {already}. Files skipped: {skipped}.",
            added=self.added,
            already=self.already,
            skipped=len(self.skipped),
        )

    @property
    def unanswered(self) -> int:
        """In how many replays the player has yet to say who they are."""
        return sum(not replay.answered for replay in self.unproven)

    @property
    def ownership(self) -> Text:
        """How the `unproven` are shared out."""
        own = sum(bool(replay.owner) for replay in self.unproven)
        return say(
            "Stored as your matches: {own}. As other people's: {others}.",
            own=own,
            others=len(self.unproven) - own,
        )


class _Unusable(Exception):
    """A fault of one file, which must not stop the others."""

    def __init__(self, reason: Text, *, sound: bool = False) -> None:
        self.reason, self.sound = reason, sound


def import_paths(
    home: Home, paths: Iterable[Path], progress: Progress | None = None, account: str = ""
) -> ImportResult:
    """Import replays, folders of them and backups. Raising from `progress` stops it safely.

    The local player is `account`, else a known account. Nobody is guessed: a new replay with
    neither is other people's until `settle_owners` says otherwise.
    """
    with History(home) as history:
        history.try_storing_journal()  # a match played live goes before its replay
        importer = _Importer(history, account)
        importer.add_all(list(dict.fromkeys(importer.files_in(paths))), progress)
        return importer.result


def settle_owners(
    home: Home,
    replays: Sequence[Unproven],
    accounts: Sequence[str],
    progress: Progress | None = None,
) -> ImportResult:
    """Give each replay to the first of `accounts` who plays in it, or else to other people."""
    with History(home) as history:
        importer = _Importer(history)
        owners = importer.owners.answer(replays, accounts)
        changing = []
        for replay, owner in zip(replays, owners, strict=True):
            if owner == replay.owner:
                importer.unproven[replay.match_id] = replace(replay, answered=True)
            else:
                changing.append(replay.path)
        importer.add_all(changing, progress)
        return importer.result


def replays_in(folder: Path) -> list[Path]:
    """The `.replay` files in a folder and its subfolders."""
    return sorted(p for p in folder.rglob("*") if p.suffix.lower() == ".replay" and p.is_file())


class _Importer:
    def __init__(self, history: History, account: str = "") -> None:
        self.history, self.account, self.owners = history, account, Owners(history)
        self.unproven: dict[str, Unproven] = {}
        self._result = ImportResult()

    @property
    def result(self) -> ImportResult:
        self._result.unproven = tuple(self.unproven.values())
        return self._result

    def files_in(self, paths: Iterable[Path]) -> Iterator[Path]:
        for path in paths:
            if not path.is_dir():
                yield path
            elif found := replays_in(path):
                yield from found
            else:
                self._skip(path, _Unusable(say("This folder holds no .replay files.")))

    def add_all(self, files: Sequence[Path], progress: Progress | None) -> None:
        for done, path in enumerate(files):
            if progress:
                progress(done, len(files))
            self._add(path, progress if len(files) == 1 else None)
        if progress and files:
            progress(len(files), len(files))

    def _add(self, path: Path, progress: Progress | None) -> None:
        """Import one file. `progress` follows the matches inside a backup."""
        try:
            if not path.is_file():
                raise _Unusable(say("There is no such file. Check the path."))
            if path.suffix.lower() == ".replay" or looks_like_replay(path):
                self._add_replay(path)
            else:
                self._add_backup(path, progress)
        except OSError as error:
            why = say("The file cannot be read ({why}).", why=error.strerror or str(error))
            self._skip(path, _Unusable(why))
        except _Unusable as fault:
            self._skip(path, fault)

    def _add_backup(self, path: Path, progress: Progress | None) -> None:
        stored = self.history.count()
        try:
            imported = import_backup(self.history, path, progress)
        except RlprobError as error:
            self._result.added += max(self.history.count() - stored, 0)  # rescued from the damage
            self._result.backup_failed |= is_backup(path)
            raise _Unusable(error.text) from error
        self._result.added += imported.added
        self._result.already += imported.already

    def _add_replay(self, path: Path) -> None:
        try:
            replay = read_replay(path)
        except RlprobError as error:
            raise _Unusable(error.text) from error
        if reason := other_mode_of(replay):
            raise _Unusable(reason, sound=True)
        # A date in the future would make this the latest match for ever.
        dates = (replay.started_at or 0.0, path.stat().st_mtime)
        started_at = next((date for date in dates if _RELEASE < date < time.time()), time.time())
        stored = self.history.summary(replay.id)
        if stored and stored.source != "replay":
            self._result.already += 1
            return
        before = stored.account if stored else ""
        if self.account in people_in(replay):
            self.owners.claim(replay, self.account)
            self._result.found_account = True
            known: str | None = self.account
        else:
            known = self.owners.of(replay, before)
        owner = before if known is None else known
        if stored and owner == before and not self._has_more(replay, stored):
            self._result.already += 1
        elif not self._store(replay, stored.started_at if stored else started_at, owner, stored):
            return
        if owner not in self.owners.proven and replay.id not in self.unproven:
            self._note_unproven(path, replay, owner, answered=known is not None)

    def _has_more(self, replay: Replay, stored: MatchSummary) -> bool:
        """Whether the file holds something that its stored match lacks."""
        if self.history.lacks_truth(stored) and replay.truth is not None:
            return True
        heading = self.history.heading(stored.id)
        if heading is None or not self.history.is_intact(stored.id):
            return True
        return not heading.lobby.stats and bool(ratings_in(replay, heading))

    def _store(
        self, replay: Replay, started_at: float, owner: str, stored: MatchSummary | None
    ) -> bool:
        try:
            record = record_of(replay, started_at, owner)
            if record is None:
                raise _Unusable(NO_MATCH, sound=True)
            check_record(record)
        except Damaged as error:
            raise _Unusable(DAMAGED) from error
        with self.history.writing():
            if self._is_stored_from_such_a_file(record):
                self.history.delete([replay.id])
                self.history.keep_deleted({replay.id: 0.0})  # so that a rescue still takes it
            saved = self.history.save(record)
        mended = saved and stored is not None and stored.account != owner
        self._result.mended += mended
        self._result.added += saved and not mended
        self._result.already += mended or not saved
        return saved

    def _is_stored_from_such_a_file(self, record: MatchRecord) -> bool:
        """Another file of the same match may stop sooner, and must not take the whole's place."""
        stored, result = self.history.summary(record.info.id), record.result
        if stored is None or result is None or stored.source != "replay":
            return False
        return (stored.score, stored.winner) == (result.score, result.winner)

    def _note_unproven(self, path: Path, replay: Replay, owner: str, *, answered: bool) -> None:
        heading, people = self.history.heading(replay.id), people_in(replay)
        # As stored, a player who hides their name has an alias. Whoever saved it hid from others.
        names = {p.id: p.name for p in heading.info.players if p.id in people} if heading else {}
        recorder = None if replay.recorder is None else replay.players[replay.recorder]
        if recorder and recorder.id in names:
            names[recorder.id] = recorder.name
        if names:
            saved_by = recorder.id if recorder else ""
            self.unproven[replay.id] = Unproven(path, replay.id, names, saved_by, owner, answered)

    def _skip(self, path: Path, fault: _Unusable) -> None:
        self._result.skipped += (Skipped(path.name or str(path), fault.reason, fault.sound),)
