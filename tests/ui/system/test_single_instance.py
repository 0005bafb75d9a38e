import os
import subprocess
import sys

import pytest

from rlprob.errors import RlprobError
from rlprob.home import Home
from rlprob.ui.system import single_instance
from rlprob.ui.system.single_instance import SingleInstance

_CLAIM_AND_CRASH = """
import os
from PySide6.QtCore import QCoreApplication
from rlprob.home import Home
from rlprob.ui.system.single_instance import SingleInstance

app, instance = QCoreApplication([]), SingleInstance(Home.default())
os._exit(0 if instance.claim() else 1)
"""


@pytest.fixture
def launch(qapp, monkeypatch):
    monkeypatch.setattr(single_instance, "PATIENCE_SECONDS", 0.1)
    made = []
    yield lambda home: made.append(SingleInstance(home)) or made[-1]
    for instance in made:
        instance.release()


def test_a_second_launch_knocks_at_the_first_however_the_home_is_spelt(launch, home, qtbot):
    first = launch(home)
    assert first.claim()
    with qtbot.waitSignal(first.knocked):
        assert not launch(Home(home.root / "logs" / "..")).claim()
    first.release()
    assert launch(home).claim()


def test_another_home_is_another_app(launch, home, tmp_path):
    assert launch(home).claim()
    assert launch(Home(tmp_path / "other")).claim()


def test_it_works_for_a_home_that_cannot_be_written(launch, home):
    home.root.write_text("a file where the folder should be")
    assert launch(home).claim()
    assert not launch(home).claim()


def test_the_lock_and_socket_of_a_crashed_app_are_taken_over(launch, home):
    subprocess.run([sys.executable, "-c", _CLAIM_AND_CRASH], check=True)
    successor = launch(home)
    assert successor.lock_path.exists()
    assert successor.claim()
    assert not launch(home).claim()


@pytest.mark.parametrize(
    "content", ["", "\0" * 40, f"{os.getpid()}\n\n\n"], ids=["empty", "zeroed", "reused id"]
)
def test_a_lock_that_is_damaged_or_names_a_reused_process_id_is_taken_over(launch, home, content):
    instance = launch(home)
    instance.lock_path.write_text(content)
    assert instance.claim()


def test_an_app_that_holds_the_lock_and_does_not_answer_is_reported(launch, home):
    first = launch(home)
    first.claim()
    first.stop_answering()
    with pytest.raises(RlprobError, match="already running but does not answer"):
        launch(home).claim()
