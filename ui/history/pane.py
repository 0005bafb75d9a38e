"""A part of the window whose content is worked out on another thread."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from rlprob.history.transfer import Progress
from rlprob.text import Text

from ..i18n import tr
from ..task import Task
from ..widgets import Part, ProgressBar, button, column, label, panel, row

T = TypeVar("T")

# Quicker work would only make the bar flash.
PROGRESS_DELAY_MS = 200
# The object name of the widget where the focus starts. A focus proxy would make Tab skip others.
FIRST = "first"


def stacked(*parts: Part) -> QWidget:
    """A page's cards and rows of cards, from the top down."""
    return panel(column(*parts, None, spacing=12))


def notice(title: str, text: str, *actions: QWidget) -> QWidget:
    """What stands in for content: what will appear and when, or what went wrong."""
    widget = QWidget()
    layout = QVBoxLayout(widget)
    layout.setSpacing(10)
    layout.addStretch(2)
    for words in (label(title, "lead"), label(text, "muted")):
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        words.setFixedWidth(480)
        layout.addLayout(row(None, words, None))
    layout.addLayout(row(None, *actions, None))
    layout.addStretch(3)
    return widget


def failure(error: Text, retry: Callable[[], object]) -> QWidget:
    return notice(tr("This cannot be shown"), tr(error), button(tr("Try again"), retry))


class Pane(QWidget):
    """A scrolling area that loads its content, and shows the old until the new is ready.

    Long work pauses while the pane is out of sight, so that it takes nothing from the game.
    """

    def __init__(self) -> None:
        super().__init__()
        self._task: Task | None = None
        self._paused: Callable[[], None] | None = None
        self.progress = ProgressBar(self)
        self.progress.setAccessibleName(tr("Progress"))
        self.progress.hide()
        self._delay = QTimer(self, singleShot=True, interval=PROGRESS_DELAY_MS)
        self._delay.timeout.connect(self._show_progress)
        self.area = QScrollArea(widgetResizable=True)
        self.setLayout(column(self.progress, self.area, grow=self.area))

    @property
    def loading(self) -> bool:
        return self._task is not None

    def load(self, work: Callable[[Progress], T], build: Callable[[T], QWidget]) -> None:
        self._cancel()
        self.progress.setRange(0, 0)
        self._delay.start()
        again = partial(self.load, work, build)
        self._task = Task(
            self,
            work,
            lambda outcome: self.present(build(outcome)),
            lambda error: self.present(failure(error, again)),
            self.progress.advance,
            lambda _: self._pause(again),
        )

    def hideEvent(self, event: QHideEvent) -> None:
        if self._task:
            self._task.stop()

    def showEvent(self, event: QShowEvent) -> None:
        if self._paused:
            self._paused()

    def _pause(self, resume: Callable[[], None]) -> None:
        self._paused = resume
        if self.isVisible() and not self.window().isMinimized():
            resume()

    def _cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._paused = None
        self._delay.stop()
        self.progress.hide()

    def present(self, content: QWidget) -> None:
        self._cancel()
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
        target = content.findChild(QWidget, FIRST) if content else None
        (target or self.area).setFocus(Qt.FocusReason.MouseFocusReason)

    def _fill(self, content: QWidget) -> None:
        self.area.setWidget(content)
        content.setAutoFillBackground(False)  # a pane may lie on a card

    def _show_progress(self) -> None:
        self.progress.show()
        if self.area.widget() is None:
            self._fill(notice(tr("Working it out…"), ""))
