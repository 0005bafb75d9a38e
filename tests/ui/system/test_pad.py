import os
import struct
import sys

import pytest
from PySide6.QtCore import QTimer

from rlprob.ui.system.pad import JoystickPads, PadButton, XInputPads

BUTTON, AXIS, INITIAL = 1, 2, 0x80


class XInput:
    """One pad, in the third slot."""

    def __init__(self):
        self.buttons, self.asked = 0, []

    def XInputGetState(self, slot, state):
        self.asked.append(slot)
        state.raw = struct.pack("<IH10x", 1, self.buttons)
        return 0 if slot == 2 else 1167


def polled(pad, times):
    for _ in range(times):
        pad.poll()


@pytest.fixture
def xinput(monkeypatch):
    made = XInput()
    monkeypatch.setattr("rlprob.ui.system.pad.open_pads", lambda: XInputPads(made))
    return made


@pytest.fixture
def held():
    return []


@pytest.mark.parametrize(
    ("button", "mask"),
    [("dpad_down", 0x02), ("back", 0x20), ("left_stick", 0x40), ("right_stick", 0x80)],
)
def test_a_hold_counts_and_neither_a_tap_nor_another_button_does(qapp, xinput, held, button, mask):
    pad = PadButton()
    pad.held.connect(held.append)
    pad.watch(button)
    for xinput.buttons, polls in ((mask, 2), (0xFFFF ^ mask, 5)):
        polled(pad, polls)
    assert held == []
    for xinput.buttons, polls in ((mask, 6), (0, 1)):
        polled(pad, polls)
    assert held == [True, False]
    assert xinput.asked.count(0) == 1


def test_nothing_is_polled_unless_watched_and_a_hold_ends_with_the_match(qtbot, xinput, held):
    xinput.buttons = 0x20
    pad = PadButton()
    pad.held.connect(held.append)
    assert not pad.findChild(QTimer).isActive()
    pad.watch("back")
    qtbot.waitUntil(lambda: held == [True])
    pad.watch("none")
    assert held == [True, False]
    assert not pad.findChild(QTimer).isActive()


@pytest.fixture
def joystick(tmp_path):
    if sys.platform == "win32":
        pytest.skip("Linux's joystick devices")
    os.mkfifo(tmp_path / "js0")
    (tmp_path / "js1").mkdir()  # opens, and then fails as an unplugged pad does
    (tmp_path / "js2").symlink_to("missing")
    pads = JoystickPads(tmp_path)
    pads.scan()
    with (tmp_path / "js0").open("wb", buffering=0) as device:
        yield pads, lambda *event: device.write(struct.pack("IhBB", 0, *event))
    pads.close()


def test_a_linux_pad_is_read_through_its_events(joystick):
    pads, send = joystick
    assert not pads.is_down("back")
    send(1, BUTTON | INITIAL, 6)
    assert pads.is_down("back")
    assert pads.is_down("back")
    send(0, BUTTON, 6)
    send(1, BUTTON, 0)
    assert not pads.is_down("back")
    send(-32767, AXIS, 7)
    assert not pads.is_down("dpad_down")
    send(32767, AXIS, 7)
    assert pads.is_down("dpad_down")
