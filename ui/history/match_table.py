"""The table of matches. It holds only the rows that have been scrolled to."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from PySide6.QtCore import QAbstractTableModel, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPolygonF, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from rlprob.history.summary import MatchSummary
from rlprob.match.events import MatchInfo

from .. import formats
from ..i18n import tr
from ..painting import CENTRE, draw_text, fill, font_like, pen
from ..widgets import plain_tooltip
from . import wording
from .chart import draw_lead
from .look import Ink, Look
from .rows_view import ROOT, Index, show_as_rows

LEAST_ROOM_FOR_NAMES = 130


class Column(IntEnum):
    DATE = 0
    MODE = 1
    RESULT = 2
    SCORE = 3
    PREMATCH = 4
    CURVE = 5
    MARKS = 6
    PLAYERS = 7


@dataclass(frozen=True)
class Row:
    match: MatchSummary
    info: MatchInfo | None


class MatchModel(QAbstractTableModel):
    more_wanted = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.rows: list[Row] = []
        self.total = 0
        self._headers = (
            *(tr("Date"), tr("Mode"), tr("Result"), tr("Score"), tr("At kickoff")),
            *(tr("Curve"), "", tr("Players")),
        )

    def replace(self, rows: Sequence[Row], total: int) -> None:
        self.beginResetModel()
        self.rows, self.total = list(rows), total
        self.endResetModel()

    def extend(self, rows: Sequence[Row]) -> None:
        # A match that ended meanwhile pushes rows that we already have into the next page.
        known = {row.match.id for row in self.rows}
        fresh = [row for row in rows if row.match.id not in known]
        if not fresh:
            self.total = len(self.rows)
            return
        self.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(fresh) - 1)
        self.rows += fresh
        self.endInsertRows()

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and len(self.rows) < self.total

    def fetchMore(self, parent: Index) -> None:
        self.more_wanted.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        shown = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._headers[section] if shown else None

    def data(self, index: Index, role: int = 0) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole:
            return ", ".join(filter(None, self.lines(index)))
        if role == Qt.ItemDataRole.ToolTipRole and index.column() == Column.PLAYERS:
            return plain_tooltip("\n".join(filter(None, self.lines(index))))
        return None

    def lines(self, index: Index) -> Sequence[str]:
        row = self.rows[index.row()]
        match = row.match
        match index.column():
            case Column.DATE:
                return formats.recent_day(match.started_at), formats.hour(match.started_at)
            case Column.MODE:
                return match.mode, wording.kind(match)
            case Column.RESULT:
                return wording.result(match)[0], wording.ending(match)
            case Column.SCORE:
                return (formats.score(match.score, match.team),)
            case Column.PREMATCH:
                return (formats.chance(match.prematch),)
            case Column.MARKS:
                return [wording.mark(mark)[0] for mark in match.marks]
            case Column.PLAYERS if row.info:
                return self._players(row.info)
        return ()

    def _players(self, info: MatchInfo) -> tuple[str, str]:
        names = self._look.names(info)
        ours, theirs = (
            ", ".join(names[p.seat] for p in info.starters(team) if p.seat != info.local_seat)
            for team in (info.team, 1 - info.team)
        )
        mates = tr("with {names}", names=ours) if ours and info.local_seat is not None else ours
        return tr("against {names}", names=theirs), mates


def _draw_small_curve(painter: QPainter, look: Look, box: QRectF, wins: Sequence[float]) -> None:
    if len(wins) < 2:
        return
    middle = box.center().y()
    painter.setPen(pen(look.colours.border))
    painter.drawLine(QPointF(box.left(), middle), QPointF(box.right(), middle))
    step = box.width() / (len(wins) - 1)
    points = [
        QPointF(box.left() + step * index, box.bottom() - box.height() * win)
        for index, win in enumerate(wins)
    ]
    draw_lead(painter, look, box, QPolygonF(points), ("good", "bad"), 1.5)


class _Painter(QStyledItemDelegate):
    def __init__(self, table: "MatchTable", look: Look) -> None:
        super().__init__(table)
        self._model, self._look = table.matches, look

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, match = self._look, self._model.rows[index.row()].match
        cell, column = QRectF(option.rect), index.column()
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            fill(painter, cell, look.colours.selected)
        if index.row():
            fill(painter, QRectF(cell.left(), cell.top(), cell.width(), 1), look.colours.border)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box = cell.adjusted(10, 6, -4, -6)
        if column == Column.CURVE:
            wins = [each / 100 for each in match.spark]
            _draw_small_curve(painter, look, box.adjusted(0, 1, -6, -1), wins)
        elif column == Column.MARKS:
            painter.setFont(font_like(option.font, 0.82, bold=True))
            self._draw_marks(painter, box, [wording.mark(mark) for mark in match.marks])
        elif lines := [line for line in self._model.lines(index) if line]:
            box.setHeight(box.height() / len(lines))
            ink = wording.result(match)[1] if column == Column.RESULT else "text"
            bold = column in (Column.RESULT, Column.SCORE)
            scale = 1.2 if column == Column.SCORE else 1.0
            painter.setFont(font_like(option.font, scale, bold=bold))
            draw_text(painter, box, lines[0], look.ink(ink))
            if len(lines) > 1:
                painter.setFont(font_like(option.font, 0.88))
                draw_text(painter, box.translated(0, box.height()), lines[1], look.colours.muted)
        painter.restore()

    def _draw_marks(self, painter: QPainter, box: QRectF, marks: list[tuple[str, Ink]]) -> None:
        height = painter.fontMetrics().height() + 4
        top = box.center().y() - len(marks) * (height + 2) / 2 + 1
        for number, (text, ink) in enumerate(marks):
            width = min(painter.fontMetrics().horizontalAdvance(text) + 16, box.width())
            pill = QRectF(box.left(), top + number * (height + 2), width, height)
            fill(painter, pill, self._look.ink(ink, 0.14), height / 2)
            draw_text(painter, pill, text, self._look.ink(ink), CENTRE)


class MatchTable(QTableView):
    opened = Signal(str)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.matches = MatchModel(look)
        self.matches.setParent(self)
        self.setItemDelegate(_Painter(self, look))
        show_as_rows(self, self.matches, tr("Matches"), self.fontMetrics().height() * 2 + 18)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(Column.PLAYERS, QHeaderView.ResizeMode.Stretch)
        digit = self.fontMetrics().horizontalAdvance("0")
        for column, digits in enumerate((10, 9, 11, 6, 9, 15, 10)):
            self.setColumnWidth(column, max(digit * digits + 18, header.sectionSizeHint(column)))
        self.doubleClicked.connect(lambda _index: self.open_current())

    def selected_ids(self) -> list[str]:
        rows = [index.row() for index in self.selectionModel().selectedRows()]
        return [self.matches.rows[row].match.id for row in sorted(rows)]

    def open_current(self) -> None:
        if self.matches.rows:
            self.opened.emit(self.matches.rows[max(self.currentIndex().row(), 0)].match.id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Hide the names in a narrow window."""
        super().resizeEvent(event)
        needed = sum(map(self.columnWidth, range(Column.PLAYERS))) + LEAST_ROOM_FOR_NAMES
        self.setColumnHidden(Column.PLAYERS, self.width() < needed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.selectRow(0 if event.key() == Qt.Key.Key_Home else len(self.matches.rows) - 1)
        else:
            super().keyPressEvent(event)
