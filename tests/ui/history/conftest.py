import pytest

from rlprob.settings import Settings
from rlprob.ui.history.window import HistoryWindow
from rlprob.ui.i18n import set_language
from rlprob.ui.theme import apply_theme
from tests.support.history_window import settle, store


@pytest.fixture
def open_window(qtbot, qapp, home):
    apply_theme(qapp, "system")  # for the app's own type, whichever tests ran before

    def open_window(records=(), **settings):
        if records:
            store(home, records)
        set_language(settings.setdefault("language", "en"))
        window = HistoryWindow(home, Settings(**settings))
        qtbot.addWidget(window)
        window.resize(1200, 800)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        settle(qtbot)
        return window

    yield open_window
    settle(qtbot)
    set_language("en")
