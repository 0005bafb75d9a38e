"""A part of the window whose content is worked out on another thread."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLayout, QProgressBar, QScrollArea, QVBoxLayout, QWidget

from rlprob.text import Text

from ..i18n import tr
from ..widgets import Progress, Task, button, label, row

T = TypeVar("T")

# Quicker work would only make the bar flash.
PROGRESS_DELAY_MS = 200


def column(*parts: QWidget | QLayout, stretch: bool = True) -> QWidget:
    """Cards and rows of cards, from the top down."""
    widget = QWidget()
    layout = QVBoxLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(12)
    for part in parts:
        if isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    if stretch:
        layout.addStretch(1)
    return widget


def notice(title: str, text: str, *actions: QWidget) -> QWidget:
    """What stands in for content: what will appear and when, or what went wrong."""
    widget = QWidget()
    layout = QVBoxLayout(widget)
    layout.setSpacing(10)
    layout.addStretch(2)
    for words in (label(title, "heading"), label(text, "muted")):
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        words.setFixedWidth(480)
        layout.addLayout(row(None, words, None))
    layout.addLayout(row(None, *actions, None))
    layout.addStretch(3)
    return widget


def failure(error: Text, retry: Callable[[], object]) -> QWidget:
    return notice(tr("This cannot be shown"), tr(error), button(tr("Try again"), retry))


class Pane(QWidget):
    """Keeps showing what it has, and its scroll position, until the new content is ready."""

    def __init__(self) -> None:
        super().__init__()
        self._task: Task | None = None
        self.progress = QProgressBar(self)
        self.progress.setAccessibleName(tr("Progress"))
        self.progress.hide()
        self._delay = QTimer(self, singleShot=True, interval=PROGRESS_DELAY_MS)
        self._delay.timeout.connect(self._show_progress)
        self.area = QScrollArea(widgetResizable=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.progress)
        layout.addWidget(self.area, 1)

    @property
    def loading(self) -> bool:
        return self._task is not None

    def load(self, work: Callable[[Progress], T], build: Callable[[T], QWidget]) -> None:
        self.cancel()
        self.progress.setRange(0, 0)
        self._delay.start()
        self._task = Task(
            self,
            work,
            lambda outcome: self.present(build(outcome)),
            lambda error: self.present(failure(error, lambda: self.load(work, build))),
            self._advance,
        )

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self._delay.stop()
        self.progress.hide()

    def present(self, content: QWidget) -> None:
        self.cancel()
        position = self.area.verticalScrollBar().value()
        focus = self.focusWidget()
        had_focus = focus is not None and focus.hasFocus()
        if old := self.area.takeWidget():
            old.deleteLater()
        self._fill(content)
        self.area.verticalScrollBar().setValue(position)
        if had_focus:
            self.take_focus()

    def take_focus(self) -> None:
        content = self.area.widget()
        target = content.focusProxy() if content else None
        (target or self.area).setFocus(Qt.FocusReason.MouseFocusReason)

    def _fill(self, content: QWidget) -> None:
        self.area.setWidget(content)
        content.setAutoFillBackground(False)  # a pane may lie on a card

    def _show_progress(self) -> None:
        self.progress.show()
        if self.area.widget() is None:
            self._fill(notice(tr("Working it out…"), ""))

    def _advance(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)
