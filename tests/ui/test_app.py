import time

import pytest
from PySide6.QtCore import QMetaObject, Qt, QTimer
from PySide6.QtWidgets import QListWidget, QPushButton, QSystemTrayIcon

from rlprob.history.journal import Journal
from rlprob.history.store import History
from rlprob.scene.types import Graph, Summary, TextCard
from rlprob.settings_file import SettingsFile
from rlprob.setup.ini import turn_on
from rlprob.ui.theme import DARK, colours
from tests.support.app import headline, send
from tests.support.installs import steam_install, write_template
from tests.support.setup_windows import control, words
from tests.support.story import GUID, OTHER_GUID, Story


def test_first_run_a_match_a_change_of_sensitivity_and_the_history(
    launch, game, ini, home, qtbot, wait, history_here
):
    def press(button):
        assert button.isVisible()
        qtbot.keyClick(button, Qt.Key.Key_Space)

    app = launch(first_run_done=False)
    guide, overlay = app.windows.guide, app.overlay
    wait(lambda: (found := guide.findChild(QPushButton, "turn_on")) and found.isVisible())
    press(control(guide, "turn_on"))
    wait(lambda: b"PacketSendRate=10" in ini.read_bytes())
    for _ in range(3):
        press(control(guide, "next"))
    assert overlay.unlocked
    assert overlay.window.isVisible()
    assert headline(app).percent == 76
    for _ in range(2):
        press(control(guide, "next"))
    assert not guide.isVisible()
    assert not overlay.unlocked
    assert SettingsFile(home).settings.first_run_done

    app.tray.actions["history"].trigger()
    story = Story()
    story.create()
    story.initialise()
    send(game, story)
    wait(lambda: overlay.why_open)
    assert headline(app).percent == 50

    story.kick_off().run_to(100).goal(story.blue[0])
    send(game, story)
    wait(lambda: headline(app).swing)
    assert [type(card) for card in overlay.window.scene.cards] == [TextCard, Graph]
    normal = headline(app).percent
    assert normal > 70

    app.tray.actions["settings"].trigger()
    qtbot.keyClick(app.windows.settings.findChild(QListWidget), Qt.Key.Key_Down)
    press(control(app.windows.settings, "sensitivity=volatile"))
    wait(lambda: headline(app).percent > normal)
    assert app.tray.actions["volatile"].isChecked()
    app.tray.actions["cautious"].trigger()
    wait(lambda: headline(app).percent < normal)
    assert control(app.windows.settings, "sensitivity=cautious").isChecked()
    assert SettingsFile(home).settings.sensitivity == "cautious"

    story.countdown()
    story.kick_off().run_to(0).end(0)
    send(game, story)
    wait(
        lambda: any(
            isinstance(c, Summary) and "1 W" in c.figure for c in overlay.window.scene.cards
        )
    )
    assert (headline(app).caption, headline(app).score) == ("Victory", "1–0")
    assert "Tonight: 1 W – 0 L" in app.tray.icon.toolTip()

    history = history_here()
    table = history.page.table
    wait(lambda: table.model().rowCount() == 1)
    table.setCurrentIndex(table.model().index(0, 0))
    qtbot.keyClick(table, Qt.Key.Key_Return)
    assert history.match.match_id == GUID
    with History(home) as stored:
        assert stored.get(GUID).result.score == (1, 0)

    story.destroy()
    send(game, story)
    wait(lambda: app._snapshot.phase is None)
    assert overlay.podium_up
    app.tray.actions["dismiss"].trigger()
    assert not overlay.window.isVisible()
    app.tray.actions["end_session"].trigger()
    wait(lambda: not app.tray.actions["end_session"].isVisible())


def test_the_hotkeys_dismiss_the_podium_and_open_the_last_review(launch, game, wait, history_here):
    app, story = launch(), Story()
    for guid, key in ((GUID, "show"), (OTHER_GUID, "review")):
        story = Story(guid=guid, after=story).start().score_for(0)
        story.end(0)
        send(game, story)
        wait(lambda guid=guid: (now := app._snapshot.session) and guid in now.match_mmr_changes)
        assert app.overlay.podium_up
        app.hotkeys.pressed.emit(key)
        assert (app.overlay.window.isVisible(), app.overlay.hidden) == (False, False)
        story.destroy()
    wait(lambda: history_here().match)
    assert history_here().match.match_id == OTHER_GUID


