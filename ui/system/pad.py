"""The controller button that shows "Why" while it is held. Pads are only read, never grabbed."""

import ctypes
import os
import struct
import sys
from pathlib import Path
from typing import Any, Protocol

from PySide6.QtCore import QObject, QTimer, Signal

POLL_MS = 125
POLLS_TO_HOLD = 3  # a tap is the game's: quick chat, rear view
POLLS_BETWEEN_SCANS = 24  # asking after a pad that is not there is slow


class Pads(Protocol):
    def scan(self) -> None: ...

    def is_down(self, button: str) -> bool: ...

    def close(self) -> None: ...


class XInputPads:
    _MASKS = (("dpad_down", 0x02), ("back", 0x20), ("left_stick", 0x40), ("right_stick", 0x80))

    def __init__(self, xinput: Any) -> None:
        self._xinput = xinput
        self._state = ctypes.create_string_buffer(16)
        self._slots: list[int] = []

    def scan(self) -> None:
        self._slots = [slot for slot in range(4) if self._buttons(slot) is not None]

    def is_down(self, button: str) -> bool:
        mask = dict(self._MASKS)[button]
        return any((self._buttons(slot) or 0) & mask for slot in self._slots)

    def close(self) -> None:
        self._slots = []

    def _buttons(self, slot: int) -> int | None:
        if self._xinput.XInputGetState(slot, self._state):
            return None
        return int.from_bytes(self._state.raw[4:6], "little")


_BUTTON, _AXIS, _INITIAL = 0x01, 0x02, 0x80
_EVENT = struct.Struct("IhBB")
_GET_BUTTON_MAP, _GET_AXIS_MAP = 0x84006A34, 0x80406A32
_BUTTON_CODES = {0x13A: "back", 0x13D: "left_stick", 0x13E: "right_stick", 0x221: "dpad_down"}
_HAT_Y = 0x11
_XBOX_LAYOUT = {
    (_BUTTON, 6): "back",
    (_BUTTON, 9): "left_stick",
    (_BUTTON, 10): "right_stick",
    (_AXIS, 7): "dpad_down",
}


class JoystickPads:
    """Linux's joystick devices, which give every reader its own copy of the events."""

    def __init__(self, folder: Path = Path("/dev/input")) -> None:
        self._folder = folder
        self._open: dict[Path, tuple[int, dict[tuple[int, int], str], set[str]]] = {}

    def scan(self) -> None:
        if sys.platform == "win32":
            return
        for path in set(self._folder.glob("js*")) - set(self._open):
            try:
                device = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
            except OSError:
                continue
            self._open[path] = (device, _layout(device), set())

    def is_down(self, button: str) -> bool:
        for path, (device, layout, down) in list(self._open.items()):
            try:
                events = os.read(device, 512 * _EVENT.size)
            except BlockingIOError:
                continue
            except OSError:  # unplugged
                os.close(self._open.pop(path)[0])
                continue
            whole = len(events) - len(events) % _EVENT.size
            for _, value, kind, number in _EVENT.iter_unpack(events[:whole]):
                if name := layout.get((kind & ~_INITIAL, number)):
                    (down.add if value > 0 else down.discard)(name)
        return any(button in down for _, _, down in self._open.values())

    def close(self) -> None:
        while self._open:
            os.close(self._open.popitem()[1][0])


def _layout(device: int) -> dict[tuple[int, int], str]:
    """Ask the driver which button is which, since each make numbers them differently."""
    if sys.platform == "win32":
        return _XBOX_LAYOUT
    import fcntl

    try:
        buttons = memoryview(fcntl.ioctl(device, _GET_BUTTON_MAP, bytes(1024))).cast("H")
        axes = fcntl.ioctl(device, _GET_AXIS_MAP, bytes(64))
    except OSError:
        return _XBOX_LAYOUT
    layout = {
        (_BUTTON, number): _BUTTON_CODES[code]
        for number, code in enumerate(buttons)
        if code in _BUTTON_CODES
    }
    if _HAT_Y in axes:
        layout[_AXIS, axes.index(_HAT_Y)] = "dpad_down"
    return layout


def open_pads() -> Pads:
    if sys.platform == "win32":
        return XInputPads(ctypes.WinDLL("xinput9_1_0"))  # part of every Windows
    return JoystickPads()


class PadButton(QObject):
    held = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self._pads: Pads | None = None
        self._button = "none"
        self._polls = self._polls_down = 0
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self.poll)

    def watch(self, button: str) -> None:
        """Poll for a button. With "none", nothing is open and nothing is polled."""
        if button == self._button:
            return
        self._button, self._polls = button, 0
        self._timer.stop()
        self._count(down=False)
        if self._pads:
            self._pads.close()
        self._pads = None if button == "none" else open_pads()
        if self._pads:
            self._timer.start()

    def poll(self) -> None:
        if self._pads:
            if self._polls % POLLS_BETWEEN_SCANS == 0:
                self._pads.scan()
            self._polls += 1
            self._count(down=self._pads.is_down(self._button))

    def _count(self, *, down: bool) -> None:
        was_held = self._polls_down >= POLLS_TO_HOLD
        self._polls_down = self._polls_down + 1 if down else 0
        if was_held != (self._polls_down >= POLLS_TO_HOLD):
            self.held.emit(not was_held)
