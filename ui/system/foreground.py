"""The window in front, on Windows. These are plain calls: no process is opened."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import wintypes
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QPoint

_RUNNING_D3D_FULL_SCREEN = 3
_ANY_PROCESS = -1
_GAME_TITLE = "Rocket League ("  # and then "64-bit, DX11, Cooked)"


class Foreground(NamedTuple):
    exclusive: bool
    is_game: bool
    monitor_corner: QPoint | None


class _MonitorInfo(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("monitor", wintypes.RECT),
        ("work_area", wintypes.RECT),
        ("flags", wintypes.DWORD),
    )


def foreground_reader() -> Callable[[], Foreground] | None:
    """`None` on a system that cannot be asked."""
    if sys.platform == "win32":
        user32 = ctypes.WinDLL("user32")
        user32.GetForegroundWindow.restype = user32.MonitorFromWindow.restype = wintypes.HANDLE
        return partial(read_foreground, user32, ctypes.WinDLL("shell32"))
    return None


def share_the_foreground() -> None:
    """Pass on our right to take the focus, which Windows would deny another of our processes."""
    if sys.platform == "win32":
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)


def read_foreground(user32: Any, shell32: Any) -> Foreground:
    state, title = ctypes.c_int(), ctypes.create_unicode_buffer(64)
    info = _MonitorInfo(ctypes.sizeof(_MonitorInfo))
    shell32.SHQueryUserNotificationState(ctypes.pointer(state))
    window = wintypes.HWND(user32.GetForegroundWindow())
    user32.GetWindowTextW(window, title, len(title))
    monitor = wintypes.HMONITOR(user32.MonitorFromWindow(window, 0))
    located = user32.GetMonitorInfoW(monitor, ctypes.pointer(info))
    return Foreground(
        exclusive=state.value == _RUNNING_D3D_FULL_SCREEN,
        is_game=title.value.startswith(_GAME_TITLE),
        monitor_corner=QPoint(info.monitor.left, info.monitor.top) if located else None,
    )
