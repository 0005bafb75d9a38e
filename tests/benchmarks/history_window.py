"""How fast the history window opens and filters with 50,000 matches.

    python -m tests.benchmarks.history_window [FOLDER]

FOLDER keeps the history between runs. An opening lasts from the click in the app, through the
start of the window's process, until its first rows are painted. The other steps are timed inside
such a process. The baseline reads every row into a QTableWidget.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from rlprob.history.store import History
from rlprob.home import Home

MATCHES = 50_000
RUNS = 5


def fill(home):
    """Simulated matches with their full lobbies. The list never reads the play, so it is thin."""
    from tests.support.simulated import simulate_records

    models, draw, now = simulate_records(30, seed=1), random.Random(1), time.time()
    with History(home) as history, history.writing():
        for number in range(history.count(), MATCHES):
            model, started_at = draw.choice(models), now - 2000 * (MATCHES - number)
            players = tuple(
                replace(player, id=f"Steam|{number % 10 == 0:d}|0")
                if player.seat == model.info.local_seat
                else replace(
                    player, name=f"{player.name}{(n := draw.randrange(10**5))}", id=f"Epic|{n}|0"
                )
                for player in model.info.players
            )
            record = replace(
                model,
                info=replace(model.info, id=f"{number:032X}", players=players),
                lobby=replace(model.lobby, started_at=started_at),
                ended_at=started_at + 400,
                events=model.events[:1],
                samples=(),
                curve=model.curve[::40],
            )
            history.save(record)


def click_to_rows(qt, home):
    """This process stands for the app. The CPU time is the window's process's."""
    import psutil

    from rlprob.settings_file import SettingsFile
    from rlprob.ui.history import link
    from rlprob.ui.setup.controller import SettingsController
    from rlprob.ui.system.fullscreen import FullscreenGuard

    class Timed(link.HistoryLink):
        def _take(self, answer):
            if isinstance(answer, tuple):
                (window,) = psutil.Process().children()
                took.extend((answer[1] - clicked, sum(window.cpu_times()[:2])))
                qt.exit()
            super()._take(answer)

    took = []
    link.PROCESS = "tests.benchmarks.history_probe"
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])
    history = Timed(home, SettingsController(SettingsFile(home)), FullscreenGuard(real_game=False))
    history.failed.connect(qt.exit)
    clicked = time.monotonic()
    history.show()
    qt.exec()
    history.close()
    history.wait()
    return took


def measure(home):
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication, QTableWidget, QTableWidgetItem

    from rlprob.settings import Settings
    from rlprob.ui.task import Task
    from rlprob.ui.theme import apply_theme

    app = QApplication([])
    timings = {"open": click_to_rows(app, home)}
    apply_theme(app, "dark")

    def timed(name, act):
        quiet = 0
        while quiet < 10:  # a player's pause, so that no step pays for the one before
            app.processEvents()
            time.sleep(0.01)
            quiet = 0 if Task.any_running() else quiet + 1
        wall, cpu = time.perf_counter(), time.process_time()
        window, busy = act()
        while busy():
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        window.repaint()
        timings[name] = (time.perf_counter() - wall, time.process_time() - cpu)
        return window

    def open_window():
        from rlprob.ui.history.window import HistoryWindow

        window = HistoryWindow(home, Settings())
        window.show()
        return window, lambda: window.page.loading

    window = timed("of which the window itself", open_window)
    from rlprob.ui.history.sidebar import page_number

    page, filters = window.page, window.page.filters
    assert page.table.matches.total == MATCHES
    while filters.account.count() < 3:
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def change(control, value):
        (control.setText if isinstance(value, str) else control.setCurrentIndex)(value)
        return window, lambda: page.loading

    for name, control, value, neutral in (
        ("account", filters.account, 2, 0),
        ("mode", filters.mode, 2, 0),
        ("ranked", filters.ranked, 2, 0),
        ("result", filters.result, 1, 0),
        ("date", filters.period, 3, 0),
        ("common name", filters.player, "turbo", ""),
        ("absent name", filters.player, "nobody at all", ""),
    ):
        timed(f"filter: {name}", lambda control=control, value=value: change(control, value))
        timed("filter: cleared", lambda control=control, value=neutral: change(control, value))

    def open_match():
        window.show_match(page.table.matches.rows[0].match.id)
        return window, lambda: window.match.pane.loading

    def open_page(name):
        window.show_page(page_number(f"{name}_page"))
        return window, lambda: window.page.pane.loading

    def read_everything():
        table = QTableWidget(MATCHES, 4)
        with History(home) as history:
            for row, each in enumerate(history.summaries()):
                for column, value in enumerate(
                    (each.mode, each.outcome, each.score, each.prematch)
                ):
                    table.setItem(row, column, QTableWidgetItem(str(value)))
        table.show()
        return table, lambda: False

    for name in ("rank", "stats", "trends"):
        timed(f"{name}, all time", lambda name=name: open_page(name))
    timed("first match page", open_match)
    timed("baseline: read every row", read_everything)
    return timings


def main(folder):
    fill(Home(folder))
    command = [sys.executable, "-m", __spec__.name, "--measure", str(folder)]
    with tempfile.TemporaryDirectory() as bytecode:  # compiled by a first run, as an install is
        compiled = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        outputs = [subprocess.check_output(command, env=compiled) for _ in range(1 + RUNS)]
    runs = [json.loads(output) for output in outputs[1:]]
    print(f"{MATCHES:,} matches, median of {RUNS} runs. Targets: open 500 ms, filter 100 ms.")
    for name in runs[0]:
        wall, cpu = (1000 * statistics.median(run[name][kind] for run in runs) for kind in (0, 1))
        print(f"{name:26} {wall:6.0f} ms  ({cpu:.0f} ms of CPU)")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        print(json.dumps(measure(Home(Path(sys.argv[2])))))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(sys.argv[1] if sys.argv[1:] else scratch))
