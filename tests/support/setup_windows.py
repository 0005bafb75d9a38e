"""Reading and working a window as a player would."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget


def words(window):
    return "\n".join(label.text() for label in window.findChildren(QLabel) if label.isVisible())


def control(window, name):
    return window.findChild(QWidget, name)


def press(window, key, modifiers=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(window.focusWidget() or window, key, modifiers)


def tab_round(window):
    """The names of the controls that Tab reaches, in order."""
    names = []
    for _ in range(40):
        press(window, Qt.Key.Key_Tab)
        names.append(window.focusWidget().objectName().partition("=")[0])
    return list(dict.fromkeys(names))
