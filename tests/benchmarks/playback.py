"""A frame of the playback beside a repaint of the whole window, and the GIFs of a match's goals.

python -m tests.benchmarks.playback [--pictures]

It needs a display. `--pictures` redraws the review's two pictures in docs/images instead.
"""

import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from rlprob.home import Home
from rlprob.settings import Settings
from rlprob.ui.history.playback.animation import goal_gif
from rlprob.ui.history.window import HistoryWindow
from rlprob.ui.task import Task
from rlprob.ui.theme import apply_theme
from tests.support.history_window import store
from tests.support.simulated import simulate_records

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SEED, UNTIL = 8, 1_790_000_000
FRAMES = 120


def settle():
    for _ in range(3):
        while Task.any_running():
            QApplication.processEvents()
            time.sleep(0.02)
        QApplication.processEvents()


def open_review(home):
    [record] = simulate_records(1, SEED, UNTIL, states_per_second=10)
    store(home, [record])
    window = HistoryWindow(home, Settings())
    window.resize(1280, 760)
    window.show()
    window.show_match(record.info.id)
    settle()
    return window


def goals_of(view):
    return [chapter for chapter in view.shown.chapters if chapter.story]


def measure(window):
    view = window.match.view
    goal = goals_of(view)[0]

    def milliseconds(*widgets):
        began = time.process_time()
        for n in range(FRAMES):
            view.deck.player.seek(goal.t - n / 60)
            for widget in widgets:
                widget.repaint()
        return 1000 * (time.process_time() - began) / FRAMES

    for size in ((1366, 705), (2560, 1400)):
        window.resize(*size)
        settle()
        frame = milliseconds(view.deck.stage, view.deck.scrubber, view.curve)
        print(f"{size}: a frame {frame:.1f} ms, the whole window {milliseconds(window):.1f} ms")
    for goal in goals_of(view):
        began = time.process_time()
        size = len(goal_gif(view.shown, goal, lambda *_: None))
        seconds = time.process_time() - began
        print(f"GIF of {goal.until - goal.since:.0f} s: {size / 1e6:.2f} MB, {seconds:.1f} CPU s")


def draw_pictures(window):
    """Of the goal for the player's side that the ball flew highest for."""
    view = window.match.view
    playback = view.shown.playback

    def height(goal):
        trail = playback.frame(goal.t).trail
        return all(flight.sure for flight in trail), max(f.points[:, 3].mean() for f in trail)

    goal = max((each for each in goals_of(view) if each.team == view.shown.team), key=height)
    view.play(goal, at_once=False)
    view.deck.player.seek(view.shown.clip(goal).end)
    settle()
    window.grab().save(str(IMAGES / "review.png"))
    (IMAGES / "goal.gif").write_bytes(goal_gif(view.shown, goal, lambda *_: None))


if __name__ == "__main__":
    app = QApplication([])
    apply_theme(app, "dark")
    with tempfile.TemporaryDirectory() as folder:
        window = open_review(Home(Path(folder)))
        (draw_pictures if "--pictures" in sys.argv else measure)(window)
