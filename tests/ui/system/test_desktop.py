"""The real app in its own process, under a real X server and window manager."""

import json
import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from rlprob.home import Home
from rlprob.settings_file import SettingsFile
from rlprob.simulator.game import StandInGame
from tests.support.processes import RLPROB, rlprob, until
from tests.support.story import Story
from tests.support.wire import write_recording
from tests.support.xserver import OVERLAY, xserver  # noqa: F401 (a fixture)

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="X11")]
LIVE = (12, 193, 288, 76)


@pytest.fixture
def game():
    with StandInGame() as made:
        yield made


@pytest.fixture
def desk(xserver):  # noqa: F811
    return xserver


def start_playing(desk, home, game, **settings):
    SettingsFile(home).update(**{"first_run_done": True} | settings)
    app = desk.start_app(home, game.port, stderr=subprocess.PIPE)
    until(lambda: game.clients and desk.find("rlprob"))
    return app


def test_a_click_reaches_the_game_which_keeps_the_focus_and_the_hotkeys_work(desk, home, game):
    app = start_playing(desk, home, game)
    window, received = desk.start_game_window()
    game.play(Story().start().sent)
    until(lambda: desk.geometry(OVERLAY) == LIVE)
    desk.xdotool("mousemove", 60, 220, "click", 1, "key", "w")
    until(lambda: received() == ["click", "key w"])
    assert desk.focused() == window

    desk.xdotool("key", "ctrl+shift+F10")
    until(lambda: desk.geometry(OVERLAY)[3] > 150)
    desk.xdotool("mousemove", 60, 330, "click", 1)
    until(lambda: received().count("click") == 2)
    desk.xdotool("key", "Num_Lock", "key", "ctrl+shift+F9")
    until(lambda: not desk.find(OVERLAY))

    second = desk.start_app(home, game.port, stderr=subprocess.PIPE)
    assert second.wait(60) == 0
    assert b"already running" in second.stderr.read()
    until(lambda: desk.geometry(OVERLAY) == LIVE)
    assert game.clients == 1

    app.send_signal(signal.SIGINT)
    assert (app.wait(60), app.stderr.read()) == (0, b"")


def test_first_run_places_the_overlay_and_a_restart_finds_it_there(desk, home, game):
    app = start_playing(desk, home, game, first_run_done=False)
    guide = until(lambda: desk.find("Welcome to rlprob"))
    desk.xdotool("windowactivate", "--sync", guide, "key", "Return", "Return", "Return")
    until(lambda: (desk.geometry(OVERLAY) or LIVE)[3] > 150)
    desk.xdotool("mousemove", 60, 220, "mousedown", 1, "mousemove", 160, 320, "mouseup", 1)
    until(lambda: json.loads(home.settings.read_text())["position"])
    app.terminate()
    assert (app.wait(60), app.stderr.read()) == (0, b"")
    assert not SettingsFile(home).settings.first_run_done

    until(lambda: not game.clients)
    start_playing(desk, home, game, first_run_done=False)
    game.play(Story().start().sent)
    until(lambda: desk.geometry(OVERLAY) == (112, 293, 288, 76))
    assert until(lambda: desk.find("Welcome to rlprob"))


@pytest.mark.skipif(not shutil.which("xrandr"), reason="needs xrandr")
def test_it_leaves_a_monitor_that_is_unplugged_and_goes_back_with_it(desk, home, game):
    def xrandr(*arguments):
        assert desk.start("xrandr", *arguments).wait() == 0

    side = ("--setmonitor", "side", "640/170x720/190+640+0", "none")
    xrandr("--setmonitor", "*main", "640/170x720/190+0+0", "screen")
    xrandr(*side)
    start_playing(desk, home, game, monitor="side", position=(0, 0))
    game.play(Story().start().sent)
    until(lambda: desk.geometry(OVERLAY) == (640, 0, 288, 76))
    xrandr("--delmonitor", "side")
    until(lambda: desk.geometry(OVERLAY) == (0, 0, 288, 76))
    xrandr(*side)
    until(lambda: desk.geometry(OVERLAY) == (640, 0, 288, 76))


