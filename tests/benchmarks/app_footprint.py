"""What the whole app costs a player: `python -m tests.benchmarks.app_footprint [PART]`.

The real command runs under Xvfb, with a window manager and a compositor, against the stand-in
game, which sends a real 3v3 at 10 states a second. pandas and PyMC are made unimportable, as in a
player's install. `idle` measures the launch and the waits instead, beside an empty Qt window, and
`tree` and `rush` every process while a lobby is looked up. Linux only. The match takes 7 minutes.
"""

import argparse
import contextlib
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from itertools import takewhile
from pathlib import Path

import numpy as np
import psutil

from rlprob.game.connection import CLOSED_AFTER_SECONDS
from rlprob.simulator.game import StandInGame
from rlprob.simulator.matches import simulate_match
from rlprob.simulator.tracker import StandInTracker
from tests.benchmarks.real_play import (
    EARLIER_MATCH,
    cpu_seconds,
    framed,
    play,
    real_match,
    stocked_home,
)
from tests.support.processes import RLPROB, free_port
from tests.support.xserver import running_xserver

STORED = 30  # with 40, it would spend its time waiting for the live model to be trained
RATE = 10
NEXT_MATCH_SECONDS = 10
LAUNCHES = 5
IDLE_SECONDS = 30
REVIEWING_SECONDS = 5
TREE_SECONDS = 75  # after the kickoff
MB = 1e6
PROBE = Path(__file__).with_name("app_probe.py")
PLAIN_INSTALL = "import sys\nsys.modules.update(pandas=None, pymc=None, nutpie=None)\n"
# An install is compiled once. Compiling in the measured run would leave 8 MB behind.
COMPILE = """
import importlib, pkgutil
for name in ("cli", "career", "engine", "history", "review", "stream", "ui"):
    package = importlib.import_module(f"rlprob.{name}")
    for module in pkgutil.walk_packages(package.__path__, f"rlprob.{name}."):
        importlib.import_module(module.name)
"""
EMPTY_WINDOW = """
import time
from PySide6.QtWidgets import QApplication, QWidget
class Empty(QWidget):
    def paintEvent(self, event):
        print(time.monotonic(), -1, flush=True)
app, window = QApplication([]), Empty()
window.show()
app.exec()
"""


def percent_of_a_core(process, work):
    began, used = time.monotonic(), cpu_seconds(process)
    work()
    return 100 * (cpu_seconds(process) - used) / (time.monotonic() - began)


def resident(process):
    return psutil.Process(process.pid).memory_info().rss / MB


