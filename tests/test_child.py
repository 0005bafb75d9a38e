import signal
import subprocess
import sys

import psutil
import pytest

from rlprob.child import Child
from tests.support.processes import until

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
import time
print(flush=True)
time.sleep(600)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the death signal is Linux's")
def test_the_death_signal_is_set_before_the_childs_first_line(tmp_path, monkeypatch):
    ask = "import ctypes; n = ctypes.c_int(); ctypes.CDLL(None).prctl(2, ctypes.byref(n))"
    (tmp_path / "asker.py").write_text(f"{ask}; print(n.value)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert int(Child("asker").process.communicate()[0]) == signal.SIGKILL


def test_the_child_is_python_itself_and_in_the_same_environment(tmp_path, monkeypatch):
    (tmp_path / "asker.py").write_text("import os, sys; print(ascii((os.getpid(), sys.prefix)))")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    process = Child("asker").process
    assert process.communicate()[0].decode().strip() == ascii((process.pid, sys.prefix))


def test_a_suspended_child_dies_with_its_parent(tmp_path, monkeypatch):
    (tmp_path / "idler.py").write_text(IDLER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    until(lambda: is_gone(child))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


READER = """
import sys
from pathlib import Path
from rlprob.recordings import replay_file
replay_file.PARSER = "hung"
replay_file.read_replay(Path(sys.argv[1]))
"""
HUNG = """
import os, sys, time
sys.stdin.buffer.read()
open(os.environ["PYTHONPATH"] + "/started", "w").close()
time.sleep(600)
"""


def test_a_hung_replay_parser_dies_with_its_parent(tmp_path, monkeypatch):
    (tmp_path / "hung.py").write_text(HUNG)
    (tmp_path / "a.replay").write_bytes(b"TAGame.Replay_Soccar_TA")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with subprocess.Popen([sys.executable, "-c", READER, tmp_path / "a.replay"]) as parent:
        until((tmp_path / "started").exists)
        (child,) = psutil.Process(parent.pid).children()
        parent.kill()
    until(lambda: is_gone(child))
