"""Putting an ordinary window before the player."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QWidget

_CLEARANCE = 16


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


def move_right_of(window: QWidget, edge: int) -> None:
    room = window.screen().availableGeometry().adjusted(0, 40, -_CLEARANCE, -_CLEARANCE)
    room.setLeft(edge + _CLEARANCE)
    box = QRect(room.topLeft(), window.size().boundedTo(room.size()))
    box.moveCenter(room.center())
    window.setGeometry(box)