def test_playing_a_recording_shows_the_overlay_with_no_guide_and_ends_by_itself(desk, tmp_path):
    recording = tmp_path / "match.jsonl"
    write_recording(recording, Story().start().run_to(294).sent)
    player = desk.start(*RLPROB, "play", recording, "--overlay", "--speed", 3)
    until(lambda: desk.geometry(OVERLAY) == LIVE)
    assert not desk.find("Welcome to rlprob")
    assert player.wait(60) == 0


def test_a_hotkey_that_another_program_holds_is_reported(desk, home, game):
    start_playing(desk, home, game)
    other = Home(home.root.with_name("other"))
    SettingsFile(other).update(first_run_done=True, hotkey_why="Ctrl+F2")
    desk.start_app(other, game.port)
    log = until(lambda: next(other.logs.glob("*.log"), None))
    until(lambda: "Ctrl+Shift+F9 is already in use" in log.read_text())
    assert "Ctrl+F2" not in log.read_text()


def test_the_demo_opens_the_history_beside_the_overlay_and_no_guide(desk):
    demo = desk.start(*RLPROB, "demo", stderr=subprocess.PIPE)
    history = until(lambda: desk.geometry("rlprob history"), 120)
    x, _, width, _ = until(lambda: desk.geometry(OVERLAY))
    assert history[0] >= x + width
    assert not desk.find("Welcome to rlprob")
    demo.terminate()
    assert demo.wait(60) == 0
    assert b"Traceback" not in demo.stderr.read()


def test_the_history_takes_the_focus_and_its_process_ends_with_a_crash_or_with_the_app(
    desk, home, game
):
    def open_history():
        desk.xdotool("key", "ctrl+shift+F11")
        window = until(lambda: desk.find("rlprob history"))
        until(lambda: desk.focused() == window)
        return int(desk.xdotool("getwindowpid", window))

    app = start_playing(desk, home, game)
    first = open_history()
    desk.xdotool("windowminimize", "--sync", desk.find("rlprob history"))
    assert open_history() == first != app.pid

    os.kill(first, signal.SIGSEGV)
    log = home.logs / "rlprob.log"
    until(lambda: "The history window stopped with code -11" in log.read_text())
    assert "Segmentation fault" in log.read_text()
    game.play(Story().start().sent)
    until(lambda: desk.geometry(OVERLAY) == LIVE)

    second = psutil.Process(open_history())
    app.kill()
    until(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)


def test_a_failure_in_a_window_is_logged_and_the_app_goes_on(home):
    script = (
        "from rlprob import home, logs; from rlprob.ui.system import desktop;"
        "from PySide6 import QtCore;"
        "logs.start_logging(home.Home.default()); qt = desktop.start_qt();"
        "QtCore.QTimer.singleShot(0, lambda: 1 / 0); QtCore.QTimer.singleShot(9, qt.quit);"
        "qt.exec()"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, timeout=60)
    assert "ZeroDivisionError" in (home.logs / "rlprob.log").read_text()


def test_starting_loads_nothing_heavy_and_keeps_no_source_in_memory():
    script = (
        "from rlprob.cli.main import travel_light; travel_light();"
        "import linecache, sys, rlprob.cli.run, rlprob.history.store, rlprob.ui.app;"
        "print(len(linecache.cache), *sys.modules)"
    )
    sources, *modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert int(sources) < 10
    heavy = {"scipy", "pandas", "rich", "playwright", "rlprob.ui.widgets"}
    heavy |= {"rlprob.ui.history.window", "rlprob.review.match_review", "rlprob.ball.path"}
    heavy |= {"PySide6.QtNetwork", "rlprob.ui.file_dialogs"}
    assert not heavy & set(modules)


@pytest.mark.parametrize(
    ("variables", "sentence"),
    [
        ({}, "There is no display"),
        ({"DISPLAY": "not a display"}, "There is no display"),
        ({"QT_QPA_PLATFORM": "no-such-platform"}, "Qt could not start"),
    ],
)
def test_without_a_display_there_is_a_sentence_and_no_abort(game, variables, sentence):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    run = rlprob("--port", game.port, env=environment | variables)
    assert run.returncode == 1
    assert run.stderr.startswith(f"Error: {sentence}")
    assert run.stderr.count("\n") == 1
