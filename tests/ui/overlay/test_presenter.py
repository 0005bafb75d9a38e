import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer

from rlprob.match.playlists import NO_NUMBER
from rlprob.pipeline.snapshot import CONNECTED, Snapshot, Status
from rlprob.scene.types import Hints, TextCard
from rlprob.settings import Settings
from rlprob.text import Text
from rlprob.ui.overlay import headline, presenter
from tests.support.snapshots import kickoff, lobby, moment, podium

FREE_PLAY = Snapshot(status=Status("no_number", Text("No forecast in free play")))


@pytest.fixture
def overlay(qtbot, monkeypatch):
    monkeypatch.setattr(presenter, "ANNOUNCE_MS", 30)
    monkeypatch.setattr(presenter, "PREVIEW_MS", 30)
    made = presenter.Overlay(Settings())
    qtbot.addWidget(made.window)
    return made


def messages(overlay):
    return [card.text for card in overlay.window.scene.cards if isinstance(card, TextCard)]


def test_at_launch_it_says_what_it_waits_for_and_then_hides_with_no_timer_left(overlay, qtbot):
    overlay.announce()
    assert messages(overlay) == ["Waiting for Rocket League"]
    overlay.show_snapshot(Snapshot(status=CONNECTED))
    assert messages(overlay) == ["Connected. Waiting for a match"]
    qtbot.waitUntil(lambda: not overlay.window.isVisible())
    timers = overlay.findChildren(QTimer) + overlay.window.findChildren(QTimer)
    assert not any(timer.isActive() for timer in timers)


def queuing(status=CONNECTED):
    ended = podium()
    return Snapshot(status=status, session=ended.session, card=ended.card)


def test_the_podium_stays_through_the_queue_and_takes_in_a_late_review(overlay):
    overlay.name_keys("", "Ctrl+F9")
    overlay.show_snapshot(replace(podium(), card=None))
    for now in (queuing(), queuing(FREE_PLAY.status), queuing()):
        overlay.show_snapshot(now)
        assert overlay.podium_up
    scene = overlay.window.scene
    assert (scene.headline.caption, scene.cards[1].figure) == ("Victory", "87%")
    assert scene.cards[-1] == Hints((("Open the review", "Tray menu"), ("Dismiss", "Ctrl+F9")))


@pytest.mark.parametrize(
    "next_up",
    [kickoff(), Snapshot(), Snapshot(status=Status("no_number", NO_NUMBER["hoops"]))],
    ids=["the next match", "the game closing", "a match of another mode"],
)
def test_the_podium_goes_for_good_with(overlay, next_up):
    for now in (podium(), queuing(), next_up, queuing()):
        overlay.show_snapshot(now)
    assert overlay.window.scene.headline is None


def test_dismissing_the_podium_leaves_the_overlay_for_the_next_match(overlay):
    ended = podium()
    overlay.show_snapshot(ended)
    overlay.dismiss_podium()
    for now in (ended, queuing()):
        overlay.show_snapshot(now)
        assert not overlay.window.isVisible()
    overlay.show_snapshot(podium())
    assert overlay.podium_up


@pytest.mark.parametrize(
    ("chosen", "status"),
    [({"podium_card": False}, CONNECTED), ({"show": "after"}, FREE_PLAY.status)],
)
def test_the_podium_does_not_stay_where_it_is_not_wanted(qtbot, chosen, status):
    overlay = presenter.Overlay(Settings(**chosen))
    qtbot.addWidget(overlay.window)
    for now in (podium(), queuing(status)):
        overlay.show_snapshot(now)
    assert not overlay.window.isVisible()


def test_the_podium_never_stays_over_a_fullscreen_game(qtbot):
    overlay = presenter.Overlay(Settings(), forbidden=lambda _: True)
    qtbot.addWidget(overlay.window)
    for now in (podium(), queuing()):
        overlay.show_snapshot(now)
    assert (overlay.window.isVisible(), overlay.podium_up) == (False, False)


