import subprocess
import sys
import time

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLabel, QWidget

from rlprob.career.digests import digest_cache
from rlprob.history.journal import Journal
from rlprob.history.store import History
from rlprob.settings import Settings
from rlprob.ui.history.chart import Chart
from rlprob.ui.history.explainer import WhatIfForm
from rlprob.ui.history.rating_page import ProjectionCard
from rlprob.ui.history.rows_view import RowsView
from rlprob.ui.history.sidebar import page_number
from rlprob.ui.i18n import set_language
from rlprob.ui.theme import colours
from rlprob.ui.widgets import Fold
from tests.history.matches import make_record
from tests.support.careers import digest
from tests.support.history_window import career, choose, match, settle, visible_button, words

TRENDS, REPORT, RATING, TRUST = map(
    page_number, ("trends_page", "report_page", "rating_page", "trust_page")
)

ODD_NAMES = ("<b>x</b>", "ロケットリーグ", "W" * 32, "محمد", "Ёжик & {0}", "%s\nend")


def oddly_named():
    def rename(info):
        return replace(
            info, players=tuple(replace(p, name=ODD_NAMES[p.seat]) for p in info.players)
        )

    return [replace(record, info=rename(record.info)) for record in career()]


def tour(window, qtbot):
    """Stops on every page, once it has been painted."""
    for number in range(window.pages.count()):
        qtbot.keyClick(window, str(number + 1), Qt.KeyboardModifier.ControlModifier)
        settle(qtbot)
        assert window.pages.currentRow() == number
        for fold in window.page.findChildren(Fold):
            fold.button.setChecked(True)
        settle(qtbot)
        window.grab()
        yield
    window.show_match(career()[0].info.id)
    settle(qtbot)
    window.grab()
    yield


def page_text(window, qtbot, number):
    window.show_page(number)
    settle(qtbot)
    return words(window.page)


def test_every_page_shows_names_as_text_and_every_chart_can_be_read(open_window, qtbot):
    window, text, charts = open_window(oddly_named()), "", 0
    for _ in tour(window, qtbot):
        text += words(window)
        assert "cannot be shown" not in text
        for label in window.findChildren(QLabel):
            assert "<b>" not in label.text() or label.textFormat() == Qt.TextFormat.PlainText
            assert "<b>" not in label.toolTip()
        for chart in window.page.findChildren(Chart):
            for key in (Qt.Key.Key_Home, Qt.Key.Key_End):
                qtbot.keyClick(chart, key)
                chart.grab()
            assert chart.accessibleDescription()
            charts += 1
    assert "<b>x</b>" in text
    assert charts >= 9


def test_hiding_names_takes_effect_at_once_and_everywhere(open_window, qtbot):
    sibling = match(1, names=("ロケットリーグ", "محمد"))
    window = open_window([*oddly_named(), sibling])
    window.apply_settings(Settings(language="en", hide_names=True))
    text = "".join(words(window) for _ in tour(window, qtbot))
    assert [name for name in (*ODD_NAMES[:5], "&lt;b") if name in text] == []
    assert "Orange 1" in text
    assert "Account 2" in text


def test_the_colour_blind_palette_takes_effect_at_once(open_window, qtbot):
    def shows(colour):
        settle(qtbot)
        picture = window.page.table.grab().toImage()  # named, as its bits go when it does
        return QColor(colour).rgb() in picture.constBits().cast("I")

    window = open_window(career())
    assert shows(colours().bad)
    window.apply_settings(Settings(language="en", colour_blind=True))
    assert (shows(colours().bad), shows(colours(True).bad)) == (False, True)


def test_the_last_review_is_of_the_last_match_played(open_window, qtbot):
    window = open_window([match(1), match(2), match(3, source="replay")])
    window.show_last_match()
    settle(qtbot)
    assert window.match.match_id == "match-2"


def test_the_last_review_may_be_of_a_watched_match_not_yet_stored(open_window, home, qtbot):
    window = open_window([match(1)])
    window.show_page(TRUST)
    settle(qtbot)
    Journal(home).keep(make_record("watched", at=time.time() - 500, spectating=True))
    window.show_last_match()
    settle(qtbot)
    assert window.match.match_id == "watched"


def test_with_no_match_the_last_review_is_the_list(open_window, qtbot):
    window = open_window()
    window.show_page(TRUST)
    window.show_last_match()
    settle(qtbot)
    assert (window.match, window.pages.currentRow()) == (None, 0)


def test_a_change_of_language_keeps_the_open_match(open_window, qtbot):
    window = open_window([match(1, prematch=0.625)])
    window.show_match("match-1")
    set_language("fr")
    window.apply_settings(Settings(language="fr"))
    settle(qtbot)
    assert "Victoire\n3–1" in words(window)
    assert "+12,5" in words(window)


