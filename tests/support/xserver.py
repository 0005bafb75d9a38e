"""A real X server with a window manager and a compositor, and programs to run on it."""

import contextlib
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import RLPROB, until

PROGRAMS = ("Xvfb", "openbox", "xcompmgr", "xdotool")
OVERLAY = "rlprob overlay"

# Stands for the game: it fills the screen, holds the focus and prints what reaches it.
_GAME_WINDOW = """
import sys
from PySide6.QtGui import QPainter, QImage
from PySide6.QtWidgets import QApplication, QWidget

class Game(QWidget):
    def mousePressEvent(self, event):
        print("click", flush=True)

    def keyPressEvent(self, event):
        print("key", event.text(), flush=True)

    def paintEvent(self, event):
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), QImage(sys.argv[1]))

app = QApplication([])
game = Game(windowTitle="the game")
game.showFullScreen()
app.exec()
"""


class XServer:
    def __init__(self, folder, stack, size):
        self._folder, self._stack = folder, stack
        # The app looks for the game, and keeps its autostart entry, under these.
        private = {name: str(folder / name.lower()) for name in ("HOME", "XDG_CONFIG_HOME")}
        self.environment = os.environ | private | {"LC_ALL": "C.UTF-8"}
        for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
            self.environment.pop(name, None)
        server = self.start(
            *("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"),
            *("-screen", "0", f"{size[0]}x{size[1]}x24"),
            stdout=subprocess.PIPE,
        )
        self.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        self.start("openbox")
        until(lambda: self.xdotool("get_num_desktops"))
        self.start("xcompmgr", "-n")

    def start(self, *command, environment=None, **options):
        """The process is ended along with the server."""
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
        environment = self.environment | (environment or {})
        process = subprocess.Popen(list(map(str, command)), env=environment, **options)
        self._stack.enter_context(process)
        self._stack.callback(_end, process)
        return process

    def start_app(self, home, port, *arguments, environment=None, **options):
        environment = {"RLPROB_HOME": str(home.root)} | (environment or {})
        return self.start(*RLPROB, "--port", port, *arguments, environment=environment, **options)

    def start_game_window(self, picture=""):
        """Returns the focused window's id, and a function that lists what it has received."""
        log = self._folder / "game-window.txt"
        with log.open("w") as out:
            self.start(sys.executable, "-c", _GAME_WINDOW, picture, stdout=out)
        window = until(lambda: self.find("the game"))
        until(lambda: self.focused() == window)
        return window, lambda: log.read_text().splitlines()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        run = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=30
        )
        return run.stdout.strip()

    def find(self, title):
        """The id of the window on show with this title, or an empty string."""
        return self.xdotool("search", "--onlyvisible", "--name", f"^{title}$").partition("\n")[0]

    def focused(self):
        return self.xdotool("getwindowfocus")

    def geometry(self, title):
        """(x, y, width, height), or `None` while no such window is on show."""
        window = self.find(title)
        facts = self.xdotool("getwindowgeometry", "--shell", window) if window else ""
        return tuple(map(int, re.findall(r"(?m)^(?:X|Y|WIDTH|HEIGHT)=(-?\d+)", facts))) or None


def _end(process):
    process.terminate()
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()


@contextlib.contextmanager
def running_xserver(folder, size=(1280, 720)):
    with contextlib.ExitStack() as stack:
        yield XServer(folder, stack, size)


@pytest.fixture
def xserver(tmp_path):
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}")
    with running_xserver(tmp_path) as server:
        yield server
