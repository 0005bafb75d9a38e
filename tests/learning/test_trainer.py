import signal
import subprocess
import sys
import time

import psutil
import pytest

from rlprob.child import Child
from rlprob.history.store import History
from rlprob.learning import trainer as module
from rlprob.learning.prematch_store import model_report
from rlprob.learning.trainer import Trainer
from tests.history.matches import ME, make_record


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
    trainer = Trainer(home, lambda: heard.append("done"), heard.append)
    yield trainer
    trainer.close()


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def trained_on(home):
    with History(home) as history:
        return model_report(history, ME, "2v2").trained_on


def test_requests_wait_for_the_ball_and_share_one_child(trainer, home, heard, children):
    trainer.set_ball_live(True)
    for mode in ("2v2", "1v1", "2v2"):
        trainer.request(ME, mode)
    time.sleep(0.2)
    assert children == []
    trainer.finish()
    assert (len(children), heard, trained_on(home)) == (1, [None, "done"], 1)
    assert len(list(home.models.glob("live-*.json"))) == 1


def test_the_child_has_low_priority_and_stops_while_the_ball_is_live(trainer, home, children):
    trainer.request(ME, "2v2")
    until(lambda: children)
    trainer.set_ball_live(True)
    until(lambda: children[0].status() == psutil.STATUS_STOPPED)
    if sys.platform == "win32":
        assert children[0].nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert children[0].nice() >= 10
    assert trained_on(home) == 0
    trainer.finish()
    assert trained_on(home) == 1


LOCKER = """
import sqlite3, time
from rlprob.home import Home
connection = sqlite3.connect(Home.default().database)
connection.execute("BEGIN IMMEDIATE")
(Home.default().root / "locked").touch()
time.sleep(0.1)
connection.rollback()
time.sleep(60)
"""


def test_the_child_is_not_stopped_holding_the_lock(trainer, home, children, tmp_path, monkeypatch):
    (tmp_path / "locker.py").write_text(LOCKER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(module, "WORKER", "locker")
    monkeypatch.setattr(module, "_UNLOCK_TRIES", 1000)  # a busy machine may starve the child
    trainer.request(ME, "2v2")
    until((home.root / "locked").exists)
    trainer.set_ball_live(True)
    until(lambda: children[0].status() == psutil.STATUS_STOPPED)
    with History(home) as history:
        assert history.save(make_record("during play"))


def test_a_crash_is_told_and_its_work_done_next_time(trainer, home, heard, children):
    trainer.request(ME, "2v2")
    until(lambda: children)
    children[0].kill()
    trainer.finish()
    assert "failed" in str(heard[0])
    trainer.request(ME, "1v1")
    trainer.finish()
    assert (heard[1:], trained_on(home)) == ([None, "done"], 1)


def test_the_childs_own_fault_reaches_the_player(trainer, home, heard):
    home.models.write_text("in the way")
    trainer.request(ME, "2v2")
    trainer.finish()
    assert f"could not be saved in {home.models}" in str(heard[0])


def test_closing_ends_a_suspended_child_quietly(trainer, heard, children):
    trainer.request(ME, "2v2")
    until(lambda: children)
    trainer.set_ball_live(True)
    until(lambda: children[0].status() == psutil.STATUS_STOPPED)
    trainer.close()
    assert (children[0].is_running(), heard) == (False, [])


PARENT = """
import time
from rlprob.child import Child
child = Child("idler")
child.process.stdout.readline()
child.suspend()
print(child.process.pid, flush=True)
time.sleep(60)
"""
IDLER = """
import sys, time
from rlprob.child import become_background_child
become_background_child(int(sys.argv[1]))
print(flush=True)
time.sleep(600)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the death signal is Linux's")
def test_the_death_signal_is_set_before_the_childs_first_line(tmp_path, monkeypatch):
    ask = "import ctypes; n = ctypes.c_int(); ctypes.CDLL(None).prctl(2, ctypes.byref(n))"
    (tmp_path / "asker.py").write_text(f"{ask}; print(n.value)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert int(Child("asker").process.communicate()[0]) == signal.SIGKILL


def test_a_suspended_child_dies_with_its_parent(tmp_path, monkeypatch):
    (tmp_path / "idler.py").write_text(IDLER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def gone():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(gone)
