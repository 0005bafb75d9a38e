"""Looking at a data folder from outside, so that only the app stores or mends anything."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from rlprob.career.digests import awaiting_review, known_digests
from rlprob.history.backup import import_backup
from rlprob.history.rescue import check_history
from rlprob.history.rolling import backup_is_due, rolling_backups
from rlprob.history.store import History
from rlprob.home import Home
from rlprob.learning.live_store import _load
from rlprob.learning.prematch_store import load_trained, model_report
from rlprob.match import events as ev
from tests.support.processes import until

# A state at the very edge of play, or just after another, can fall on either side.
_STATES_KEPT, _STATES_SLACK = 0.98, 2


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


def has(home, guid):
    time.sleep(0.05)
    with contextlib.suppress(sqlite3.Error):
        address = f"{home.database.as_uri()}?mode=ro"
        with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
            return database.execute("SELECT 1 FROM matches WHERE id = ?", [guid]).fetchone()
    return None


def litter(home, temp):
    return [path.name for path in (*home.root.rglob(".rlprob-*"), *temp.iterdir())]


@contextlib.contextmanager
def copy_of(home):
    """The history as the next start would find it. It raises if anything in it is damaged."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Home(shutil.copytree(home.root, Path(folder, "home")))
        with History(copy) as history:
            history.store_journal()
            check_history(history)
            yield history


def misstored(history, matches, *, in_full=True):
    """Matches that are lost, or with `in_full` that lack a goal, a hit or their states."""
    wrong = []
    for match in matches:
        record, sent = history.sound(match.id), match.in_play
        if record is None or record.result.winner != match.winner:
            wrong.append(f"{match.id} is lost")
            continue
        kinds = Counter(map(type, record.events))
        goals, hits, states = kinds[ev.Goal], kinds[ev.Touch], len(record.samples)
        whole = (goals, hits) == (sent["GoalScored"], sent["BallHit"])
        if in_full and not (whole and states + _STATES_SLACK >= _STATES_KEPT * sent["UpdateState"]):
            wrong.append(f"{match.id} has {goals} goals, {hits} hits, {states} states of {+sent}")
    return wrong


def half_written(history, backups_seen):
    """Digests, models and backups that are there but not whole. A broken backup raises."""
    home, account, ids = history.home, history.latest_account(), history.ids()
    reviewed = sorted(ids - set(awaiting_review(history)))
    wrong = [f"the digest of {key}" for key in reviewed - known_digests(history, reviewed).keys()]
    wrong += [f"the {mode} model" for mode in ev.MODES if load_trained(home, account, mode)[1]]
    if home.model("live", account).exists() and not _load(home, account):
        wrong.append("the live model")
    for path in rolling_backups(home):
        if (stamp := (path.stat().st_size, path.stat().st_mtime_ns)) not in backups_seen:
            backups_seen.add(stamp)
            if import_backup(history, path).added:
                wrong.append(f"{path.name} has matches that the history lacks")
    return wrong


def undone(home):
    """The background work that is still to do."""
    with History(home) as history:
        waiting = [f"the review of {key}" for key in awaiting_review(history)]
        # Not by `up_to_date`: details that are looked up later wait for the next match's training.
        for model in (model_report(history, history.latest_account(), mode) for mode in ev.MODES):
            if model.trained_on != model.matches + model.abandoned:
                waiting.append(f"the {model.mode} model")
        return waiting + ["the backup"] * backup_is_due(history)
