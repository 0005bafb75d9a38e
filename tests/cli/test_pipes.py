"""Whatever becomes of the output, matches are saved and a signal is obeyed."""

import contextlib
import os
import signal
import subprocess
import sys

import pytest

from rlprob.cli import outlet
from rlprob.cli.outlet import Outlet
from rlprob.recordings.recording import recording_line
from rlprob.simulator.game import StandInGame
from rlprob.simulator.matches import simulate_match
from tests.support.processes import RLPROB, until
from tests.support.story import GUID, OTHER_GUID, Story
from tests.support.survival.checks import has

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX pipes and signals")


@pytest.fixture
def full_pipe():
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(writing, b"\n" * 4096)
    os.set_blocking(writing, True)
    with open(reading, "rb") as reader, open(writing, "w") as writer:
        yield reader, writer


@contextlib.contextmanager
def running(*arguments, **streams):
    with subprocess.Popen([*RLPROB, *map(str, arguments)], **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def two_matches():
    stories = (Story(guid=guid).start().score_for(0).finish(0) for guid in (GUID, OTHER_GUID))
    return [message for story in stories for message in story.sent]


@pytest.fixture
def recording(tmp_path):
    lines = (recording_line(t, event, data) for t, event, data in two_matches())
    (tmp_path / "two.jsonl").write_bytes(b"".join(lines))
    return tmp_path / "two.jsonl"


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_watch_saves_and_stops_with_nobody_reading(home, full_pipe, name):
    streams = {"stdout": full_pipe[1], "stderr": full_pipe[1]}
    with StandInGame() as game, running("watch", "--json", "--port", game.port, **streams) as watch:
        assert game.wait_for_client(60)
        game.play(two_matches())
        until(lambda: has(home, OTHER_GUID))
        watch.send_signal(getattr(signal, name))
        assert watch.wait(60) == 0


def test_play_saves_with_nobody_reading_and_a_late_reader_misses_nothing(
    home, full_pipe, recording
):
    reader, writer = full_pipe
    with running("play", recording, "--json", "--save", stdout=writer) as play:
        writer.close()
        until(lambda: has(home, OTHER_GUID))
        assert (reader.read().count(b'"type":"result"'), play.wait(60)) == (2, 0)


def test_play_goes_on_saving_after_its_reader_has_gone(home, full_pipe, recording):
    full_pipe[0].close()
    with running("play", recording, "--json", "--save", stdout=full_pipe[1]) as play:
        assert play.wait(60) == 0
    assert has(home, OTHER_GUID)


def test_watch_fails_if_it_exits_with_a_match_unsaved(home):
    home.root.write_text("a file where the folder should be")
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with (
        StandInGame() as game,
        running("watch", "--matches", 1, "--port", game.port, **streams) as w,
    ):
        assert game.wait_for_client(60)
        game.play(simulate_match(1))
        assert w.wait(60) == 1 and b"are lost: 1" in w.stderr.read()


def test_a_reader_far_behind_misses_only_perishable_lines(full_pipe, monkeypatch):
    monkeypatch.setattr(outlet, "MOST_WAITING", 10)
    reader, writer = full_pipe
    out = Outlet(writer)
    for number in range(100):
        out.write(str(number), perishable=number % 25 != 0)
    lines = []
    while 99 not in lines:
        lines += map(int, reader.readline().split())
    assert {0, 25, 50, 75} <= set(lines) and lines == sorted(lines) and len(lines) < 15
    assert out.drain(lambda stalled: stalled > 60)
