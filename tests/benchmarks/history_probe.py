"""The history window's process, which also tells the app what it has painted.

It answers "painted" with the monotonic time of its first rows. Given the order "tour", it opens
every page and an older match, and answers "toured". Given "close", it closes as a player would.
"""

import time

from rlprob.ui.history import process  # isort: skip (first, as in the real process)
from PySide6.QtCore import QTimer

from rlprob.ui.history.match_table import MatchTable
from rlprob.ui.history.sidebar import PAGES


def _tour(window, answer):
    """Yields the milliseconds to wait after each step."""
    while not window.isVisible():
        yield 100
    for number in range(len(PAGES)):
        window.show_page(number)
        yield 1000
    window.show_match(f"{0:032X}")
    while not (window.match.view and window.match.view.shown):
        yield 200
    yield 2000
    answer(("toured",))


def _step(tour):
    if wait := next(tour, None):
        QTimer.singleShot(wait, lambda: _step(tour))


class Probed(process.Host):
    def __init__(self, qt, start, answer):
        paint, painted = MatchTable.paintEvent, []

        def note(table, event):
            paint(table, event)
            if table.model().rowCount() and not painted:
                painted.append(True)
                QTimer.singleShot(0, lambda: answer(("painted", time.monotonic())))

        MatchTable.paintEvent = note
        super().__init__(qt, start, answer)

    def _obey(self, order):
        if order == "tour":
            _step(_tour(self.window, self._answer))
        elif order == "close":
            self.window.close()
        else:
            super()._obey(order)


if __name__ == "__main__":
    process.Host = Probed
    process.main()
