"""The app's end of the history window, which has a process of its own for as long as it is open.

Code cannot be unloaded. In the app, one look at the history would cost 20 MB in every later match.
"""

import logging

from PySide6.QtCore import QObject, Signal

from rlprob.career.recent_reviews import Sealed, held
from rlprob.home import Home

from ..child_link import ChildLink
from ..setup.controller import SettingsController
from ..system.foreground import share_the_foreground
from ..system.fullscreen import FullscreenGuard
from .orders import PROCESS, Changed, Done, Order, Raise, Ready, Refresh, Show, Start

_log = logging.getLogger(__name__)


class HistoryLink(QObject):
    history_changed = Signal()
    failed = Signal()

    def __init__(self, home: Home, controller: SettingsController, guard: FullscreenGuard) -> None:
        super().__init__()
        self._home, self._controller, self._guard = home, controller, guard
        self._link: ChildLink | None = None
        self._leaving: ChildLink | None = None
        self._left: bytes | None = None
        self._wanted: Show | None = None
        self._review: Sealed | None = None
        self._ready, self._shows = False, 0
        controller.changed.connect(self._send)

    @property
    def running(self) -> bool:
        return self._link is not None

    def show(self, *, last_match: bool = False, beside: int | None = None) -> None:
        """Call it only when the guard is clear."""
        share_the_foreground()  # now, while the player's click or key still gives us the right
        if self._link is None:
            self._link = ChildLink((PROCESS,), self._take, self._lose, window=True)
            self._ready, self._shows, self._review = False, 0, None
            self._send(Start(self._home, self._controller.settings, self._left))
            self._left = None  # or a page that crashes would be opened every time
        self._wanted = Show(last_match or bool(self._wanted and self._wanted.last_match), beside)
        self._show_if_ready()

    def come_forward(self) -> None:
        if self._link:
            share_the_foreground()
            self._send(Raise())

    def refresh(self) -> None:
        self._send_review()
        self._send(Refresh())

    def close(self) -> None:
        """Close the window, and stop its work at the next safe point."""
        if self._link:
            self._link.close()
            self._leaving = self._link
        self._link = self._wanted = None

    def wait(self) -> None:
        """Until a closed window's process has let go of the history."""
        if self._leaving:
            self._leaving.wait()

    def _send(self, order: Order) -> None:
        if self._link:
            self._link.send(order)

    def _send_review(self) -> None:
        if (review := held()) and review is not self._review:
            self._review = review
            self._send(review)

    def _show_if_ready(self) -> None:
        if self._ready and self._wanted:
            self._send_review()
            self._send(self._wanted)
            self._wanted, self._shows = None, self._shows + 1

    def _take(self, answer: object) -> None:
        match answer:
            case Ready():
                self._ready = True
                # The player may have gone back to the game while the process started.
                self._guard.when_clear(self._show_if_ready, clicked=True)
            case Changed():
                self.history_changed.emit()
            case Done() if answer.shows == self._shows:  # or it is being opened again
                self._left = answer.left
                self.close()
            case logging.LogRecord():
                logging.getLogger(answer.name).handle(answer)

    def _lose(self) -> None:
        code = self._link.exit_code if self._link else None
        self.close()
        if code != 0:  # it ends in good order at a log-off
            _log.error("The history window stopped with code %s. The overlay carries on.", code)
            self.failed.emit()
