"""Hotkeys through RegisterHotKey."""

from collections.abc import Callable
from ctypes import wintypes
from typing import Any

from PySide6.QtCore import QByteArray, QKeyCombination, Qt
from PySide6.QtGui import QWindow

WM_HOTKEY = 0x0312
_NO_REPEAT = 0x4000

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_MODIFIERS = {
    _Modifier.AltModifier: 1,
    _Modifier.ControlModifier: 2,
    _Modifier.ShiftModifier: 4,
    _Modifier.MetaModifier: 8,
}
_NAMED: dict[int, int] = {
    _Key.Key_Backspace: 0x08,
    _Key.Key_Tab: 0x09,
    _Key.Key_Return: 0x0D,
    _Key.Key_Pause: 0x13,
    _Key.Key_PageUp: 0x21,
    _Key.Key_PageDown: 0x22,
    _Key.Key_End: 0x23,
    _Key.Key_Home: 0x24,
    _Key.Key_Left: 0x25,
    _Key.Key_Up: 0x26,
    _Key.Key_Right: 0x27,
    _Key.Key_Down: 0x28,
    _Key.Key_Print: 0x2C,
    _Key.Key_Insert: 0x2D,
    _Key.Key_Delete: 0x2E,
    _Key.Key_ScrollLock: 0x91,
    **{_Key.Key_F1 + number: 0x70 + number for number in range(24)},
}
_KEYPAD = {ord(key): 0x60 + place for place, key in enumerate("0123456789*+,-./")}


class WindowsHotkeys(QWindow):
    """Hears hotkeys in a hidden window: a filter on the whole app would run for every message."""

    def __init__(self, pressed: Callable[[str], None], user32: Any) -> None:
        self._names: list[str] = []
        super().__init__()
        self._pressed = pressed
        self._user32 = user32
        self._handle = wintypes.HWND(self.winId())

    def hold(self, name: str, keys: QKeyCombination) -> bool:
        held = keys.keyboardModifiers()
        modifiers = sum(flag for modifier, flag in _MODIFIERS.items() if held & modifier)
        code = self._virtual_key(keys)
        number = len(self._names)
        if not self._user32.RegisterHotKey(self._handle, number, modifiers | _NO_REPEAT, code):
            return False
        self._names.append(name)
        return True

    def close(self) -> None:  # type: ignore[override]
        for number in range(len(self._names)):
            self._user32.UnregisterHotKey(self._handle, number)
        self._names = []
        self.destroy()

    def _virtual_key(self, keys: QKeyCombination) -> int:
        key = int(keys.key())
        if keys.keyboardModifiers() & _Modifier.KeypadModifier and key in _KEYPAD:
            return _KEYPAD[key]
        if key in _NAMED:
            return _NAMED[key]
        if key > 0xFFFF:
            raise KeyError(key)
        if chr(key).isascii() and chr(key).isalnum():
            return key
        # Where other characters are depends on the keyboard's layout.
        code: int = self._user32.VkKeyScanW(ord(chr(key).lower()[0])) & 0xFF
        if code == 0xFF:
            raise KeyError(key)
        return code

    def nativeEvent(
        self, kind: QByteArray | bytes | bytearray | memoryview, address: int
    ) -> tuple[bool, int]:
        message = wintypes.MSG.from_address(int(address))
        ours = message.message == WM_HOTKEY and message.wParam < len(self._names)
        if ours:
            self._pressed(self._names[message.wParam])
        return ours, 0
