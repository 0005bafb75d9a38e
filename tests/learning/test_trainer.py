import ctypes
import sqlite3
import sys
import time

import psutil
import pytest

from rlprob.career.digests import awaiting_review, known_digests
from rlprob.history.rolling import rolling_backups
from rlprob.history.store import History
from rlprob.learning import trainer as module
from rlprob.learning.prematch_store import model_report
from rlprob.learning.trainer import Trainer
from tests.history.matches import ME, make_record
from tests.support.processes import PATIENCE_SECONDS, until


@pytest.fixture
def heard():
    return []


@pytest.fixture
def children(monkeypatch):
    started = []

    class Noted(module.Child):
        def __init__(self, name):
            super().__init__(name)
            started.append(psutil.Process(self.process.pid))

    monkeypatch.setattr(module, "Child", Noted)
    return started


@pytest.fixture
def trainer(home, heard, children):
    with History(home) as history:
        history.save(make_record())
    trainer = Trainer(home, heard.append)
    yield trainer
    trainer.close()


def trained_on(home):
    with History(home) as history:
        return model_report(history, ME, "2v2").trained_on


UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def wait_until_suspended(process):
    """Wine does not say, so there it must outlast the time that its work would take."""
    if UNDER_WINE:
        with pytest.raises(psutil.TimeoutExpired):
            process.wait(PATIENCE_SECONDS / 2)
    else:
        until(lambda: process.status() == psutil.STATUS_STOPPED)


def test_requests_wait_for_the_ball_and_share_one_child(trainer, home, heard, children):
    trainer.set_ball_live(True)
    for mode in ("2v2", "1v1", "2v2"):
        trainer.request(ME, mode)
    time.sleep(0.2)
    assert children == []
    trainer.finish()
    assert (len(children), heard, trained_on(home)) == (1, [None], 1)
    assert len(list(home.models.glob("live-*.json"))) == 1


def test_the_child_has_low_priority_and_stops_while_the_ball_is_live(trainer, home, children):
    trainer.request(ME, "2v2")
    until(lambda: children)
    trainer.set_ball_live(True)
    wait_until_suspended(children[0])
    if sys.platform != "win32":
        assert children[0].nice() >= 10
    elif not UNDER_WINE:  # which ignores the priority that a process is created with
        assert children[0].nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS
    assert trained_on(home) == 0
    trainer.finish()
    assert trained_on(home) == 1


# It needs so many more turns on the processor to finish its write, however busy the machine is.
LOCKER = """
import signal, sqlite3, sys, time
from rlprob.home import Home
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCONT])
connection = sqlite3.connect(Home.default().database)
connection.execute("BEGIN IMMEDIATE")
(Home.default().root / "locked").touch()
for _ in range({turns}):
    signal.sigwait([signal.SIGCONT])
connection.rollback()
time.sleep(600)
"""


@pytest.fixture
def suspend_a_writer(trainer, home, children, tmp_path, monkeypatch):
    def suspend(turns):
        (tmp_path / "locker.py").write_text(LOCKER.format(turns=turns))
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        monkeypatch.setattr(module, "WORKER", "locker")
        trainer.request(ME, "2v2")
        until((home.root / "locked").exists)
        trainer.set_ball_live(True)
        until(lambda: stays_stopped(children[0]))

    return suspend


def stays_stopped(process):
    """For longer than the trainer ever leaves between two turns."""
    switches = process.num_ctx_switches()
    time.sleep(0.3)
    return process.status() == psutil.STATUS_STOPPED and process.num_ctx_switches() == switches


@pytest.mark.skipif(sys.platform == "win32", reason="counts its turns by a POSIX signal")
def test_the_child_is_not_stopped_holding_the_lock(suspend_a_writer, home):
    suspend_a_writer(turns=3)
    with History(home) as history:
        assert history.save(make_record("during play"))


@pytest.mark.skipif(sys.platform == "win32", reason="counts its turns by a POSIX signal")
def test_a_child_that_never_lets_go_of_the_lock_is_stopped_all_the_same(suspend_a_writer, home):
    suspend_a_writer(turns=100)
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        sqlite3.connect(home.database, timeout=0).execute("BEGIN IMMEDIATE")


def test_a_crash_is_told_and_its_work_done_next_time(trainer, home, heard, children):
    trainer.request(ME, "2v2")
    until(lambda: children)
    children[0].kill()
    trainer.finish()
    assert "failed" in str(heard[0])
    trainer.request(ME, "1v1")
    trainer.finish()
    assert (heard[1:], trained_on(home)) == ([None], 1)


def test_the_childs_own_fault_reaches_the_player(trainer, home, heard):
    home.models.write_text("in the way")
    trainer.request(ME, "2v2")
    trainer.finish()
    assert str(heard[0]).startswith(f"What was learned could not be saved in {home.models} (")


def test_closing_ends_a_suspended_child_quietly(trainer, heard, children):
    trainer.request(ME, "2v2")
    until(lambda: children)
    trainer.set_ball_live(True)
    wait_until_suspended(children[0])
    trainer.close()
    assert (children[0].is_running(), heard) == (False, [])


def test_a_backup_waits_until_the_ball_is_dead(trainer, home, children):
    trainer.set_ball_live(True)
    trainer.request_many([], backup=True)
    time.sleep(0.2)
    assert (children, rolling_backups(home)) == ([], [])
    trainer.finish()
    assert (len(children), len(rolling_backups(home))) == (1, 1)


# The real worker, but one match a run, and the match called "fatal" ends the process.
FRAIL = """
import os
from rlprob.career import catch_up
from rlprob.learning import worker
review = catch_up.digest_or_none
catch_up.digest_or_none = lambda r: os._exit(9) if r.info.id == "fatal" else review(r)
worker.REVIEWS_A_RUN = 1
worker.main()
"""


def test_reviews_wait_for_the_ball_then_go_on_past_a_match_that_ends_the_child(
    trainer, home, heard, children, tmp_path, monkeypatch
):
    (tmp_path / "frail.py").write_text(FRAIL)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(module, "WORKER", "frail")
    with History(home) as history:
        history.save(make_record("fatal", at=1.79e9))
        history.save(make_record("older", at=1.6e9))
        trainer.set_ball_live(True)
        trainer.request_reviews()
        time.sleep(0.2)
        assert children == []
        trainer.finish()
        assert list(known_digests(history, ["fatal", "m", "older"])) == ["m", "older"]
        assert (awaiting_review(history), set(heard), len(children)) == ([], {None}, 4)


def test_a_child_that_cannot_start_reviewing_is_told_and_not_started_again(
    trainer, heard, children, monkeypatch
):
    monkeypatch.setattr(module, "WORKER", "no_such_module")
    trainer.request_reviews()
    trainer.finish()
    assert len(children) == 1 and "Reviewing your older matches failed" in str(heard[0])
