"""Strokes, fills and text for whatever paints itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QIcon,
    QImage,
    QImageWriter,
    QPaintDevice,
    QPainter,
    QPen,
    QPixmap,
)

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight


@contextmanager
def smooth_painter(device: QPaintDevice) -> Iterator[QPainter]:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield painter


def tint(colour: str, opacity: float) -> QColor:
    shade = QColor(colour)
    shade.setAlphaF(opacity)
    return shade


def pen(colour: QColor | str, width: float = 1.0, *, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.BevelJoin)


def font_like(font: QFont, scale: float = 1.0, *, bold: bool = False) -> QFont:
    made = QFont(font)
    made.setPointSizeF(font.pointSizeF() * scale)
    made.setBold(bold)
    return made


def draw_text(
    painter: QPainter, box: QRectF, text: str, colour: QColor | str, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line, shortened to fit."""
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, int(align | Qt.AlignmentFlag.AlignVCenter), shown)


def fill(painter: QPainter, box: QRectF, colour: QColor | str, radius: float = 0.0) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def dot(painter: QPainter, at: QPointF, radius: float, colour: QColor | str, rim: str) -> None:
    painter.setPen(pen(rim, 1.5))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(at, radius, radius)


def list_icon(picture: QPixmap) -> QIcon:
    """An icon that keeps its colours when its row is selected."""
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon


def png(image: QImage) -> bytes:
    encoded = QBuffer()
    QImageWriter(encoded, b"png").write(image)
    return bytes(encoded.data().data())
