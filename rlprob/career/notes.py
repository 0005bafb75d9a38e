"""The player's private notes on other players. Nothing can rebuild them, so none is overwritten."""

import time
from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec import Struct

from rlprob.errors import RlprobError, fault, reading, saving
from rlprob.files import format_version, json_text, set_aside, write_atomically
from rlprob.home import Home
from rlprob.names import one_line
from rlprob.text import say

LONGEST_NOTE = 120  # characters
_COPIES_KEPT = 3


class Note(Struct, frozen=True):
    """`name` is whom it was written about, so that it can be found when their matches are gone."""

    text: str
    name: str = ""


class _File(Struct):
    notes: dict[str, Note]
    version: Literal[1] = 1


def read_notes(home: Home) -> dict[str, Note]:
    """By player id. A file that cannot be used raises, and is left as it is."""
    notes = _read(home)
    if notes is None:
        raise fault(
            "Your notes in {path} are damaged. Mend the file or restore a copy. If you write a "
            "new note first, the damaged file is kept beside the new one.",
            path=str(home.notes),
        )
    return {player: Note(_tidy(note.text), note.name) for player, note in notes.items()}


def notes_on(home: Home, player_ids: Iterable[str]) -> dict[str, str]:
    """For a lobby, which does without them if they cannot be read. The Players page says why."""
    try:
        notes = read_notes(home)
    except RlprobError:
        return {}
    return {player: notes[player].text for player in player_ids if player in notes}


def write_note(home: Home, player_id: str, name: str, text: str) -> None:
    """Keep a note, as one line of limited length. An empty one is removed."""
    notes = _read(home)
    with saving(say("The note"), home.root):
        if notes is None:
            set_aside(home.notes)
        notes = (notes or {}) | {player_id: Note(_tidy(text), one_line(name))}
        kept = _File({player: note for player, note in notes.items() if note.text})
        write_atomically(home.notes, msgspec.json.format(msgspec.json.encode(kept)))


def back_up_notes(home: Home) -> None:
    """Copy them to the backups' folder, unless they are damaged or the latest copy is the same."""
    try:
        if _read(home) is None or not home.notes.exists():
            return
    except RlprobError:
        return  # the Players page says why
    path = home.backups / time.strftime("notes-%Y-%m-%d.json")
    with saving(say("The automatic backup"), home.backups):
        copies = sorted(home.backups.glob("notes-????-??-??.json"), reverse=True)
        content = home.notes.read_bytes()
        if copies and copies[0].read_bytes() == content:
            return
        write_atomically(path, content)
        for old in [each for each in copies if each != path][_COPIES_KEPT - 1 :]:
            old.unlink()


def _tidy(text: str) -> str:
    return " ".join(one_line(text).split())[:LONGEST_NOTE]


def _read(home: Home) -> dict[str, Note] | None:
    """The notes as the file has them, or `None` if it is damaged."""
    with reading(home.notes):
        try:
            content = home.notes.read_bytes()
        except FileNotFoundError:
            return {}
    try:
        text = json_text(content)
        if format_version(text) > 1:
            raise fault(
                "Your notes in {path} were written by a later version. Update rlprob to use them.",
                path=str(home.notes),
            )
        return msgspec.json.decode(text, type=_File).notes
    except (UnicodeError, msgspec.DecodeError, RecursionError):
        return None
