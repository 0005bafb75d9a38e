import threading
import time

from rlprob.ui.history.pane import Pane
from rlprob.ui.widgets import label
from tests.support.history_window import settle, words


def test_long_work_shows_its_progress_and_pauses_while_out_of_sight(qtbot):
    may_finish = threading.Event()

    def work(progress):
        while not may_finish.is_set():
            progress(3, 10)
            time.sleep(0.005)
        return "ready"

    pane = Pane()
    qtbot.addWidget(pane)
    pane.show()
    pane.load(work, label)
    qtbot.waitUntil(lambda: pane.progress.isVisible() and pane.progress.value() == 3)
    assert "Working it out" in words(pane)

    pane.hide()
    settle(qtbot)
    may_finish.set()
    pane.show()
    settle(qtbot)
    assert (words(pane), pane.progress.isVisible()) == ("ready", False)


def test_a_slow_answer_never_replaces_a_later_one(qtbot):
    overtaken = threading.Event()
    pane = Pane()
    qtbot.addWidget(pane)
    pane.show()
    pane.load(lambda _: overtaken.wait(30) and "old", label)
    pane.load(lambda _: "new", label)
    qtbot.waitUntil(lambda: words(pane) == "new")
    overtaken.set()
    settle(qtbot)
    assert words(pane) == "new"
