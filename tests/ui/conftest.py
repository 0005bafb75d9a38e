import gc

import pytest
from PySide6.QtGui import QFont

from tests.support.app import (  # noqa: F401 (fixtures)
    game,
    history_here,
    ini,
    launch,
    make_engine,
    wait,
)

QFont.insertSubstitution("Segoe UI", "DejaVu Sans")  # which Wine lacks


@pytest.fixture(autouse=True)
def earlier_apps_are_gone():
    """An engine's thread may collect garbage, and Qt crashes if a timer dies off its thread."""
    gc.collect()
    gc.freeze()  # so that the next collection is quick
