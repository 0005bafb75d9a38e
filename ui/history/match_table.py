"""The table of matches, with a band over each session."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from rlprob.career.played import Played

from .. import formats
from ..figures import draw_figure
from ..fonts import capitals_font
from ..i18n import tr
from ..painting import CENTRE, LEFT, draw_text, fill, font_like, smooth_painter
from . import wording
from .look import Ink, Look, sign_ink, team_ink
from .match_rows import OWN_LINE, Column, MatchModel
from .rows_view import Index, show_as_rows
from .session_band import Group, draw_band
from .spark import draw_spark

LEAST_ROOM_FOR_NAMES = 120
AMPLE_ROOM_FOR_NAMES = 330
_MOST_EXTRA_FOR_CURVE = 140

_CENTRED = (Column.MMR, Column.ACCURACY, *OWN_LINE)
# What a narrow window gives up, in order.
_DISPENSABLE = (
    Column.POINTS,
    Column.SHOTS,
    Column.ASSISTS,
    Column.SAVES,
    Column.PLAYERS,
    Column.CURVE,
)
_HEADER_SCALE = 0.7


def _inks(row: Played, column: int, lines: Sequence[str]) -> tuple[Ink, Ink]:
    match = row.match
    if column == Column.RESULT:
        return wording.result(match)[1], wording.mark(match.marks[0])[1] if match.marks else "muted"
    if column == Column.MMR:
        return sign_ink(row.mmr.points if row.mmr else 0), "muted"
    if column == Column.PLAYERS and match.watched:
        return team_ink(match.team), team_ink(1 - match.team)
    return "muted" if column in OWN_LINE and lines[0] == "0" else "text", "muted"


class _Painter(QStyledItemDelegate):
    def __init__(self, table: "MatchTable", look: Look) -> None:
        super().__init__(table)
        self._table, self._look = table, look

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, model, column = self._look, self._table.matches, index.column()
        row, cell = model.rows[index.row()], QRectF(option.rect)
        lines = [line for line in model.lines(index) if line]
        if index.row() in model.groups:
            cell.setTop(cell.top() + self._table.band_height)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            fill(painter, cell, look.colours.selected)
        fill(painter, QRectF(cell.left(), cell.top(), cell.width(), 1), look.colours.border)
        if column == Column.MATCH and row.match.won is not None and not row.match.watched:
            stripe = QRectF(cell.left(), cell.top() + 1, 3, cell.height() - 1)
            fill(painter, stripe, look.ink(wording.result(row.match)[1]))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        align = CENTRE if column in _CENTRED else LEFT
        box = cell.adjusted(0, 6, 0, -6) if align == CENTRE else cell.adjusted(12, 6, -2, -6)
        if column == Column.CURVE:
            painter.setFont(font_like(option.font, 0.88))
            draw_text(painter, box, "".join(lines), look.colours.muted)
            box.setLeft(box.left() + painter.fontMetrics().horizontalAdvance("00 %") + 7)
            draw_spark(painter, look, box.adjusted(0, 1, -2, -1), row.match)
        elif lines:
            first, second = _inks(row, column, lines)
            box.setHeight(box.height() / len(lines))
            if column == Column.SCORE:
                draw_figure(painter, box, lines[0], look.ink(first), 13)
            else:
                bold = column in (Column.RESULT, Column.MMR, Column.ACCURACY)
                painter.setFont(font_like(option.font, bold=bold))
                draw_text(painter, box, lines[0], look.ink(first), align)
            if len(lines) > 1:
                painter.setFont(
                    font_like(option.font, 1.0 if second in ("blue", "orange") else 0.86)
                )
                draw_text(
                    painter, box.translated(0, box.height()), lines[1], look.ink(second), align
                )
        painter.restore()


class _Header(QHeaderView):
    """Smaller than the theme's, so that a column of one digit can have its whole name."""

    def __init__(self, look: Look, face: QFont) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._look, self._face = look, face

    def title(self, column: int) -> str:
        return str(self.model().headerData(column, Qt.Orientation.Horizontal))

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        box, centred = QRectF(rect), column in _CENTRED
        fill(painter, box, self._look.colours.card)
        painter.setFont(self._face)
        box.adjust(0 if centred else 12, 0, 0, 0)
        draw_text(
            painter, box, self.title(column), self._look.colours.muted, CENTRE if centred else LEFT
        )


