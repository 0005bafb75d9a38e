"""The line that shows older matches being reviewed in the background."""

import time
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from rlprob.career.digests import count_awaiting_review

from ..i18n import tr
from ..task import Task
from ..widgets import ProgressBar, label, row
from .page import Context

CHECK_MS = 1000
# A page is built again ever less often, so that it can be read meanwhile.
_FIRST_GAP_SECONDS, _LONGEST_GAP_SECONDS = 2.0, 60.0


class CatchUpLine(QWidget):
    """Calls `fill_in` as reviews arrive. It takes no room, and does nothing, while none is awaited.

    Put it in a page's layout, and call `check` whenever the page reads the history.
    """

    def __init__(self, context: Context, fill_in: Callable[[], object]) -> None:
        super().__init__()
        self._context, self._fill_in = context, fill_in
        self._task: Task | None = None
        self._waiting = self._done = 0
        self._gap, self._filled_at, self._behind = _FIRST_GAP_SECONDS, 0.0, False
        self._timer = QTimer(self, singleShot=True, interval=CHECK_MS)
        self._timer.timeout.connect(self.check)
        self.words, self.bar = label("", "muted", wrap=False), ProgressBar()
        self.bar.setAccessibleName(tr("Progress"))
        self.bar.setMinimumWidth(40)
        layout = row(self.words, self.bar, spacing=12, grow=self.bar)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setToolTip(tr("Reviews wait while the ball is in play, so as not to cost you frames."))
        self.hide()

    def check(self) -> None:
        if self._task:
            self._task.cancel()
        count = self._context.job(lambda history, _: count_awaiting_review(history))
        # The page itself says what is wrong with a history that cannot be read.
        self._task = Task(self, count, self._take, lambda _: self._take(self._waiting))

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _take(self, waiting: int) -> None:
        arrived = max(self._waiting - waiting, 0)
        self._task, self._waiting = None, waiting
        self._done = self._done + arrived if waiting else 0
        self._behind |= arrived > 0
        self.words.setText(tr("Reviewing your matches: {count} to go", count=waiting))
        self.bar.advance(self._done, self._done + waiting)
        self.setVisible(waiting > 0)
        if self.isVisible() and not self.window().isMinimized():
            self._timer.start()
        if self._behind and (not waiting or time.monotonic() - self._filled_at >= self._gap):
            self._gap = min(2 * self._gap, _LONGEST_GAP_SECONDS) if waiting else _FIRST_GAP_SECONDS
            self._filled_at, self._behind = time.monotonic(), False
            self._fill_in()
