"""The large digits, drawn here so that they are as wide as each other on every machine."""

from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QTransform

HEIGHT = 34.0
ADVANCE = 28.0
SLANT = 0.16

_WIDTH = 24.0
_STROKE = 7.0
_ROUND = 5.0

# The middle of each stroke, as (x, y, corner radius) in a unit box.
_Stroke = tuple[tuple[float, float, float], ...]


def _loop(top: float, bottom: float) -> _Stroke:
    corners = ((1, top), (1, bottom), (0, bottom), (0, top))
    return ((0.5, top, 0), *((x, y, _ROUND) for x, y in corners), (0.5, top, 0))


_TOP: _Stroke = ((0, 0.15, 0), (0, 0, 4), (1, 0, _ROUND))
_BOTTOM: _Stroke = ((1, 1, _ROUND), (0, 1, 4), (0, 0.85, 0))
_SIX: _Stroke = (
    (0.8, 0, 0),
    (0, 0, _ROUND),
    (0, 1, _ROUND),
    (1, 1, _ROUND),
    (1, 0.44, _ROUND),
    (0.1, 0.44, 0),
)
_STROKES: dict[str, tuple[_Stroke, ...]] = {
    "0": (_loop(0, 1),),
    "1": (((0.2, 0, 0), (0.62, 0, 0), (0.62, 1, 0)),),
    "2": ((*_TOP, (1, 0.42, _ROUND), (0, 0.68, 4), (0, 1, 0), (1, 1, 0)),),
    "3": ((*_TOP, (1, 0.48, _ROUND), (0.52, 0.48, 0)), ((0.52, 0.48, 0), (1, 0.48, 5), *_BOTTOM)),
    "4": (
        ((0.5, -0.2, 0), (0, 0.6, 0), (0, 0.73, 0), (1, 0.73, 0)),
        ((0.82, 0.4, 0), (0.82, 1, 0)),
    ),
    "5": (((0.95, 0, 0), (0, 0, 0), (0, 0.43, 0), (1, 0.43, _ROUND), *_BOTTOM),),
    "6": (_SIX,),
    "7": (((0, 0, 0), (1, 0, 0), (1, 0.12, 0), (0.2, 1.2, 0)),),
    "8": (_loop(0, 0.48), _loop(0.48, 1)),
    "9": (tuple((1 - x, 1 - y, radius) for x, y, radius in _SIX),),
    "–": (((0.33, 0.52, 0), (0.67, 0.52, 0)),),
}


def _centre_line(stroke: _Stroke) -> QPainterPath:
    points = [
        QPointF(_STROKE / 2 + x * (_WIDTH - _STROKE), _STROKE / 2 + y * (HEIGHT - _STROKE))
        for x, y, _ in stroke
    ]
    path = QPainterPath(points[0])
    for before, corner, after, (_, _, radius) in zip(
        points, points[1:], points[2:], stroke[1:], strict=False
    ):
        entry, leave = QLineF(corner, before), QLineF(corner, after)
        path.lineTo(entry.pointAt(min(1, radius / entry.length())))
        if radius:
            path.quadTo(corner, leave.pointAt(min(1, radius / leave.length())))
    path.lineTo(points[-1])
    return path


@cache
def outline(character: str) -> QPainterPath:
    """A digit or an en dash, leaning right. Clip it to `HEIGHT`: diagonals overshoot."""
    stroker = QPainterPathStroker()
    stroker.setWidth(_STROKE)
    stroker.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    stroker.setCurveThreshold(0.02)
    shape = QPainterPath()
    shape.setFillRule(Qt.FillRule.WindingFill)
    for stroke in _STROKES[character]:
        shape.addPath(stroker.createStroke(_centre_line(stroke)))
    return QTransform(1, 0, -SLANT, 1, SLANT * HEIGHT, 0).map(shape)


CELL = QRectF(0, 0, _WIDTH + SLANT * HEIGHT + 1, HEIGHT)
