"""Hotkeys through XGrabKey, on a connection of their own."""

import ctypes
from collections.abc import Callable
from ctypes import c_int, c_uint, c_ulong, c_void_p

from PySide6.QtCore import QKeyCombination, QSocketNotifier, Qt, QTimer
from PySide6.QtGui import QKeySequence

_KEY_PRESS, _KEY_RELEASE = 2, 3
_ASYNCHRONOUS = 1
_Modifier = Qt.KeyboardModifier
_MODIFIERS = {
    _Modifier.ShiftModifier: 1,
    _Modifier.ControlModifier: 4,
    _Modifier.AltModifier: 8,
    _Modifier.MetaModifier: 64,
}
# X counts Caps Lock and Num Lock as modifiers, so each state of them needs its own grab.
_LOCKS = (0, 2, 16, 18)
_X_NAMES = {
    "Backspace": "BackSpace",
    "Del": "Delete",
    "Ins": "Insert",
    "PgDown": "Next",
    "PgUp": "Prior",
    "ScrollLock": "Scroll_Lock",
}
_KEYPAD_KEYSYMS = 0xFF80
_ErrorHandler = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)


class _KeyEvent(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("windows_and_time", c_ulong * 4),
        ("pointer", c_int * 4),
        ("state", c_uint),
        ("keycode", c_uint),
        ("room_for_any_event", c_ulong * 24),
    )


class X11Hotkeys:
    def __init__(self, pressed: Callable[[str], None]) -> None:
        self._pressed = pressed
        self._x = x = ctypes.CDLL("libX11.so.6")
        x.XOpenDisplay.restype = x.XSetErrorHandler.restype = c_void_p
        x.XDefaultRootWindow.restype = x.XStringToKeysym.restype = c_ulong
        x.XKeysymToKeycode.restype = ctypes.c_ubyte
        self._display = c_void_p(x.XOpenDisplay(None))
        if not self._display:
            raise OSError("the X server refused a connection")
        self._root = c_ulong(x.XDefaultRootWindow(self._display))
        x.XkbSetDetectableAutoRepeat(self._display, True, None)
        self._names: dict[tuple[int, int], str] = {}
        self._down: int | None = None
        connection = x.XConnectionNumber(self._display)
        self._notifier = QSocketNotifier(connection, QSocketNotifier.Type.Read)
        self._notifier.activated.connect(self._read)

    def hold(self, name: str, keys: QKeyCombination) -> bool:
        x, display, held = self._x, self._display, keys.keyboardModifiers()
        modifiers = sum(flag for modifier, flag in _MODIFIERS.items() if held & modifier)
        code = x.XKeysymToKeycode(display, c_ulong(self._keysym(keys)))
        if not code:
            raise KeyError(keys.key())
        refusals: list[int] = []

        def refuse(_display: int, error: int) -> int:
            refusals.append(error)
            return 0

        # Xlib's own handler would end the process over a key that is taken.
        handler = _ErrorHandler(refuse)
        usual = c_void_p(x.XSetErrorHandler(handler))
        for locks in _LOCKS:
            mask = modifiers | locks
            x.XGrabKey(display, code, mask, self._root, False, _ASYNCHRONOUS, _ASYNCHRONOUS)
        x.XSync(display, False)
        x.XSetErrorHandler(usual)
        self._names[code, modifiers] = name
        # XSync may have taken events off the socket, which the notifier would never see.
        QTimer.singleShot(0, self._notifier, self._read)
        return not refusals

    def close(self) -> None:
        self._notifier.setEnabled(False)
        self._x.XCloseDisplay(self._display)
        self._display = c_void_p()

    def _keysym(self, keys: QKeyCombination) -> int:
        key = int(keys.key())
        if key < 0x80 and keys.keyboardModifiers() & _Modifier.KeypadModifier:
            return _KEYPAD_KEYSYMS + key
        if key <= 0xFF:
            return ord(chr(key).lower())
        name = QKeySequence(key).toString()
        keysym: int = self._x.XStringToKeysym(_X_NAMES.get(name, name).encode())
        if not keysym:
            raise KeyError(key)
        return keysym

    def _read(self) -> None:
        event = _KeyEvent()
        while self._display and self._x.XPending(self._display):
            self._x.XNextEvent(self._display, ctypes.byref(event))
            if event.type == _KEY_RELEASE and event.keycode == self._down:
                self._down = None
            elif event.type == _KEY_PRESS and event.keycode != self._down:
                modifiers = event.state & sum(_MODIFIERS.values())
                if name := self._names.get((event.keycode, modifiers)):
                    self._down = event.keycode
                    self._pressed(name)