def test_language_and_theme_apply_at_once(launch, game, wait):
    app = launch(theme="light")
    send(game, Story().start())
    wait(lambda: headline(app))
    app.tray.actions["settings"].trigger()
    app.windows.settings.controller.update(language="fr", theme="dark")
    assert headline(app).caption == "Vos chances"
    assert app.tray.actions["quit"].text() == "Quitter"
    assert colours() == DARK


def test_the_pad_is_polled_only_in_a_match(launch, game, wait, monkeypatch):
    monkeypatch.setattr("rlprob.ui.system.pad.JoystickPads.scan", lambda self: None)
    app = launch(pad_button="back")
    timer, story = app.pad.findChild(QTimer), Story().start()
    assert not timer.isActive()
    send(game, story)
    wait(timer.isActive)
    app.pad.held.emit(True)
    assert app.overlay.why_open
    send(game, story.finish(0))
    wait(lambda: not timer.isActive())


def test_a_fault_in_the_settings_file_is_a_notice(launch, home, ini):
    turn_on(ini)
    home.root.mkdir()
    home.settings.write_text('{"scael": 150}')
    app = launch()
    assert 'Did you mean "scale"?' in app.overlay.window.scene.cards[1].text
    assert 'Did you mean "scale"?' in str(app.tray.state.notices[0])


def test_reset_position_forgets_the_monitor_too(launch, home):
    launch(position=(1.0, 1.0), monitor="gone").tray.actions["reset"].trigger()
    saved = SettingsFile(home).settings
    assert (saved.position, saved.monitor) == (None, "")


@pytest.mark.parametrize("problem", ["is off", "will be off"])
def test_a_reset_ini_is_a_notice_until_it_is_mended(launch, ini, wait, problem):
    if problem == "will be off":
        turn_on(ini)
        write_template(steam_install(ini.parents[1]), 1790000000)
    app = launch()
    wait(app.tray.actions["mend"].isVisible)
    assert f"The Stats API {problem}" in str(app.tray.state.notices[0])
    assert f"The Stats API {problem}" in app.overlay.window.scene.cards[1].text
    app.tray.actions["mend"].trigger()
    assert "Turn it on again?" in app.ini_watch.box.text()
    app.ini_watch.box.defaultButton().click()
    wait(lambda: not app.tray.state.notices)
    assert not app.tray.actions["mend"].isVisible()
    app.ini_watch.box.close()


@pytest.mark.parametrize("tray_has_come", [False, True])
def test_closing_the_stand_in_for_the_tray_quits_unless_a_tray_has_come(
    launch, monkeypatch, tray_has_come
):
    app, quits = launch(), []
    app.finished.connect(lambda: quits.append(True))
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: tray_has_come)
    app.tray_window.close()
    assert bool(quits) != tray_has_come


def test_a_log_off_saves_the_match_although_the_event_loop_never_returns(
    launch, game, home, qapp, wait
):
    app = launch()
    send(game, Story().start().run_to(297))
    wait(lambda: headline(app) and app._engine.snapshot.forecast.clock == 297)
    QMetaObject.invokeMethod(qapp, "aboutToQuit")
    assert app._engine.finished.is_set()
    assert Journal(home).resumable(time.time()).info.id == GUID


def test_a_misread_match_waits_in_the_tray_and_its_recording_is_saved(
    launch, game, ini, wait, tmp_path, monkeypatch
):
    target = tmp_path / "report.jsonl"
    monkeypatch.setattr("rlprob.ui.setup.doctor_window.chosen_files", lambda _: [target])
    turn_on(ini)
    app, story = launch(), Story().start()
    story.send("Emote")
    send(game, story.finish(0))
    wait(lambda: any("not know yet" in str(notice) for notice in app.tray.state.notices))
    send(game, Story(guid=OTHER_GUID).start())
    wait(lambda: app._snapshot.phase == "live")
    assert not app._snapshot.notices and app.tray.state.notices
    app.tray.actions["doctor"].trigger()
    assert not app.tray.state.notices
    (window,) = app.windows.on_show()
    assert "New to rlprob: Emote." in words(window)
    control(window, "save_misread").click()
    wait(lambda: "is saved as" in words(window))
    assert "rlprob.Findings" in target.read_text() and "Blue 0" not in target.read_text()
