from importlib import resources

import pytest
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader

from rlprob.ui import icon


@pytest.mark.parametrize(
    "source", [icon.ico, resources.files("rlprob.ui").joinpath("icons/rlprob.ico").read_bytes]
)
def test_the_ico_holds_every_size_that_windows_asks_for(qapp, source):
    buffer = QBuffer()
    buffer.setData(QByteArray(source()))
    reader, sizes = QImageReader(buffer, b"ico"), []
    for index in range(reader.imageCount()):
        reader.jumpToImage(index)
        sizes.append(reader.read().width())
    assert sizes == [16, 20, 24, 32, 48, 64, 256]


def test_waiting_and_failing_look_different_at_the_size_of_a_tray(qapp):
    usual = icon.draw(16)
    assert usual != icon.draw(16, awake=False)
    assert usual != icon.draw(16, warning=True)
