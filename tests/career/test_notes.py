import time

import pytest

from rlprob.career.notes import LONGEST_NOTE, Note, notes_on, read_notes, write_note
from rlprob.errors import RlprobError
from rlprob.learning.worker import back_up


def test_a_note_is_one_short_line_and_an_empty_one_goes(home):
    write_note(home, "a", "Zoé", " fakes\n\u202ekickoffs ")
    write_note(home, "b", "B", "é" * 500)
    assert read_notes(home) == {
        "a": Note("fakes kickoffs", "Zoé"),
        "b": Note("é" * LONGEST_NOTE, "B"),
    }
    write_note(home, "b", "B", "  ")
    assert notes_on(home, ["a", "b", "c"]) == {"a": "fakes kickoffs"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_may_be_saved_by_an_editor(home, encoding):
    write_note(home, "a", "Zoé", "très fort")
    home.notes.write_text(home.notes.read_text("utf-8"), encoding, newline="\r\n")
    assert read_notes(home) == {"a": Note("très fort", "Zoé")}


@pytest.mark.parametrize(
    "content", [b'{"notes": {"a": {"text": "cut sh', b"", b"\xff\x00\x80", b"[]"]
)
def test_a_damaged_file_is_reported_and_kept(home, content):
    home.root.mkdir(exist_ok=True)
    home.notes.write_bytes(content)
    with pytest.raises(RlprobError, match="are damaged"):
        read_notes(home)
    assert notes_on(home, ["a"]) == {}
    write_note(home, "b", "B", "new")
    assert read_notes(home) == {"b": Note("new", "B")}
    assert [path.read_bytes() for path in home.root.glob("notes-damaged-*.json")] == [content]


def test_a_long_note_typed_into_the_file_outlives_another_note(home):
    write_note(home, "a", "A", "short")
    home.notes.write_text(home.notes.read_text().replace("short", long := "word " * 50))
    write_note(home, "b", "B", "new")
    assert long in home.notes.read_text()
    assert notes_on(home, ["a"]) == {"a": long[:LONGEST_NOTE]}


def test_a_later_versions_file_is_left_alone(home):
    home.root.mkdir(exist_ok=True)
    home.notes.write_bytes(later := b'{"version": 2, "people": []}')
    with pytest.raises(RlprobError, match="later version"):
        write_note(home, "a", "A", "new")
    assert home.notes.read_bytes() == later


def test_the_automatic_backup_keeps_the_last_three_sound_copies_that_differ(home, monkeypatch):
    def copies_after(day):
        monkeypatch.setattr(time, "strftime", lambda form: form.replace("%Y-%m-%d", day))
        back_up(home)
        return sorted(home.backups.glob("notes-*"))

    assert copies_after("2026-01-01") == []
    for day in "2345":
        write_note(home, "a", "Zoé", f"day {day}")
        copies = copies_after(f"2026-01-0{day}")
    assert [path.stem[-1] for path in copies] == ["3", "4", "5"]
    assert copies_after("2026-01-06") == copies
    home.notes.write_bytes(b"{")
    assert copies_after("2026-01-07") == copies
    copies[-1].replace(home.notes)
    assert read_notes(home) == {"a": Note("day 5", "Zoé")}


def test_notes_are_copied_even_while_the_history_is_damaged(home):
    write_note(home, "a", "Zoé", "fakes kickoffs")
    home.database.write_bytes(b"not a database" * 100)
    with pytest.raises(RlprobError):
        back_up(home)
    assert [path.read_bytes() for path in home.backups.glob("notes-*")] == [home.notes.read_bytes()]
