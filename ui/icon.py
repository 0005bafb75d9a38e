"""The app's icon: a win-probability curve between the teams' colours.

`python -m rlprob.ui.icon ui/icons/rlprob.ico` rewrites the file that the installer uses.
"""

import struct
import sys
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainterPath, QPen, QPixmap, QPolygonF

from .overlay import canvas as c
from .painting import png

SIZES = (16, 20, 24, 32, 48, 64, 256)
_CURVE = ((-2, 23), (9, 20), (14, 23), (19, 10), (25, 12), (34, 5))


def draw(size: int, *, awake: bool = True, warning: bool = False) -> QImage:
    """The icon: grey until the game is connected, and with a badge while something fails."""
    image = c.blank(32, 32, size / 32)
    curve = [QPointF(x, y) for x, y in _CURVE]
    with c.drawing(image, size / 32) as canvas:
        tile = QPainterPath()
        tile.addRoundedRect(QRectF(0, 0, 32, 32), 7, 7)
        canvas.fillPath(tile, c.team_colour(1, False) if awake else QColor("#8d96a8"))
        canvas.setCompositionMode(canvas.CompositionMode.CompositionMode_SourceAtop)
        canvas.shape(QColor("#1767e0" if awake else "#4a5468"), *_CURVE, (34, 34), (-2, 34))
        for colour, width in ((c.INK, 6.5), (c.WHITE, 3.2)):
            canvas.setPen(QPen(colour, width, j=Qt.PenJoinStyle.RoundJoin))
            canvas.drawPolyline(QPolygonF(curve))
        if warning:
            canvas.setCompositionMode(canvas.CompositionMode.CompositionMode_SourceOver)
            canvas.setPen(QPen(c.INK, 1.5))
            canvas.setBrush(c.AMBER)
            canvas.drawEllipse(QPointF(23, 23), 8.2, 8.2)
            canvas.fillRect(QRectF(22, 17, 2.4, 7), c.INK)
            canvas.fillRect(QRectF(22, 26, 2.4, 2.4), c.INK)
    return image


def app_icon(*, awake: bool = True, warning: bool = False) -> QIcon:
    icon = QIcon()
    for size in SIZES[:-1]:
        icon.addPixmap(QPixmap.fromImage(draw(size, awake=awake, warning=warning)))
    return icon


def ico() -> bytes:
    """An .ico file with every size. Qt writes only one, and Windows scales that badly."""
    directory, pictures = struct.pack("<HHH", 0, 1, len(SIZES)), b""
    for size in SIZES:
        picture = png(draw(size))
        at = 6 + 16 * len(SIZES) + len(pictures)
        directory += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(picture), at)
        pictures += picture
    return directory + pictures


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(ico())