def test_a_window_opened_again_at_once_keeps_the_open_match(open_window, qtbot):
    window = open_window([match(1)])
    window.show_match("match-1")
    window._letting_go.setInterval(0)
    window.close()
    window.show()
    settle(qtbot)
    assert window.match.match_id == "match-1"


def test_tab_reaches_every_control(open_window, qtbot):
    window = open_window(career())
    for _ in tour(window, qtbot):
        reached = set()
        for _ in range(80):
            qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
            reached.add(window.focusWidget())
        kinds = QAbstractButton | QComboBox | QAbstractSpinBox | RowsView | Chart
        missed = [
            widget
            for widget in window.findChildren(QWidget)
            if isinstance(widget, kinds) and widget.isVisible() and widget.isEnabled()
            if widget not in reached
        ]
        # The arrow keys and Space do the work of the playback's buttons.
        names = [widget.accessibleName() or widget.text() for widget in missed]
        assert names in ([], ["Previous moment", "Play", "Next moment"]), names


@pytest.mark.parametrize(
    ("number", "promise"),
    [
        (TRENDS, "after your first finished match"),
        (REPORT, "After your first full match"),
        (RATING, "after your first ranked 2v2 match"),
        (TRUST, "after your first finished match"),
    ],
)
def test_an_empty_page_says_what_will_appear_and_when(open_window, qtbot, number, promise):
    assert promise in page_text(open_window(), qtbot, number)


def test_trends_give_each_figure_its_uncertainty(open_window, qtbot):
    window = open_window([match(n, n < 7, mmr=1000 + n) for n in range(10)])
    text = page_text(window, qtbot, TRENDS)
    assert "70%\n90% range: 44% to 87%" in text
    assert "+2.0\nLuck alone gives ±2.6" in text
    assert "Mate\n7–3\n+20\n−6 to +37" in text
    choose(window.page.mode, "3v3")
    settle(qtbot)
    assert "No trends yet" in words(window)


def test_trust_gives_a_verdict_against_each_baseline(open_window, qtbot):
    window = open_window([match(n, prematch=0.8, mmr_only=0.9) for n in range(20)])
    text = page_text(window, qtbot, TRUST)
    assert "When it said 80%, you won 10 times in 10." in text
    assert "Too early to say" in text
    assert "Brier" not in text
    assert "Log loss" not in text
    visible_button(window, "The statistics behind it").click()
    text = words(window.page)
    assert "rlprob\n0.040" in text
    assert "MMR alone\n0.010\n" in text
    assert (
        text.index("rlprob is worse") < text.index("A coin toss") < text.index("rlprob is better")
    )
    assert "2v2\n✓ MMR alone\nUses the MMR gap alone until" in text
    assert "Your own goal rates\n– Not used" in text


def test_the_rating_explains_each_change_and_takes_what_ifs(open_window, qtbot, home):
    window = open_window([match(1, True, mmr=1000), match(2, False, mmr=1000)])
    assert "It appears as your matches are reviewed" in page_text(window, qtbot, RATING)
    with History(home) as history:
        digest_cache().keep(history, {"match-1": digest(1)})
        window.page.reload()
        assert "Provisional rating".casefold() in page_text(window, qtbot, RATING).casefold()
        digest_cache().keep(history, {"match-2": digest(2)})
    window.page.reload()
    text = page_text(window, qtbot, RATING)
    assert "not the game's MMR" in text
    assert "provisional" not in text.casefold()
    choose(window.page.version, "Classic Elo")
    settle(qtbot)
    # 1020 after an even win, then 40 × 0.5288 lost.
    assert "Rating after\n998.8" in words(window)
    qtbot.keyClick(window.findChild(RowsView), Qt.Key.Key_Down)
    assert "Rating after\n1020.0" in words(window)

    form = window.findChild(WhatIfForm)
    form.rating.setValue(1500)
    form.opponent.setValue(1900)
    assert "Rating after\n1529.1" in words(window)  # 32 × 10/11
    form.margin.setValue(-1)
    assert "Rating after\n1497.1" in words(window)

    choose(window.findChild(ProjectionCard).rate, "Winning 60%")
    settle(qtbot)
    assert "Winning 60% against such opponents" in words(window)
    visible_button(window, "Open the match").click()
    assert window.match.match_id == "match-1"


def test_opening_the_window_does_not_import_what_only_other_pages_need():
    heavy = {"scipy", "rlprob.review.moves", "rlprob.rating", "rlprob.learning"}
    code = f"import sys, rlprob.ui.history.window; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