class Bench:
    def __init__(self, server, folder):
        (folder / "sitecustomize.py").write_text(PLAIN_INSTALL)
        self._server = server
        self._environment = {
            "PYTHONPATH": os.pathsep.join(map(str, (folder, PROBE.parents[2]))),
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
        }
        server.start(
            sys.executable, "-c", COMPILE, environment=self._environment, stderr=None
        ).wait()

    @contextlib.contextmanager
    def running(self, home, *command):
        environment = self._environment | {"RLPROB_HOME": str(home.root)}
        process = self._server.start(
            *command, environment=environment, stdout=subprocess.PIPE, stderr=None
        )
        try:
            yield process
        finally:
            process.terminate()
            process.wait()

    def launch(self, home, *command):
        """The median seconds to the first paint, and the resident memory a second later."""
        took = []
        for _ in range(1 + LAUNCHES):
            began = time.monotonic()
            with self.running(home, *command) as process:
                took.append(float(process.stdout.readline().split()[0]) - began)
                time.sleep(1)
                memory = resident(process)
        return statistics.median(took[1:]), memory

    def match(self, home):
        """A whole match at the game's own pace. CPU and memory are taken up to its whistle."""
        frames = framed(real_match(), RATE)
        whistle = next(n for n, (_, message) in enumerate(frames) if b"MatchEnded" in message)
        following = framed(real_match(EARLIER_MATCH), RATE)
        row, sent_at = {}, []
        with (
            StandInGame() as game,
            self.running(home, sys.executable, PROBE, "--port", game.port) as app,
        ):
            game.wait_for_client()
            settle(app)
            row["CPU in a match, %"] = percent_of_a_core(
                app, lambda: sent_at.extend(play(game, frames[:whistle]))
            )
            row["Resident memory in a match, MB"] = resident(app)
            shared = psutil.Process(app.pid).memory_info().shared / MB
            row["Of which libraries' code and other shared pages, MB"] = shared
            sent_at += play(game, frames[whistle:])
            settle(app)
            row["After its review, MB"] = resident(app)
            app.send_signal(signal.SIGUSR1)
            paints = list(takewhile(lambda line: line != b"toured\n", app.stdout))
            row["With every page of the history and a review opened, MB"] = resident(app)
            (window,) = psutil.Process(app.pid).children()
            row["The history's own process then, MB"] = resident(window)
            row["Of which not shared with the app, MB"] = window.memory_full_info().uss / MB
            app.send_signal(signal.SIGUSR2)
            play(game, [each for each in following if each[0] <= NEXT_MATCH_SECONDS])
            row["In the next match, with the history closed, MB"] = resident(app)
            left = {window, *psutil.Process(app.pid).children(recursive=True)}
            row["Other processes left by then"] = sum(each.is_running() for each in left)
        causes = [(float(at), int(cause)) for at, cause in map(bytes.split, paints)]
        delays = np.array([1000 * (at - sent_at[n]) for at, n in causes if n >= 0])
        return row | {
            "Changes painted": len(delays),
            "Socket to painted overlay, median, ms": np.median(delays),
            "The same, 95th percentile, ms": np.percentile(delays, 95),
            "The same, worst, ms": delays.max(),
        }

    def idle(self, home):
        ports, row = (free_port(), free_port()), {}
        command = (sys.executable, PROBE, "--port", ports[0], "--web-port", ports[1])
        empty = self.launch(home, sys.executable, "-c", EMPTY_WINDOW)
        row["An empty Qt window's launch, s"], row["Its resident memory, MB"] = empty
        row["Launch to tray and overlay, s"] = self.launch(home, *command)[0]
        with self.running(home, *command) as app:
            settle(app)
            time.sleep(CLOSED_AFTER_SECONDS)
            wait = partial(time.sleep, IDLE_SECONDS)
            row["CPU with the game closed, %"] = percent_of_a_core(app, wait)
            with StandInGame(*ports) as game:
                game.wait_for_client()
                game.play(real_match())
                settle(app)
                row["CPU between matches, %"] = percent_of_a_core(app, wait)
        return row

    def rush(self, home):
        """The lobby comes at the very whistle of a match sent all at once, as no game sends it."""
        return self.tree(home, lambda game: game.play(simulate_match(2, "3v3")))

    def tree(self, home, before=lambda game: time.sleep(REVIEWING_SECONDS)):
        """Older matches are being reviewed as a lobby appears, for which the browser must start."""
        sent = real_match()
        kickoff = next(t for t, event, _ in sent if event == "RoundStarted")
        opening = [each for each in framed(sent, RATE) if each[0] <= kickoff + TREE_SECONDS]
        with StandInGame() as game, StandInTracker() as tracker:
            command = (*RLPROB, "--port", game.port, "--tracker-url", tracker.url)
            with self.running(home, *command) as process:
                game.wait_for_client()
                before(game)
                player = threading.Thread(target=play, args=(game, opening))
                player.start()
                peaks = tree_peaks(psutil.Process(process.pid), player.is_alive, kickoff)
            return peaks | {"requests to the tracker": len(tracker.requests)}


def settle(app):
    """Wait out the status line, and any review or training."""
    time.sleep(8)
    while psutil.Process(app.pid).children():
        time.sleep(1)


def tree_peaks(app, going, kickoff):
    """Memory is proportional (PSS), so that pages shared within the browser count once."""
    used, samples, browser_at = {}, [], np.nan
    while going():
        memory, tree = 0, [app, *app.children(recursive=True)]
        for process in tree:
            with contextlib.suppress(psutil.Error):
                used[process.pid] = sum(process.cpu_times()[:2])
                memory += process.memory_full_info().pss
                if "chrom" in process.name():
                    browser_at = time.monotonic()
        samples.append((time.monotonic(), sum(used.values()), memory / MB, len(tree)))
        time.sleep(0.25)
    at, cpu, memory, count = np.array(samples).T
    return {
        "peak CPU over a second, % of a core": 100 * max((cpu[4:] - cpu[:-4]) / (at[4:] - at[:-4])),
        "mean CPU, %": 100 * (cpu[-1] - cpu[0]) / (at[-1] - at[0]),
        "CPU in the last 10 s, %": 100 * (cpu[-1] - np.interp(at[-1] - 10, at, cpu)) / 10,
        "peak memory, MB": max(memory),
        "most processes": max(count),
        "the browser last seen, s after kickoff": browser_at - at[0] - kickoff,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ("match", "idle", "tree", "rush")
    parser.add_argument("part", nargs="?", choices=parts, default="match")
    part = parser.parse_args().part
    with tempfile.TemporaryDirectory() as name, running_xserver(Path(name), (1920, 1080)) as server:
        home = stocked_home(Path(name), STORED, reviewed=part in ("match", "idle"))
        row = getattr(Bench(server, Path(name)), part)(home)
    print("| Measure | Result |\n|---|---|")
    for measure, result in row.items():
        print(f"| {measure} | {result:.4g} |")


if __name__ == "__main__":
    main()
