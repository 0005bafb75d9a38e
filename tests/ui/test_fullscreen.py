"""The whole app beside a game in exclusive Fullscreen."""

import os

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRect
from PySide6.QtWidgets import QSystemTrayIcon, QWidget

from rlprob.history.store import History
from rlprob.scene.types import TextCard
from rlprob.setup.ini import turn_on
from rlprob.ui.system import fullscreen
from rlprob.ui.system.foreground import read_foreground
from tests.support.app import headline, send
from tests.support.installs import install_game
from tests.support.phone import phone_settings
from tests.support.setup_windows import control
from tests.support.story import GUID, OTHER_GUID, Story

BUSY, EXCLUSIVE, DESKTOP = 2, 3, 5
GAME = "Rocket League (64-bit, DX11, Cooked)"


class Windows:
    """Stands for user32 and shell32."""

    def __init__(self):
        self.state, self.title, self.corner = EXCLUSIVE, GAME, (0, 0)

    def SHQueryUserNotificationState(self, state):
        state[0] = self.state

    def GetForegroundWindow(self):
        return 1

    def GetWindowTextW(self, window, title, length):
        title.value = self.title

    def MonitorFromWindow(self, window, flags):
        return self.corner and 2

    def GetMonitorInfoW(self, monitor, info):
        if monitor.value:
            info[0].monitor.left, info[0].monitor.top = self.corner
        return bool(monitor.value)


@pytest.fixture
def windows(monkeypatch):
    made = Windows()
    monkeypatch.setattr(
        fullscreen, "foreground_reader", lambda: lambda: read_foreground(made, made)
    )
    return made


@pytest.fixture
def shown(qapp, monkeypatch):
    """The title of each window that is shown or raised, and "toast" for each toast."""
    titles = []

    class Spy(QObject):
        def eventFilter(self, watched, event):
            wanted = event.type() in (QEvent.Type.Show, QEvent.Type.ZOrderChange)
            if wanted and isinstance(watched, QWidget) and watched.isWindow():
                titles.append(watched.windowTitle())
            return False

    monkeypatch.setattr(QSystemTrayIcon, "showMessage", lambda *_: titles.append("toast"))
    qapp.installEventFilter(spy := Spy())
    yield titles
    qapp.removeEventFilter(spy)


def set_display(ini, *, fullscreen):
    install_game(ini.parents[1], fullscreen=fullscreen)
    turn_on(ini)
    os.utime(ini.with_name("TASystemSettings.ini"), (1 + fullscreen, 1 + fullscreen))


def explained(app):
    cards = app.overlay.window.scene.cards
    return any(isinstance(card, TextCard) and "Borderless" in card.text for card in cards)


def test_a_match_is_recorded_unseen_and_explained_afterwards(
    windows, shown, launch, game, home, wait, history_here
):
    app, story = launch(first_run_done=False), Story().start()
    send(game, story)
    wait(lambda: headline(app))
    app.come_forward()
    for command in ("why", "show", "show", "unlock", "unlock", "reset", "settings", "history"):
        app.tray.actions[command].trigger()
    story.run_to(100).goal(story.blue[0])
    send(game, story.finish(0))
    wait(lambda: app.tray.state.session and app.tray.state.status.code == "connected")
    app.guard.check()
    assert shown == []
    with History(home) as stored:
        assert stored.get(GUID).result.winner == 0

    windows.state, windows.title = DESKTOP, "Notes"
    app.guard.check()
    assert {"rlprob overlay", "rlprob", "Welcome to rlprob"} <= set(shown)
    wait(lambda: "rlprob history" in shown)
    assert explained(app)

    send(game, Story(guid=OTHER_GUID).start())
    wait(lambda: headline(app) and not headline(app).score)
    assert not any("Borderless" in str(notice) for notice in app.tray.state.notices)


