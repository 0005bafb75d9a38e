"""How soon the Report page answers over 500 real matches, before and after they are reviewed.

    python -m tests.benchmarks.first_report

It needs a display. The baseline reviews one match, as a page that waited would do 500 times.
"""

import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from rlprob.history.store import History
from rlprob.review.match_review import review_match
from rlprob.settings import Settings
from rlprob.ui.history.sidebar import page_number
from rlprob.ui.history.window import HistoryWindow
from rlprob.ui.theme import apply_theme
from tests.benchmarks.playback import settle
from tests.benchmarks.real_play import stocked_home
from tests.support.history_window import choose, words

MATCHES = 500


def click_to_report(qt, home):
    """Seconds until the page is painted, and what it says."""
    window = HistoryWindow(home, Settings())
    window.show()
    while window.page.loading:
        qt.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    clicked = time.perf_counter()
    window.show_page(page_number("report_page"))
    choose(window.page.last, f"Last {MATCHES} matches")
    while window.page.pane.loading:
        qt.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    window.repaint()
    took, said = time.perf_counter() - clicked, words(window.page)
    window.close()
    settle()  # a task may be writing to the folder that is about to be removed
    return took, said


def main():
    qt = QApplication([])
    apply_theme(qt, "dark")
    for reviewed, expected in ((False, "being reviewed"), (True, "Accuracy by phase")):
        with tempfile.TemporaryDirectory() as folder:
            home = stocked_home(Path(folder), MATCHES, reviewed)
            took, said = click_to_report(qt, home)
            assert expected in said, said
            print(f"{'all' if reviewed else 'none'} reviewed: {took:.2f} s")
            with History(home) as history:
                record = history.sound(f"{0:032X}")
    began = time.process_time()
    review_match(record)
    print(f"baseline, one review: {time.process_time() - began:.2f} s of CPU")


if __name__ == "__main__":
    main()
