import pytest

from rlprob.engine.engine import Engine
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.options import RunOptions
from rlprob.game.connection import Ports
from rlprob.settings_file import SettingsFile
from rlprob.simulator.game import StandInGame
from rlprob.ui.i18n import set_language
from rlprob.ui.setup.controller import SettingsController
from tests.support.installs import pretend_pc


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    set_language("en")
    monkeypatch.setattr("rlprob.ui.setup.checklist.RECHECK_MS", 30)
    monkeypatch.setattr("rlprob.ui.setup.window.POLL_MS", 30)
    yield pretend_pc(tmp_path, monkeypatch)
    set_language("en")


@pytest.fixture
def autostart(monkeypatch):
    """What the system was told, in place of telling it."""
    told = []
    monkeypatch.setattr("rlprob.ui.setup.choices.set_autostart", told.append)
    return told


@pytest.fixture
def controller(home, qapp):
    return SettingsController(SettingsFile(home))


@pytest.fixture
def game():
    with StandInGame() as game:
        yield game


@pytest.fixture
def engine(home, controller, game):
    """Not started, so not connected."""
    feed = GameFeed(Ports(game.port, None))
    engine = Engine(home, controller.settings, [feed], RunOptions(save=False))
    yield engine
    engine.stop()


@pytest.fixture
def open_window(qtbot, controller, engine, autostart):
    def open_window(kind):
        window = kind(controller, engine)
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    return open_window