def test_a_phone_is_offered_and_whoever_takes_it_is_not_told_again(windows, launch, game, wait):
    app = launch(phone_port=phone_settings().phone_port)
    assert not app.tray.actions["phone"].isVisible()
    send(game, Story().start())
    wait(app.tray.actions["phone"].isVisible)
    windows.state, windows.title = DESKTOP, "Notes"
    app.tray.actions["phone"].trigger()
    switch = control(app.windows.settings, "phone")
    assert switch.isVisible()
    switch.click()
    wait(control(app.windows.settings, "show_code").isEnabled)
    assert not any("Borderless" in str(notice) for notice in app.tray.state.notices)


def test_nothing_rises_before_the_next_poll_and_the_overlay_goes(
    windows, shown, launch, game, wait
):
    windows.state = BUSY  # as for a Borderless game
    app, story = launch(), Story().start()
    send(game, story)
    wait(lambda: headline(app) and app.overlay.window.isVisible() and "toast" in shown)
    app.guard.stop()
    shown.clear()
    windows.state = EXCLUSIVE
    story.run_to(100).goal(story.blue[0])
    send(game, story)
    wait(lambda: headline(app).swing)
    app.come_forward()
    assert (shown, app.overlay.window.isVisible()) == ([], False)


def test_the_overlay_comes_back_after_a_spell_between_two_polls(windows, launch, game, wait):
    windows.state = BUSY
    app = launch()
    send(game, Story().start())
    wait(lambda: headline(app))
    windows.state = EXCLUSIVE
    app.overlay.window.come_to_front()
    assert not app.overlay.window.isVisible()
    windows.state = BUSY
    app.guard.check()
    assert app.overlay.window.isVisible()


def test_the_stats_apis_toast_and_dialog_wait_and_its_notice_is_kept(windows, shown, launch, wait):
    app = launch()
    wait(app.tray.actions["mend"].isVisible)
    app.tray.actions["mend"].trigger()
    assert shown == []
    app.overlay.set_hidden(True)
    app.overlay.hidden = False  # with no announcement running
    windows.state, windows.title = DESKTOP, "Notes"
    app.guard.check()
    assert shown.count("toast") == 1 and app.ini_watch.box.isVisible()
    assert "Stats API is off" in app.overlay.window.scene.cards[1].text
    app.ini_watch.box.close()


@pytest.mark.parametrize(
    ("state", "title", "setting", "corner", "forbidden"),
    [
        (EXCLUSIVE, GAME, False, (0, 0), [True, False]),
        (EXCLUSIVE, "Another game", False, (-1920, 0), [False, True]),
        (EXCLUSIVE, "", False, None, [True, True]),
        (BUSY, GAME, True, (0, 0), [True, False]),
        (BUSY, GAME, False, (0, 0), [False, False]),
        (BUSY, "Rocket League - a video", True, (0, 0), [False, False]),
        (DESKTOP, "Notes", True, (0, 0), [False, False]),
    ],
)
def test_only_the_monitor_that_is_taken_is_forbidden_but_no_window_takes_the_focus(
    qapp, windows, ini, monkeypatch, state, title, setting, corner, forbidden
):
    class Monitor:
        def __init__(self, left):
            self.geometry = lambda: QRect(QPoint(left, 0), QPoint(left + 1279, 719))

    monitors, opened = [Monitor(0), Monitor(-1920)], []
    monkeypatch.setattr(fullscreen.QGuiApplication, "screens", lambda: monitors)
    set_display(ini, fullscreen=setting)
    windows.state, windows.title, windows.corner = state, title, corner
    guard = fullscreen.FullscreenGuard(real_game=True)
    guard.stop()
    guard.when_clear(lambda: opened.append(True), clicked=True)
    assert list(map(guard.forbids, monitors)) == forbidden
    assert bool(opened) != any(forbidden)


def test_on_linux_the_games_setting_decides(shown, launch, game, ini, wait, monkeypatch):
    monkeypatch.setattr(fullscreen, "foreground_reader", lambda: None)
    set_display(ini, fullscreen=True)
    app = launch()
    send(game, Story().start())
    wait(lambda: headline(app))
    app.come_forward()
    assert shown == []
    app.tray.actions["settings"].trigger()
    assert app.windows.settings.isVisible()
    set_display(ini, fullscreen=False)
    wait(app.overlay.window.isVisible)