class MatchTable(QTableView):
    opened = Signal(str)
    recap_wanted = Signal(object)  # a Session

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.matches = MatchModel(look)
        self.matches.setParent(self)
        self.band_height = self.fontMetrics().height() + 18
        self._row_height = self.fontMetrics().height() * 2 + 14
        face = capitals_font(self.font(), _HEADER_SCALE)
        header = _Header(look, face)
        self.setHorizontalHeader(header)
        self.setItemDelegate(_Painter(self, look))
        show_as_rows(self, self.matches, tr("Matches"), self._row_height)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        header.setMinimumSectionSize(20)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(Column.PLAYERS, QHeaderView.ResizeMode.Stretch)
        digit = self.fontMetrics().horizontalAdvance("0")
        titles = QFontMetrics(face)
        self._widths = [
            max(digit * digits + 12, titles.horizontalAdvance(header.title(column)) + 10)
            for column, digits in enumerate((13, 12, 9, 5, 3, 3, 3, 3, 3, 4, 14))
        ]
        longest = max((tr("{team} won", team=formats.team_name(n)) for n in (0, 1)), key=len)
        needed = QFontMetrics(font_like(self.font(), bold=True)).horizontalAdvance(longest) + 18
        self._widths[Column.RESULT] = max(self._widths[Column.RESULT], needed)
        ending = QFontMetrics(font_like(self.font(), 0.86)).horizontalAdvance(tr("Overtime")) + 16
        self._widths[Column.SCORE] = max(self._widths[Column.SCORE], ending)
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, width)
        self.doubleClicked.connect(lambda _index: self.open_current())
        self.matches.modelReset.connect(self._make_room_for_bands)
        self.matches.rowsInserted.connect(self._make_room_for_bands)

    def selected_ids(self) -> list[str]:
        rows = [index.row() for index in self.selectionModel().selectedRows()]
        return [self.matches.rows[row].match.id for row in sorted(rows)]

    def open_current(self) -> None:
        if self.matches.rows:
            self.opened.emit(self.matches.rows[max(self.currentIndex().row(), 0)].match.id)

    def current_group(self) -> Group | None:
        return self.matches.group_of(max(self.currentIndex().row(), 0))

    def ask_for_recap(self, group: Group | None = None) -> None:
        if (group := group or self.current_group()) and group.has_recap:
            self.recap_wanted.emit(group.session)

    def _make_room_for_bands(self) -> None:
        for row in range(len(self.matches.rows)):
            self.setRowHeight(
                row, self._row_height + self.band_height * (row in self.matches.groups)
            )

    def _band_at(self, point: QPoint) -> Group | None:
        row = self.rowAt(point.y())
        inside = point.y() < self.rowViewportPosition(row) + self.band_height
        return self.matches.groups.get(row) if inside else None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with smooth_painter(self.viewport()) as painter:
            for row, group in self.matches.groups.items():
                box = QRectF(
                    0, self.rowViewportPosition(row), self.viewport().width(), self.band_height
                )
                if box.intersects(QRectF(event.rect())):
                    draw_band(
                        painter, self._look, self.font(), box, group, self.matches.recap_of(group)
                    )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._band_at(event.position().toPoint()):
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        group = self._band_at(event.position().toPoint())
        if group and event.button() == Qt.MouseButton.LeftButton and not self._selecting():
            self.ask_for_recap(group)
        else:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._band_at(event.position().toPoint()):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        group, shapes = self._band_at(event.position().toPoint()), Qt.CursorShape
        link = group is not None and group.has_recap
        self.viewport().setCursor(shapes.PointingHandCursor if link else shapes.ArrowCursor)
        if group is None:
            super().mouseMoveEvent(event)

    def _selecting(self) -> bool:
        return self.state() == QTableView.State.DragSelectingState

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window, hide the least needed columns."""
        super().resizeEvent(event)
        spare = self.width() - self.verticalScrollBar().sizeHint().width() - 4 - sum(self._widths)
        extra = min(max(spare - AMPLE_ROOM_FOR_NAMES, 0), _MOST_EXTRA_FOR_CURVE)
        self.setColumnWidth(Column.CURVE, self._widths[Column.CURVE] + extra)
        widths, spare = (*self._widths, LEAST_ROOM_FOR_NAMES), spare - LEAST_ROOM_FOR_NAMES
        for column in _DISPENSABLE:
            self.setColumnHidden(column, spare < 0)
            spare += widths[column] * (spare < 0)
        self.horizontalHeader().setStretchLastSection(self.isColumnHidden(Column.PLAYERS))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.selectRow(0 if event.key() == Qt.Key.Key_Home else len(self.matches.rows) - 1)
        elif event.key() == Qt.Key.Key_R:
            self.ask_for_recap()
        else:
            super().keyPressEvent(event)
