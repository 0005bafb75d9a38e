import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QWheelEvent

from rlprob.errors import RlprobError
from rlprob.forecast.score_clock import odds
from rlprob.settings import Settings
from rlprob.settings_file import SettingsFile
from rlprob.ui.setup.settings_window import SettingsWindow
from tests.support.installs import deaf_socket, write
from tests.support.setup_windows import control, press, tab_round, words

Key, Modifier = Qt.Key, Qt.KeyboardModifier
CHOSEN_BY_THE_PLAYER = sorted(set(Settings.__struct_fields__) - {"first_run_done"})


@pytest.fixture
def window(open_window):
    return open_window(SettingsWindow)


def go_to(window, name):
    sections, target = control(window, "sections"), control(window, name)
    for section in range(sections.count()):
        if not target.isVisible():
            sections.setCurrentRow(section)
    target.setFocus()
    return target


def test_every_setting_has_a_control_that_tab_reaches(window):
    reached = []
    for section in range(control(window, "sections").count()):
        control(window, "sections").setCurrentRow(section)
        reached += tab_round(window)
    assert set(CHOSEN_BY_THE_PLAYER) <= set(reached)


def test_every_switch_applies_and_is_saved_at_once(window, home, autostart):
    switches = [name for name in CHOSEN_BY_THE_PLAYER if type(getattr(Settings(), name)) is bool]
    for name in switches:
        go_to(window, name)
        press(window, Key.Key_Space)
        assert getattr(SettingsFile(home).settings, name) != getattr(Settings(), name), name
    assert len(switches) > 5 and autostart == [True]


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("layout", Key.Key_Down, "full"),
        ("scale", Key.Key_End, 300),
        ("opacity", Key.Key_Left, 95),
        ("pad_button", Key.Key_End, "dpad_down"),
        ("stream_port", Key.Key_Up, 49181),
        ("theme", Key.Key_End, "dark"),
    ],
)
def test_menus_and_numbers_work_from_the_keyboard(window, home, name, key, value):
    go_to(window, name)
    press(window, key)
    assert SettingsFile(home).settings == Settings(**{name: value})


def test_a_drag_applies_as_it_goes_but_a_passing_wheel_does_not(qtbot, window, controller, qapp):
    slider, at = control(window, "scale"), QPointF(5, 5)
    turn = (QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, Modifier.NoModifier)
    qapp.sendEvent(slider, QWheelEvent(at, at, *turn, Qt.ScrollPhase.NoScrollPhase, False))
    assert controller.settings.scale == 100
    slider.setSliderDown(True)
    slider.setSliderPosition(182)
    qtbot.waitUntil(lambda: controller.settings.scale == 180)


def test_the_preview_follows_the_sensitivity_from_here_or_the_tray(window, controller):
    cell = control(window, "2v2 at 120")
    normal = cell.text()
    go_to(window, "sensitivity=normal")
    press(window, Key.Key_Down)
    assert cell.text() == f"{odds('2v2', 1, 120, sensitivity='volatile'):.0%}" > normal
    controller.update(sensitivity="cautious")
    assert control(window, "sensitivity=cautious").isChecked() and cell.text() < normal


def test_hotkeys_are_pressed_refused_or_cleared(window, controller):
    go_to(window, "hotkey_hide")
    press(window, Key.Key_H, Modifier.ControlModifier | Modifier.AltModifier)
    assert controller.settings.hotkey_hide == "Ctrl+Alt+H"
    press(window, Key.Key_W)
    assert "The game would lose W" in words(window)
    press(window, Key.Key_F10, Modifier.ControlModifier | Modifier.ShiftModifier)
    assert "already" in words(window) and controller.settings.hotkey_hide == "Ctrl+Alt+H"
    press(window, Key.Key_Backspace)
    assert controller.settings.hotkey_hide == ""


def test_an_unplugged_monitor_stays_chosen_and_the_position_resets(window, controller):
    controller.update(monitor="Old one", position=(0.5, 0.5))
    assert go_to(window, "monitor").currentText() == "Old one (not connected)"
    press(window, Key.Key_Home)
    go_to(window, "position")
    press(window, Key.Key_Return)
    assert controller.settings == Settings()


def test_the_language_changes_in_place(window):
    go_to(window, "language")
    press(window, Key.Key_End)
    assert window.windowTitle() == "Réglages de rlprob" and "Thème" in words(window)
    press(window, Key.Key_Up)
    assert "Theme" in words(window)


def test_the_stream_pages_address_is_copied_once_it_is_served(qtbot, window, controller, engine):
    with deaf_socket() as holder:
        port = holder.getsockname()[1]
    copy = go_to(window, "copy_address")
    assert not copy.isEnabled()
    engine.start()
    controller.update(stream=True, stream_port=port)
    assert "Not running" in words(window)
    engine.apply_settings(controller.settings)
    qtbot.waitUntil(copy.isEnabled)
    copy.click()
    assert QGuiApplication.clipboard().text() == f"http://127.0.0.1:{port}/?lang=en"


def test_the_files_fault_is_shown_as_plain_text(window, controller, home):
    write(home.settings, '{"<b>x</b>": 1}')
    controller.update(calm=True)
    assert '"<b>x</b>" is not a setting' in words(window)


def test_a_refused_autostart_is_named_and_stays_off(window, controller, monkeypatch):
    def refuse(on):
        raise RlprobError("No such luck.")

    monkeypatch.setattr("rlprob.ui.setup.choices.set_autostart", refuse)
    box = go_to(window, "start_with_system")
    press(window, Key.Key_Space)
    assert "No such luck." in words(window)
    assert not box.isChecked() and not controller.settings.start_with_system
