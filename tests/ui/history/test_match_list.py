import sqlite3
import time

import pytest
from PySide6.QtCore import QDate, QDateTime, Qt

from rlprob.history import database
from rlprob.history.store import History
from rlprob.ui.history.match_rows import Column
from tests.support.history_window import (
    MIDNIGHT,
    bands,
    cells,
    choose,
    match,
    point,
    settle,
    store,
    visible_button,
    when_asked,
    words,
)

DAY = 86400


def listed(window):
    return [int(row.match.id.removeprefix("match-")) for row in window.page.table.matches.rows]


def test_an_empty_history_says_what_will_appear_and_when(open_window):
    window = open_window()
    assert "Each match appears here as it ends" in words(window)
    assert visible_button(window, "Import replays…")
    assert not window.page.delete_button.isEnabled()


def test_a_row_is_from_the_players_side_and_marked(open_window):
    window = open_window(
        [
            match(1, False, curve=[point(0, 0.5), point(200, 0.95)]),
            match(2, True, team=1, prematch=0.3, curve=[point(0, 0.3), point(200, 0.05)]),
        ]
    )
    comeback, throw = cells(window.page.table)
    assert comeback[Column.MATCH].endswith(", 2v2 · Ranked")
    assert comeback[Column.RESULT : Column.MMR] == ["Win, Comeback, Upset", "3–1"]
    assert comeback[Column.CURVE :] == ["30%", "against Rival, Other, with Mate"]
    assert throw[Column.RESULT : Column.MMR] == ["Loss, Throw", "1–3"]


@pytest.mark.parametrize(
    ("chooser", "option", "expected"),
    [
        ("account", "Sibling", [4]),
        ("mode", "1v1", [4]),
        ("ranked", "Unranked", [3]),
        ("result", "Losses", [2]),
        ("result", "Upsets", [1]),
        ("period", "Last 7 days", [5]),
    ],
)
def test_each_filter_narrows_the_list(open_window, qtbot, chooser, option, expected):
    records = [match(1, prematch=0.3), match(2, False), match(3, ranked=False)]
    records += [match(4, names=("Sibling", "Rival")), match(5, at=time.time() - 2 * DAY)]
    window = open_window(records)
    choose(getattr(window.page.filters, chooser), option)
    settle(qtbot)
    assert listed(window) == expected
    assert window.page.count.text() == "1 match"


def test_a_range_of_dates_includes_both_its_days(open_window, qtbot):
    window = open_window([match(n, at=MIDNIGHT + n * DAY) for n in range(4)])
    filters, first = window.page.filters, QDateTime.fromSecsSinceEpoch(MIDNIGHT + DAY).date()
    choose(filters.period, "Between dates")
    filters.first_day.setDate(first)
    filters.last_day.setDate(QDate.addDays(first, 1))
    settle(qtbot)
    assert listed(window) == [2, 1]


def test_a_name_is_searched_as_plain_text_and_a_dead_end_has_a_way_out(open_window, qtbot):
    window = open_window([match(1), match(2, names=("Me", "<b>100%</b>"))])
    qtbot.keyClick(window, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClicks(window.focusWidget(), "%</B")
    settle(qtbot)
    assert listed(window) == [2]
    qtbot.keyClicks(window.focusWidget(), "'--")
    settle(qtbot)
    visible_button(window, "Clear the filters").click()
    settle(qtbot)
    assert listed(window) == [2, 1]


def test_rows_are_read_as_they_are_scrolled_to(open_window, qtbot):
    window = open_window([match(n) for n in range(100)])
    assert (len(listed(window)), window.page.count.text()) == (40, "100 matches")
    qtbot.keyClick(window.page.table, Qt.Key.Key_End)
    settle(qtbot)
    assert listed(window) == list(range(99, -1, -1))


def test_a_new_match_appears_without_moving_the_selection(open_window, qtbot, home):
    window = open_window([match(1), match(2)])
    window.page.table.selectRow(1)
    store(home, [match(3, at=time.time() - 500, prematch=0.4)])
    window.refresh()
    settle(qtbot)
    assert (listed(window), window.page.table.selected_ids()) == ([3, 2, 1], ["match-1"])
    assert bands(window.page.table)[0].endswith("1–0, +0.6 wins against expected")


def test_deleting_asks_first_and_enter_declines(open_window, qtbot, home):
    window = open_window([match(1), match(2), match(3)])
    table = window.page.table
    qtbot.keyClick(table, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    when_asked(lambda box: qtbot.keyClick(box, Qt.Key.Key_Return))
    qtbot.keyClick(table, Qt.Key.Key_Delete)
    settle(qtbot)
    assert listed(window) == [3, 2, 1]

    when_asked(lambda box: visible_button(box, "Delete").click())
    with qtbot.waitSignal(window.history_changed, timeout=30_000):
        window.page.delete_button.click()
    settle(qtbot)
    assert listed(window) == [1]
    assert "Deleted 2 matches." in words(window)
    with History(home) as history:
        assert history.count() == 1


def test_a_damaged_history_is_named_on_every_page_and_left_alone(open_window, qtbot, home):
    home.root.mkdir()
    home.database.write_bytes(b"not a database" * 100)
    window = open_window()
    for number in range(window.pages.count()):
        window.show_page(number)
        settle(qtbot)
        assert "is damaged and was left as it is" in words(window)
    assert home.database.read_bytes() == b"not a database" * 100


def test_a_locked_history_is_named_and_can_be_tried_again(open_window, qtbot, home, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    store(home, [match(1)])
    other = sqlite3.connect(home.database, isolation_level=None)
    other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    window = open_window()
    assert "locked by another program" in words(window)
    other.close()
    visible_button(window, "Try again").click()
    settle(qtbot)
    assert listed(window) == [1]


def test_a_narrow_window_drops_minor_figures_before_the_names(open_window, qtbot):
    window = open_window([match(1)], language="fr")
    table = window.page.table
    minor = (Column.POINTS, Column.SHOTS, Column.ASSISTS, Column.SAVES)
    for width in (1600, *range(1200, 900, -25), 1600):
        window.resize(width, 540)
        settle(qtbot)
        hidden = [table.isColumnHidden(column) for column in (*minor, Column.PLAYERS, Column.CURVE)]
        assert hidden == sorted(hidden, reverse=True)
        if width in (1000, 1600):
            assert any(hidden) == (width == 1000)
        assert table.horizontalScrollBar().maximum() == 0