def test_a_reason_for_no_number_is_said_once_and_not_if_the_overlay_must_stay_away(overlay, qtbot):
    overlay.show_snapshot(FREE_PLAY)
    assert messages(overlay) == ["No forecast in free play"]
    qtbot.waitUntil(lambda: not overlay.window.isVisible())
    overlay.show_snapshot(replace(FREE_PLAY, matches_stored=1))
    assert not overlay.window.isVisible()
    overlay.apply_settings(Settings(show="after"))
    overlay.show_snapshot(Snapshot())
    overlay.show_snapshot(FREE_PLAY)
    assert not overlay.window.isVisible()


def test_a_notice_waits_for_a_stoppage_and_does_not_nag(overlay):
    notices, seen = (Text("The disk is full"),), []
    for phase in ("live", "goal", "live", "goal"):
        overlay.show_snapshot(moment(phase, notices=notices))
        seen.append(messages(overlay))
    assert seen == [[], ["The disk is full"], [], []]
    overlay.show_snapshot(podium(notices=notices))
    assert messages(overlay) == ["The disk is full"]


def test_why_opens_before_kickoff_closes_at_release_and_is_there_on_demand(overlay):
    overlay.show_snapshot(kickoff())
    assert overlay.why_open
    overlay.show_snapshot(moment())
    assert not overlay.why_open
    overlay.toggle_why()
    overlay.show_snapshot(moment(win=0.7))
    overlay.show_snapshot(moment("goal"))
    assert overlay.why_open
    overlay.show_snapshot(moment())
    assert not overlay.why_open


def test_closing_why_in_one_replay_does_not_keep_it_from_the_next(overlay):
    overlay.apply_settings(Settings(why_in_replays=True))
    overlay.show_snapshot(moment("replay"))
    overlay.toggle_why()
    assert not overlay.why_open
    for phase in ("countdown", "live", "goal", "replay"):
        overlay.show_snapshot(moment(phase))
    assert overlay.why_open


@pytest.mark.parametrize("late", [True, False])
def test_look_ups_that_came_too_late_for_the_kickoff_show_in_one_goal_replay(overlay, late):
    overlay.show_snapshot(kickoff(rows=lobby()[:1] if late else lobby()))
    opened = []
    for phase in ("live", "goal", "replay", "replay", "countdown", "live", "goal", "replay"):
        overlay.show_snapshot(moment(phase))
        opened += [phase] * overlay.why_open
    assert opened == ["replay", "replay"] * late


def test_hidden_stays_hidden_unless_why_is_held(overlay):
    overlay.set_hidden(True)
    overlay.show_snapshot(kickoff())
    assert not overlay.window.isVisible()
    overlay.hold_why(True)
    assert overlay.why_open
    overlay.hold_why(False)
    assert not overlay.window.isVisible()


def test_unlocked_it_shows_a_sample_until_a_real_match_comes(overlay, qtbot):
    overlay.set_unlocked(True)
    assert overlay.window.scene.headline.percent == 76
    overlay.show_snapshot(moment(win=0.4))
    assert overlay.window.scene.headline.percent == 40
    qtbot.mouseDClick(overlay.window, Qt.MouseButton.LeftButton)
    assert not overlay.unlocked
    assert overlay.window.windowFlags() & Qt.WindowType.WindowTransparentForInput
    assert overlay.window.isVisible()


def test_a_change_of_look_is_previewed_briefly_outside_a_match(overlay, qtbot):
    overlay.apply_settings(Settings(lookups=True))
    assert not overlay.window.isVisible()
    overlay.apply_settings(Settings(scale=200))
    assert (overlay.window.isVisible(), overlay.window.width()) == (True, 576)
    qtbot.waitUntil(lambda: not overlay.window.isVisible())


def test_a_rehearsal_draws_every_digit_and_shows_nothing(overlay):
    headline._glyph.cache_clear()
    overlay.rehearse()
    assert headline._glyph.cache_info().currsize == 10
    assert not overlay.window.isVisible()
    assert overlay.window.scene.headline is None
