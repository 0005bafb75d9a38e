import pytest

from rlprob.ui.i18n import set_language


@pytest.fixture(autouse=True)
def _english(qapp):
    set_language("en")
    yield
    set_language("en")
