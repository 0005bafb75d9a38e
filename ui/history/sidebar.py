"""The window's list of pages."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ..i18n import tr
from ..painting import list_icon, pen, smooth_painter
from ..widgets import nav_list

# Strokes on a 16 × 16 grid, as x, y, x, y...
_Strokes = tuple[tuple[float, ...], ...]
_LIST: _Strokes = ((2, 4, 14, 4), (2, 8, 14, 8), (2, 12, 14, 12))
_RISE: _Strokes = ((1.5, 12, 6, 7, 9, 10, 14.5, 4), (10.5, 4, 14.5, 4, 14.5, 8))
_BARS: _Strokes = ((3, 14, 3, 9), (8, 14, 8, 2.5), (13, 14, 13, 6))
_CHEVRONS: _Strokes = ((3, 7.5, 8, 3, 13, 7.5), (3, 13, 8, 8.5, 13, 13))
_SHIELD: _Strokes = (
    (8, 1.5, 13.5, 3.5, 13, 10, 8, 14.5, 3, 10, 2.5, 3.5, 8, 1.5),
    (5.7, 7.7, 7.4, 9.4, 10.4, 6),
)
_GREY = "#7f8aa0"  # legible on both themes


def _icon(strokes: _Strokes) -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with smooth_painter(picture) as painter:
        painter.scale(4, 4)
        painter.setPen(pen(_GREY, 1.6))
        for stroke in strokes:
            points = zip(stroke[::2], stroke[1::2], strict=True)
            painter.drawPolyline([QPointF(x, y) for x, y in points])
    return list_icon(picture)


def page_list() -> QListWidget:
    pages = nav_list(tr("Pages"))
    pages.setIconSize(QSize(16, 16))
    entries = (
        (tr("Matches"), _LIST),
        (tr("Trends"), _RISE),
        (tr("Report"), _BARS),
        (tr("Rating"), _CHEVRONS),
        (tr("Can I trust it?"), _SHIELD),
    )
    for number, (name, strokes) in enumerate(entries, 1):
        item = QListWidgetItem(_icon(strokes), f" {name}", pages)
        item.setToolTip(f"Ctrl+{number}")
    widest = max(pages.fontMetrics().horizontalAdvance(name) for name, _ in entries)
    pages.setFixedWidth(widest + 64)
    return pages
