"""The whole app in this process: real windows, a real engine, and a game on a loopback socket."""

import pickle

import pytest
from PySide6.QtCore import QTimer

from rlprob.engine.engine import Engine
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.options import RunOptions
from rlprob.game.connection import Ports
from rlprob.settings_file import SettingsFile
from rlprob.simulator.game import StandInGame
from rlprob.ui.app import App
from rlprob.ui.i18n import set_language
from rlprob.ui.setup.controller import SettingsController
from tests.support.installs import install_game, pretend_pc

PATIENCE_MS = 60_000


@pytest.fixture
def game():
    with StandInGame() as made:
        yield made


@pytest.fixture
def ini(tmp_path, monkeypatch):
    return install_game(pretend_pc(tmp_path, monkeypatch))


@pytest.fixture
def make_engine(home, game, ini):
    feed = GameFeed(Ports(game.port, None))
    return lambda settings: Engine(home, settings, [feed], RunOptions(windows=True))


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


@pytest.fixture
def launch(qapp, home, game, make_engine, wait):
    apps = []

    def start(**settings):
        file = SettingsFile(home)
        file.update(**{"language": "en", "first_run_done": True} | settings)
        app = App(qapp, SettingsController(file), make_engine(file.settings), demo=False)
        apps.append(app)
        app.start()
        wait(lambda: game.clients and app.ini_watch)
        return app

    yield start
    for app in apps:
        app.close()
    set_language("en")


@pytest.fixture
def history_here(qapp, monkeypatch):
    """Builds the history window in this process, where a test can reach it. Returns a getter."""
    from rlprob.ui.history.process import Host

    hosts = []

    def copied(message):
        return pickle.loads(pickle.dumps(message))

    class Link:
        def __init__(self, command, on_answer, on_end, window):
            self.host = None
            self.answer = lambda said: QTimer.singleShot(0, lambda: on_answer(copied(said)))

        def send(self, order):
            if self.host:
                self.host.ordered.emit(copied(order))
            else:
                self.host = Host(qapp, copied(order), self.answer)
                hosts.append(self.host)

        def close(self):
            self.host.window.hide()

        def wait(self):
            """There is no process to wait for."""

    monkeypatch.setattr("rlprob.ui.history.link.ChildLink", Link)
    return lambda: hosts[-1].window


def send(game, story):
    game.play(story.sent)
    story.sent.clear()


def headline(app):
    return app.overlay.window.scene.headline
