"""The history window's process. It obeys the app's orders, and ends when they do."""

import contextlib
import faulthandler
import logging
import logging.handlers
import pickle
import queue
import threading
from collections.abc import Callable
from typing import IO

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from rlprob.career.recent_reviews import Sealed, hold
from rlprob.child import private_pipes
from rlprob.settings import Settings

from ..i18n import set_language
from ..icon import app_icon
from ..system.desktop import start_qt, stopping_on_signals
from ..system.interpreter import favour_painting
from ..system.raising import bring_forward, move_right_of
from ..theme import apply_theme
from .orders import Changed, Done, Order, Raise, Ready, Refresh, Show, Start
from .window import HistoryWindow


class Host(QObject):
    """Holds the window. Any thread may emit `ordered`, and `ended` when no more will come."""

    ordered = Signal(object)
    ended = Signal()

    def __init__(self, qt: QApplication, start: Start, answer: Callable[[object], None]) -> None:
        super().__init__()
        self._qt, self._answer, self._shows = qt, answer, 0
        self._dress(start.settings)
        left = pickle.loads(start.left) if start.left else None
        self.window = HistoryWindow(start.home, start.settings, left)
        self.window.history_changed.connect(lambda: answer(Changed()))
        self.window.done.connect(self._report_done)
        self.ordered.connect(self._obey, Qt.ConnectionType.QueuedConnection)
        self.ended.connect(self._end, Qt.ConnectionType.QueuedConnection)
        answer(Ready())

    def _dress(self, settings: Settings) -> None:
        set_language(settings.language)
        apply_theme(self._qt, settings.theme)

    def _obey(self, order: Order) -> None:
        window = self.window
        match order:
            case Show():
                self._shows += 1
                if order.beside is not None:
                    move_right_of(window, order.beside)
                bring_forward(window)
                if order.last_match:
                    window.show_last_match()
            case Raise() if window.isVisible():
                bring_forward(window)
            case Refresh():
                window.refresh()
            case Settings():
                self._dress(order)
                window.apply_settings(order)
            case Sealed():
                hold(order)

    def _report_done(self) -> None:
        self._answer(Done(self._shows, pickle.dumps(self.window.left())))

    def _end(self) -> None:
        for window in self._qt.topLevelWidgets():
            window.hide()
        self._qt.exit(0)  # which cancels every task, and Python then waits for their threads


def _read(orders: IO[bytes], host: Host) -> None:
    try:
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            while True:
                host.ordered.emit(pickle.load(orders))
    finally:
        with contextlib.suppress(RuntimeError):  # a signal has ended it already
            host.ended.emit()


def _write(answers: "queue.SimpleQueue[object]", pipe: IO[bytes]) -> None:
    with contextlib.suppress(OSError):
        while True:
            pipe.write(pickle.dumps(answers.get()))
            pipe.flush()


def main() -> None:
    orders, pipe = private_pipes()
    faulthandler.enable(2)  # the app logs what was said there
    answers: queue.SimpleQueue[object] = queue.SimpleQueue()
    threading.Thread(target=_write, args=(answers, pipe), name="answers", daemon=True).start()
    # Only the app writes the log: Windows could not rotate a file that two hold open.
    logging.getLogger().addHandler(logging.handlers.QueueHandler(answers))
    qt = start_qt()
    qt.setQuitOnLastWindowClosed(False)
    qt.setWindowIcon(app_icon())
    favour_painting()
    host = Host(qt, pickle.load(orders), answers.put)
    threading.Thread(target=_read, args=(orders, host), name="orders", daemon=True).start()
    with stopping_on_signals(host.ended.emit):
        qt.exec()


if __name__ == "__main__":
    main()
