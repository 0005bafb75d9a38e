"""What the whole app costs a player: `python -m tests.benchmarks.app_footprint [--seconds N]`.

The real command runs under Xvfb, with a window manager and a compositor, against the stand-in
game at 10 states a second. pandas and PyMC are made unimportable, as in a player's install.
The baseline is an empty Qt window. Linux only; about thirteen minutes.
"""

import argparse
import contextlib
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import psutil
from msgspec.structs import replace

from rlprob.game.connection import CLOSED_AFTER_SECONDS
from rlprob.history.store import History
from rlprob.home import Home
from rlprob.settings_file import SettingsFile
from rlprob.simulator.game import StandInGame, frame
from rlprob.simulator.matches import simulate_match
from rlprob.simulator.tracker import StandInTracker
from tests.support.processes import RLPROB, free_port, until
from tests.support.simulated import simulate_records
from tests.support.xserver import running_xserver

HISTORIES = (500, 5000)
LAUNCHES = 5
IDLE_SECONDS = 30
MB = 1e6
PROBE = Path(__file__).with_name("app_probe.py")
PLAIN_INSTALL = "import sys\nsys.modules.update(pandas=None, pymc=None, nutpie=None)\n"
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


def cpu_seconds(process):
    """From the process's CPU clock, which is far finer than the ticks that psutil reads."""
    return time.clock_gettime((~process.pid << 3) | 2)


def percent_of_a_core(process, work):
    began, used = time.monotonic(), cpu_seconds(process)
    work()
    return 100 * (cpu_seconds(process) - used) / (time.monotonic() - began)


def home_with(folder, count, records):
    home = Home(folder / f"home-{count}")
    SettingsFile(home).update(first_run_done=True)
    with History(home) as history:
        for index in range(count):
            lap, place = divmod(index, len(records))
            record, earlier = records[place], lap * 10 * 86400
            history.save(
                replace(
                    record,
                    info=replace(record.info, id=f"{index:032X}"),
                    lobby=replace(record.lobby, started_at=record.lobby.started_at - earlier),
                    ended_at=record.ended_at - earlier,
                )
            )
    return home


class Bench:
    def __init__(self, server, folder):
        (folder / "sitecustomize.py").write_text(PLAIN_INSTALL)
        self._server = server
        self._environment = {
            "PYTHONPATH": str(folder),
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),  # an install is compiled once
            "PYTHONDONTWRITEBYTECODE": "",
            "OPENBLAS_NUM_THREADS": "1",  # as `main` sets it, but the probe imports numpy sooner
        }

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
                resident = psutil.Process(process.pid).memory_info().rss / MB
        return statistics.median(took[1:]), resident

    def follow(self, home, seconds):
        ports, sent_at = (free_port(), free_port()), []
        command = (sys.executable, PROBE, "--port", ports[0], "--web-port", ports[1])
        row = {"launch to overlay, s": self.launch(home, *command)[0]}
        with self.running(home, *command) as process:
            app = psutil.Process(process.pid)
            settle(app)
            time.sleep(CLOSED_AFTER_SECONDS)
            row["CPU, game closed, %"] = percent_of_a_core(app, lambda: time.sleep(IDLE_SECONDS))
            with StandInGame(*ports) as game:
                game.wait_for_client()
                sent = simulate_match(1, "3v3", states_per_second=10)
                paced = [message for message in sent if message[0] <= seconds]
                row["CPU, in a match, %"] = percent_of_a_core(
                    app, lambda: sent_at.extend(play(game, paced))
                )
                row["resident in a match, MB"] = app.memory_info().rss / MB
                game.play(sent[len(paced) :])
                settle(app)
                row["CPU, between matches, %"] = percent_of_a_core(
                    app, lambda: time.sleep(IDLE_SECONDS)
                )
                row["resident after it, MB"] = app.memory_info().rss / MB
        paints = [(float(at), int(cause)) for at, cause in map(bytes.split, process.stdout)]
        delays = [1000 * (at - sent_at[n]) for at, n in paints if 0 <= n < len(sent_at)]
        row["changes painted"] = len(delays)
        row["socket to paint, median ms"], row["socket to paint, p99 ms"] = np.percentile(
            delays, (50, 99)
        )
        return row

    def whole_tree(self, home):
        """A ranked match has just ended, so the trainer runs as the next lobby is looked up."""
        sent = simulate_match(3, "3v3", states_per_second=10)
        kickoff = next(t for t, event, _ in sent if event == "RoundStarted")
        opening = [message for message in sent if message[0] <= kickoff + 30]
        with StandInGame() as game, StandInTracker() as tracker:
            command = (*RLPROB, "--port", game.port, "--tracker-url", tracker.url)
            with self.running(home, *command) as process:
                game.wait_for_client()
                game.play(simulate_match(2, "3v3"))
                player = threading.Thread(target=play, args=(game, opening))
                player.start()
                peaks = tree_peaks(psutil.Process(process.pid), player.is_alive)
            return peaks | {"requests to the tracker": len(tracker.requests)}


def settle(app):
    """Wait out the status line, and any training."""
    time.sleep(10)
    until(lambda: not app.children(), 600)


def play(game, sent):
    frames, sent_at = [(t, frame(event, payload)) for t, event, payload in sent], []
    began = time.monotonic() - sent[0][0]
    for t, message in frames:
        time.sleep(max(0, began + t - time.monotonic()))
        sent_at.append(time.monotonic())
        game.send(message)
    return sent_at


def tree_peaks(app, going):
    """Memory is proportional (PSS), so that pages shared within the browser count once."""
    used, samples = {}, []
    while going():
        memory, tree = 0, [app, *app.children(recursive=True)]
        for process in tree:
            with contextlib.suppress(psutil.Error):
                used[process.pid] = sum(process.cpu_times()[:2])
                memory += process.memory_full_info().pss
        samples.append((time.monotonic(), sum(used.values()), memory / MB, len(tree)))
        time.sleep(0.25)
    at, cpu, memory, count = np.array(samples).T
    return {
        "peak CPU over a second, % of a core": 100 * max((cpu[4:] - cpu[:-4]) / (at[4:] - at[:-4])),
        "mean CPU, %": 100 * (cpu[-1] - cpu[0]) / (at[-1] - at[0]),
        "CPU in the last 10 s, %": 100 * (cpu[-1] - np.interp(at[-1] - 10, at, cpu)) / 10,
        "peak memory, MB": max(memory),
        "most processes": max(count),
    }


def table(title, *columns):
    print(f"\n{title}")
    for name in columns[0]:
        print(f"  {name:40}" + "".join(f"{column[name]:10.4g}" for column in columns), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=180, help="of each match, in real time")
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as name, running_xserver(Path(name), (1920, 1080)) as server:
        bench, records = Bench(server, Path(name)), simulate_records(50, seed=1)
        homes = [home_with(Path(name), count, records) for count in HISTORIES]
        launch, resident = bench.launch(homes[0], sys.executable, "-c", EMPTY_WINDOW)
        table("An empty Qt window", {"launch, s": launch, "resident, MB": resident})
        rows = [bench.follow(home, seconds) for home in homes]
        table(f"The app, with {HISTORIES[0]} and {HISTORIES[1]} matches stored", *rows)
        table("The process tree, from the lobby to 30 s after kickoff", bench.whole_tree(homes[0]))


if __name__ == "__main__":
    main()
