"""A backup of every account's matches, from which all else can be rebuilt.

The file is a heading line, then each packed match after its length in four bytes, then a length
of 0. It is read as data and never opened as a database.
"""

from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from rlprob.errors import fault, reading
from rlprob.history.packing import LARGEST_UNPACKED, Damaged, pack, unpack_record
from rlprob.history.store import History
from rlprob.history.summary import MatchFilter
from rlprob.history.transfer import ChosenMatches, Progress, new_file
from rlprob.history.validity import check_record

BACKUP_SUFFIX = ".rlprob"

_NAME = b"rlprob backup "
_HEADING = _NAME + b"1\n"


class Imported(Struct):
    added: int = 0
    already: int = 0


def write_backup(history: History, path: Path, progress: Progress | None = None) -> int:
    matches = ChosenMatches(history, MatchFilter(), progress, history.get)
    with new_file(history.home, path) as out:
        out.write(_HEADING)
        for _, record in matches:
            packed = pack(record)
            out.write(len(packed).to_bytes(4) + packed)
        out.write(bytes(4))
    return matches.total()


def is_backup(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_NAME)) == _NAME
    except OSError:
        return False


def import_backup(history: History, path: Path, progress: Progress | None = None) -> Imported:
    """Add the matches that the history lacks. Damage raises, after the sound ones are in."""
    with reading(path), path.open("rb") as file:
        heading = file.read(len(_HEADING))
        if not heading.startswith(_NAME):
            raise fault(
                "{path} is not an rlprob backup. Backups end in {suffix}.",
                path=str(path),
                suffix=BACKUP_SUFFIX,
            )
        if heading != _HEADING and len(heading) == len(_HEADING):
            raise fault(
                "{path} was saved by a newer rlprob. Update rlprob to import it.", path=str(path)
            )
        return _import(history, path, file, progress)


def _import(history: History, path: Path, file: BinaryIO, progress: Progress | None) -> Imported:
    lengths, whole = _measure(file)
    file.seek(len(_HEADING))
    imported = Imported()
    for done, length in enumerate(lengths, 1):
        try:
            record = unpack_record(file.read(4 + length)[4:])
            check_record(record)
        except Damaged:
            whole = False
        else:
            added = history.save(record)
            imported.added += added
            imported.already += not added
        if progress:
            progress(done, len(lengths))
    if not whole:
        raise fault(
            "{path} is damaged or cut short. Try another copy of it. "
            "Matches rescued from it: {rescued}.",
            path=str(path),
            rescued=imported.added + imported.already,
        )
    return imported


def _measure(file: BinaryIO) -> tuple[list[int], bool]:
    """Each match's length, and whether the file then ends as it should."""
    lengths: list[int] = []
    while len(prefix := file.read(4)) == 4:
        length = int.from_bytes(prefix)
        if not 0 < length <= LARGEST_UNPACKED:
            return lengths, length == 0 and not file.read(1)
        lengths.append(length)
        file.seek(length, 1)
    return lengths, False
