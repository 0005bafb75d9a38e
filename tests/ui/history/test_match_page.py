import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage

from rlprob.match.events import Countdown, Goal
from rlprob.match.lobby import PlayerStats, PlaylistStats
from rlprob.review.match_review import review_match
from rlprob.review.types import NEGATIVE
from rlprob.ui.history.curve import CurveChart
from rlprob.ui.history.review_view import Stepper
from tests.support.history_window import (
    career,
    cells,
    match,
    pick_from_menu,
    point,
    settle,
    visible_button,
    when_asked,
    will_pick,
    words,
)


@pytest.fixture
def open_match(open_window, qtbot):
    def open_match(record, review=False, **settings):
        window = open_window([record], **settings)
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Return)
        settle(qtbot)
        if review:
            qtbot.keyClick(
                window.focusWidget(), Qt.Key.Key_Tab, Qt.KeyboardModifier.ControlModifier
            )
            settle(qtbot)
        return window

    return open_match


def overtime_win():
    curve = [point(0, 0.6), point(60, 0.3), point(200, 0.55), point(310, 0.004)]
    events = [Goal(60, 1, (0, 1), 2), Goal(200, 0, (1, 1), 1), Countdown(301, True)]
    return match(1, prematch=0.6, curve=curve, events=events)


def others_faults(review):
    return [t for t in review.touches if t.label in NEGATIVE and t.seat != review.local_seat]


def match_with_faults():
    return max(career(), key=lambda record: len(others_faults(review_match(record))))


def test_the_overview_has_the_why_the_swings_and_the_stats_of_the_time(open_match):
    record = overtime_win()
    then = PlaylistStats(mmr=1234, peak=1456, games=78, streak=-3, rank="Diamond II", tier=14)
    stats = {2: PlayerStats(status="found", fetched_at=0, playlists={11: then})}
    text = words(open_match(replace(record, lobby=replace(record.lobby, stats=stats))))
    assert "Why 60% at kickoff" in text
    assert "MMR gap\n+10.0" in text
    assert text.index("0–1, goal by Rival\n60% → 30%\n−30") < text.index("1–1, goal by Mate")
    assert "Diamond II\n1234\n1456\n78\n−3" in text


def test_the_curve_is_read_with_the_keys_and_with_the_mouse(open_match, qtbot):
    window = open_match(overtime_win())
    chart = window.findChild(CurveChart)
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_End)
    assert chart.accessibleDescription().startswith("<1% to win. +0:10  ·  1–1")
    chart.grab()
    qtbot.mouseMove(chart, chart.at(65, 0.9).toPoint())
    qtbot.waitUntil(lambda: chart.cursor_index == 1)
    assert chart.accessibleDescription().startswith("30% to win. 4:00  ·  0–1")
    assert chart.accessibleDescription().endswith("goal by Rival")


def test_escape_goes_back_to_the_list(open_match, qtbot):
    window = open_match(match(1))
    assert "No forecast was stored" in words(window)
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Escape)
    assert window.focusWidget() is window.page.table


def test_deleting_the_open_match_closes_it(open_match, qtbot):
    window = open_match(match(1))
    when_asked(lambda box: visible_button(box, "Delete").click())
    visible_button(window, "Delete…").click()
    settle(qtbot)
    assert "No matches yet" in words(window)
    window.show_match("match-1")
    settle(qtbot)
    assert "no longer in the history" in words(window)


def test_the_picture_is_saved_and_copied(open_match, tmp_path):
    window = open_match(overtime_win())
    will_pick(tmp_path / "soirée")
    pick_from_menu(window, "Share", "Save as an image…")
    saved = QImage(str(tmp_path / "soirée.png"))
    assert saved.size().toTuple() == (1920, 1080)
    assert len({saved.pixel(x, 540) for x in range(1920)}) > 5
    pick_from_menu(window, "Share", "Copy the image")
    assert QGuiApplication.clipboard().image().convertToFormat(saved.format()) == saved
    QGuiApplication.clipboard().clear()


def test_a_match_without_touches_says_why_it_has_no_review(open_match):
    assert "A review needs touches" in words(open_match(match(1), review=True))


def test_the_arrow_keys_step_through_the_key_moments(open_match, qtbot):
    window = open_match(career()[0], review=True)
    stepper = window.findChild(Stepper)
    sentences = [stepper.sentence.text()]
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Left):
        qtbot.keyClick(window.focusWidget(), key)
        sentences.append(stepper.sentence.text())
    assert [sentences.index(each) for each in sentences] == [0, 0, 2, 3, 2]
    touch = stepper.review.touches[stepper.key_touches[1]]
    assert stepper.title.text().startswith("Key moment 2 of")
    assert touch.name in stepper.sentence.text()
    assert (stepper.bar.edge, stepper.pitch.chosen) == (touch.evaluation, stepper.key_touches[1])


def test_a_click_on_the_curve_picks_a_touch(open_match, qtbot):
    stepper = open_match(career()[0], review=True).findChild(Stepper)
    curve = stepper.curve
    curve.grab()
    qtbot.mouseClick(curve, Qt.MouseButton.LeftButton, pos=curve.at(100, 0.99).toPoint())
    assert abs(stepper.review.touches[stepper.chosen].played - 100) < 8


def test_the_review_sums_up_each_player_and_says_what_it_cannot_see(open_match):
    text = words(open_match(career()[0], review=True))
    for player in review_match(career()[0]).players:
        assert f"{player.name}\n{player.accuracy:.0f}\n{player.wpa:+.1f}".replace("-", "−") in text
    assert "cannot see rotation" in text


def test_other_players_mistakes_show_on_request_and_never_on_the_picture(open_match, qtbot):
    window = open_match(match_with_faults(), review=True)
    stepper = window.findChild(Stepper)
    discreet_rows, discreet_picture = cells(stepper.moments), window.match.picture()
    assert others_faults(stepper.review) == []

    visible_button(window, "Show other players' mistakes").click()
    settle(qtbot)
    stepper = window.findChild(Stepper)
    assert others_faults(stepper.review)
    assert cells(stepper.moments) != discreet_rows
    assert window.match.picture() == discreet_picture
