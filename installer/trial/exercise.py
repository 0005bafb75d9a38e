"""Runs in the shipped Python and uses each library as rlprob does, so that a wrong cut fails.

It needs a desktop, and keeps its made-up match in a temporary home.
"""

# ui/ is rlprob.ui only once it is installed.
# mypy: disable-error-code="import-not-found"

import importlib
import io
import os
import pkgutil
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image
from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QApplication

import rlprob
from rlprob.cli.tables import print_table, progress_bar
from rlprob.history.store import History
from rlprob.home import Home
from rlprob.learning.logistic import fit_logistic
from rlprob.settings import Settings
from rlprob.simulator.career import Career, record_of
from rlprob.stream.sources import SOURCES, route_content
from rlprob.ui.history.playback.animation import goal_gif
from rlprob.ui.history.sidebar import PAGES
from rlprob.ui.history.window import HistoryWindow
from rlprob.ui.i18n import set_language
from rlprob.ui.setup.qr_code import QrCode
from rlprob.ui.task import Task
from rlprob.ui.theme import apply_theme

_OPTIONAL = ("pymc", "pytensor", "nutpie")


def import_everything() -> int:
    for module in pkgutil.walk_packages(rlprob.__path__, "rlprob."):
        try:
            importlib.import_module(module.name)
        except ModuleNotFoundError as error:
            if error.name not in _OPTIONAL:
                raise
    for library in ("playwright.async_api", "sqlite_utils", "ssl", "subtr_actor"):
        importlib.import_module(library)
    return sum(name.startswith("rlprob") for name in sys.modules)


def fit() -> None:
    won = np.array([1.0, 1.0, 1.0, 0.0] * 250)
    mean, _ = fit_logistic(np.ones((len(won), 1)), won, np.zeros(1), np.eye(1) * 10)
    assert abs(mean[0] - np.log(3)) < 0.01, mean


def print_as_to_a_terminal() -> None:
    with (
        mock.patch.dict(os.environ, FORCE_COLOR="1"),
        mock.patch("sys.stdout", io.StringIO()) as out,
        mock.patch("sys.stderr", out),
    ):
        print_table("", ("Heading",), [("cell",)])
        with progress_bar("Working") as advance:
            advance(1, 2)
    assert "cell" in out.getvalue() and "Working" in out.getvalue(), out.getvalue()


def serve_pages() -> None:
    for source in SOURCES:
        assert route_content(source.route), source


def _settle() -> None:
    for _ in range(3):
        while Task._running:
            QApplication.processEvents()
            time.sleep(0.02)
        QApplication.processEvents()


def open_history(home: Home) -> None:
    """Every page, then a review and the GIF of a goal."""
    (match,) = Career(8).past(1, time.time())
    record = record_of(*match, 10)
    with History(home) as history:
        history.save(record)
    window = HistoryWindow(home, Settings())
    window.show()
    for number in range(len(PAGES)):
        window.show_page(number)
        _settle()
    rail = window.grab(window.pages.geometry()).toImage()
    pixels = (rail.pixel(x, y) for x in range(rail.width()) for y in range(rail.height()))
    assert 0xFFFFFFFF in pixels, "The open page is not named in white."
    window.show_match(record.info.id)
    _settle()
    assert window.match and window.match.view and window.match.view.shown
    shown = window.match.view.shown
    goal = next(chapter for chapter in shown.chapters if chapter.story and shown.can_play(chapter))
    with Image.open(io.BytesIO(goal_gif(shown, goal, lambda *_: None))) as gif:
        gif.seek(10)
    window.close()
    _settle()


def main() -> None:
    faults: list[BaseException] = []
    sys.excepthook = lambda _, error, __: faults.append(error)  # Qt carries on after a slot's
    try:
        modules = import_everything()
        fit()
        print_as_to_a_terminal()
        serve_pages()
        app = QApplication([])
        apply_theme(app, "light")
        set_language("fr")
        assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Annuler"
        QrCode("").show_text("http://127.0.0.1/")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            open_history(Home(Path(folder)))
    finally:
        sys.excepthook = sys.__excepthook__
    if faults:
        raise faults[0]
    print(modules)


if __name__ == "__main__":
    main()
