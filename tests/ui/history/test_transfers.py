import csv
import json
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from rlprob.history.store import History
from rlprob.setup import install
from rlprob.ui.history import transfers
from tests.support.history_window import (
    match,
    pick_from_menu,
    settle,
    visible_button,
    when_asked,
    will_pick,
    words,
)


@pytest.mark.parametrize(
    ("entry", "name", "read"),
    [
        ("A spreadsheet (CSV)…", "out.csv", lambda file: list(csv.DictReader(file))),
        ("Data (JSON)…", "out.json", lambda file: json.load(file)["matches"]),
    ],
)
def test_an_export_holds_every_match(open_window, qtbot, tmp_path, entry, name, read):
    window = open_window([match(1), match(2)])
    will_pick(tmp_path / "out")
    pick_from_menu(window, "Export", entry)
    settle(qtbot)
    assert f"Saved 2 matches in {name}." in words(window)
    with (tmp_path / name).open(encoding="utf-8-sig") as file:
        assert len(read(file)) == 2


def test_a_backup_brings_back_a_deleted_match(open_window, qtbot, home, tmp_path):
    window = open_window([match(1), match(2)])
    will_pick(tmp_path / "copy")
    visible_button(window, "Back up…").click()
    settle(qtbot)
    with History(home) as history:
        history.delete(["match-1"])
    will_pick(tmp_path / "copy.rlprob")
    with qtbot.waitSignal(window.history_changed, timeout=60_000):
        pick_from_menu(window, "Import", "A backup…")
    settle(qtbot)
    assert "Matches added: 1. Already stored: 1." in words(window)
    assert window.page.count.text() == "2 matches"


def test_replays_are_imported_and_each_skip_is_named(open_window, qtbot, shared, tmp_path):
    folder = tmp_path / "replays"
    folder.mkdir()
    for name in ("06c86f6ebf44.replay", "heatseeker.replay"):
        (folder / name).write_bytes((shared / "data" / "replays" / name).read_bytes())
    (folder / "cut.replay").write_bytes(b"\0" * 100)
    window = open_window()
    will_pick(*folder.iterdir())
    visible_button(window, "Import replays…").click()
    settle(qtbot)
    skipped = window.transfers.skipped
    names = sorted(skipped.item(row).text().split(":")[0] for row in range(skipped.count()))
    assert (skipped.isVisible(), names) == (True, ["cut.replay", "heatseeker.replay"])
    assert window.page.count.text() == "1 match"
    assert visible_button(window, "Say who you are…")

    window.page.table.open_current()
    settle(qtbot)
    assert window.match.view.deck.stage.frame.cars


def test_a_dropped_file_is_imported_and_never_moved(open_window, qtbot, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    window, data = open_window(), QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "notes.txt")])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(5, 5), actions, data, *held)
        QApplication.sendEvent(window, event)
        assert event.dropAction() == Qt.DropAction.CopyAction
    settle(qtbot)
    assert window.transfers.skipped.item(0).text().startswith("notes.txt: ")


def test_a_missing_replay_folder_is_explained(open_window, monkeypatch):
    monkeypatch.setattr(install, "replay_folder", lambda: None)
    window = open_window()
    pick_from_menu(window, "Import", "All my saved replays")
    assert "Choose the files instead" in words(window)


def test_a_long_backup_shows_progress_and_stops_without_leaving_a_file(
    open_window, qtbot, tmp_path, monkeypatch
):
    go_on, write_backup = threading.Event(), transfers.write_backup

    def slowly(history, path, progress):
        return write_backup(history, path, lambda *step: (progress(*step), go_on.wait(30)))

    monkeypatch.setattr(transfers, "write_backup", slowly)
    window, folder = open_window([match(1), match(2), match(3)]), tmp_path / "out"
    folder.mkdir()
    will_pick(folder / "copy")
    visible_button(window, "Back up…").click()
    bar = window.transfers.progress
    qtbot.waitUntil(lambda: (bar.isVisible(), bar.value(), bar.maximum()) == (True, 1, 3))

    when_asked(lambda box: visible_button(box, "Delete").click())
    window.page.delete_button.click()
    assert "Wait for this to finish" in words(window)

    visible_button(window, "Stop").click()
    go_on.set()
    settle(qtbot)
    assert "Stopped." in words(window)
    assert list(folder.iterdir()) == []
