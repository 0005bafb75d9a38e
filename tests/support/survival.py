"""The soak and the kills, which CI runs briefly and tests/benchmarks/survival.py at length."""

import contextlib
import os
import random
import sqlite3
import subprocess
import threading
import time
from dataclasses import dataclass

import psutil

from rlprob.history.store import History
from rlprob.match.events import MODES
from rlprob.settings_file import SettingsFile
from rlprob.simulator.game import StandInGame
from rlprob.simulator.matches import simulate_match
from rlprob.simulator.tracker import FAULTS, StandInTracker
from tests.support.processes import RLPROB, of_type, until, watching

PASSING_FAULTS = ("not_found", "private", "rate_limit", "site_fault", "empty", "dropped")


@dataclass
class Soak:
    played: dict
    stored: list
    resident_mb: list
    leftovers: list
    lookups: int
    exit_code: int


def outcome(sent):
    ending = next(data for _, event, data in sent if event == "MatchEnded")
    return ending["MatchGuid"], ending["WinnerTeamNum"]


def stored_outcomes(home):
    with History(home) as history:
        return [(summary.id, summary.winner) for summary in history.summaries()]


def leftovers(home, seconds=15):
    """Processes that still have this home in their environment, given a moment to go."""

    def find():
        return [
            process.info["cmdline"]
            for process in psutil.process_iter(["environ", "cmdline", "status"])
            if (process.info["environ"] or {}).get("RLPROB_HOME") == str(home.root)
            and process.pid != os.getpid()
            and process.info["status"] != psutil.STATUS_ZOMBIE
        ]

    with contextlib.suppress(AssertionError):
        until(lambda: not find(), seconds)
    return find()


def soak(home, matches, seed=0):
    """The real app, windows and browser included, with drops and failing look-ups."""
    rng, played, resident = random.Random(seed), {}, []
    SettingsFile(home).update(first_run_done=True)
    environment = os.environ | {"RLPROB_HOME": str(home.root), "QT_QPA_PLATFORM": "offscreen"}
    with StandInGame() as game, StandInTracker() as tracker:
        command = [*RLPROB, "--port", str(game.port), "--tracker-url", tracker.url]
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as app:
            try:
                assert game.wait_for_client(60)
                for number in range(matches):
                    if number % 5 == 1:
                        tracker.script(FAULTS[rng.choice(PASSING_FAULTS)], times=1)
                    sent = simulate_match(seed * 10_000 + number, MODES[number % 3])
                    guid, played[guid] = outcome(sent)
                    game.play(sent[:2])
                    if not number:
                        until(lambda: tracker.requests)
                    game.play(sent[2:], drop_after=lambda _: rng.random() < 0.002)
                    until(lambda guid=guid: has(home, guid))
                    resident.append(psutil.Process(app.pid).memory_info().rss / 1e6)
            finally:
                app.terminate()
            exit_code = app.wait(60)
    stored = stored_outcomes(home)
    return Soak(played, stored, resident, leftovers(home), len(tracker.requests), exit_code)


def has(home, guid):
    """Reads the database as an outsider, so that only the app stores anything."""
    time.sleep(0.05)
    with contextlib.suppress(sqlite3.Error):
        address = f"{home.database.as_uri()}?mode=ro"
        with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
            return database.execute("SELECT 1 FROM matches WHERE id = ?", [guid]).fetchone()
    return None


def kill_at_random(home, times, seed=0):
    """Returns the results that were announced, and those of them that were lost."""
    rng, announced = random.Random(seed), {}
    environment = os.environ | {"RLPROB_HOME": str(home.root)}
    for number in range(times):
        matches = [simulate_match(seed * 10_000 + 3 * number + n) for n in range(3)]
        with StandInGame() as game, watching("--port", game.port, env=environment) as watcher:
            assert game.wait_for_client(60)
            sent = [message for match in matches for message in match]
            # A third of the kills fall anywhere in play, a third in saving, a third in training.
            if number % 3:
                sent = matches[0]
            threading.Thread(target=game.play, args=(sent,), daemon=True).start()
            if number % 3:
                watcher.next("result")
            time.sleep(rng.uniform(0, (1.5, 0.1, 2.0)[number % 3]))
        announced |= {line["match"]: line["winner"] for line in of_type(watcher.seen, "result")}
    with History(home) as history:
        history.store_journal()
        whole = {record.info.id: record.result.winner for record in history.records()}
    with contextlib.closing(sqlite3.connect(home.database)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return announced, announced.items() - whole.items()
