"""What pages are made of: cells, tables, bars and figures."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QLabel, QSizePolicy, QWidget

from rlprob.match.pitch import clamp

from .. import formats
from ..painting import LEFT, RIGHT, dot, draw_text, fill, font_like, pen, smooth_painter
from ..widgets import Card, label, plain_tooltip, row
from .look import Ink, Look, sign_ink


class Cell(QLabel):
    """One line of plain text in a theme colour. If it `shrinks`, its tooltip has it whole."""

    def __init__(
        self,
        look: Look,
        text: str,
        ink: Ink = "text",
        *,
        bold: bool = False,
        scale: float = 1.0,
        figure: bool = False,
        shrinks: bool = False,
    ) -> None:
        super().__init__()
        self._look, self._align, self._shrinks = look, RIGHT if figure else LEFT, shrinks
        self.ink = ink
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(font_like(self.font(), scale, bold=bold))
        if shrinks:
            self.setToolTip(plain_tooltip(text))

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 3, metrics.height() + 4)

    def minimumSizeHint(self) -> QSize:
        whole = self.sizeHint()
        return QSize(min(whole.width(), 70), whole.height()) if self._shrinks else whole

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colour = self._look.ink(self.ink)
            draw_text(painter, QRectF(self.rect()), self.text(), colour, self._align)


class Bar(QWidget):
    """A value on a scale: a bar from zero, or with an `interval`, a dot on its range."""

    def __init__(
        self,
        look: Look,
        value: float,
        scale: tuple[float, float],
        *,
        interval: tuple[float, float] | None = None,
        ink: Ink | None = None,
    ) -> None:
        super().__init__()
        self._look, self._value, self._scale, self._interval = look, value, scale, interval
        self._ink = ink or sign_ink(value)
        self.setMinimumSize(44, 20)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def _x(self, value: float) -> float:
        low, high = self._scale
        return 6 + (self.width() - 12) * clamp((value - low) / (high - low), 0, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, middle, zero = self._look.colours, self.height() / 2, self._x(0)
        with smooth_painter(self) as painter:
            fill(painter, QRectF(6, middle - 4, self.width() - 12, 8), colours.raised, 4)
            left, right = sorted(map(self._x, self._interval or (0, self._value)))
            colour = self._look.ink(self._ink, 0.4 if self._interval else 1)
            fill(painter, QRectF(left, middle - 4, right - left, 8), colour, 4)
            if self._scale[0] < 0:
                painter.setPen(pen(colours.muted))
                painter.drawLine(QPointF(zero, 1), QPointF(zero, self.height() - 1))
            if self._interval:
                at = QPointF(self._x(self._value), middle)
                dot(painter, at, 5.5, self._look.ink(self._ink), colours.card)


def points_cell(look: Look, points: float, digits: int = 1) -> Cell:
    ink = sign_ink(round(points, digits))
    return Cell(look, formats.signed(points, digits), ink, bold=True, figure=True)


def table(
    look: Look, headers: Sequence[str], rows: Sequence[Sequence[str | QWidget]], wide: int = 0
) -> QGridLayout:
    """A grid of cells. Strings up to the `wide` column are words; later ones are figures.

    A table with headers is ruled, and spreads its figures out.
    """
    grid = QGridLayout()
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(4 if headers else 6)
    for column, text in enumerate(headers):
        grid.addWidget(Cell(look, text, "muted", scale=0.88, figure=column > wide), 0, column)
        grid.setColumnStretch(column, 1)
    grid.setColumnStretch(wide, 4)
    for number, cells in enumerate(rows, 1):
        if headers:
            rule = QFrame()
            rule.setProperty("rule", True)
            grid.addWidget(rule, 2 * number - 1, 0, 1, len(headers))
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                words = column <= wide
                cell = Cell(look, cell, figure=not words, shrinks=words)
            grid.addWidget(cell, 2 * number, column)
    return grid


def figure_card(look: Look, title: str, value: str, note: str, ink: Ink = "text") -> Card:
    card = Card()
    card.body.setSpacing(2)
    card.add(label(title, "muted"), Cell(look, value, ink, bold=True, scale=1.9, shrinks=True))
    return card.add(label(note, "muted"))


def side_by_side(*cards: Card, shares: Sequence[int] = ()) -> QHBoxLayout:
    """Cards of equal width, or in the given shares, with their contents at the top."""
    layout = row(spacing=12)
    for card, share in zip(cards, shares or [1] * len(cards), strict=True):
        if not card.body.expandingDirections() & Qt.Orientation.Vertical:
            card.body.addStretch()
        layout.addWidget(card, share)
    return layout
