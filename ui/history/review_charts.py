"""The review's pictures: labelled touches on the curve and the pitch, and the evaluation bar."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QIcon, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from rlprob.forecast.types import CurvePoint
from rlprob.pipeline.record import MatchRecord
from rlprob.review.story import CurveStory
from rlprob.review.types import LABEL_NAMES, Review, ReviewedTouch, TouchLabel

from .. import formats
from ..i18n import tr
from ..painting import CENTRE, dot, draw_text, fill, font_like, list_icon, pen, smooth_painter
from .curve import CurveChart
from .look import Ink, Look, team_ink
from .pitch import Pitch

# Chess's own marks, so that colour is never the only signal.
GLYPHS: dict[TouchLabel, tuple[str, Ink]] = {
    "brilliant": ("!!", "special"),
    "great": ("!", "good"),
    "best": ("★", "good"),
    "inaccuracy": ("?!", "warning"),
    "miss": ("×", "warning"),
    "mistake": ("?", "bad"),
    "blunder": ("??", "bad"),
}


def draw_touch(
    painter: QPainter, look: Look, at: QPointF, touch: ReviewedTouch, radius: float
) -> None:
    if touch.label not in GLYPHS:
        dot(painter, at, radius * 0.6, look.ink(team_ink(touch.team)), look.colours.card)
        return
    glyph, ink = GLYPHS[touch.label]
    dot(painter, at, radius + 2.5, look.ink(team_ink(touch.team)), look.colours.card)
    dot(painter, at, radius, look.ink(ink), look.colours.card)
    font = painter.font()
    font.setPixelSize(round(radius * 1.2))
    font.setBold(True)
    painter.setFont(font)
    draw_text(painter, QRectF(at.x() - 20, at.y() - 20, 40, 40), glyph, look.colours.card, CENTRE)


def touch_icon(look: Look, touch: ReviewedTouch) -> QIcon:
    picture = QPixmap(66, 66)
    picture.setDevicePixelRatio(3)
    picture.fill(Qt.GlobalColor.transparent)
    with smooth_painter(picture) as painter:
        draw_touch(painter, look, QPointF(11, 11), touch, 8)
    return list_icon(picture)


def _ring(painter: QPainter, look: Look, at: QPointF) -> None:
    painter.setPen(pen(look.colours.text, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, 15, 15)


class ReviewCurve(CurveChart):
    """The review's own curve. The cursor rests on touches, and a click picks one."""

    picked = Signal(int)

    def __init__(
        self, look: Look, record: MatchRecord, review: Review, marked: Sequence[int]
    ) -> None:
        wins = [(point, point.win / 100) for point in review.curve]
        curve = tuple(CurvePoint(p.t, p.played, win, win, win, win, 0, 0) for p, win in wins)
        story = CurveStory(replace(record, curve=curve))
        super().__init__(look, story, 250)
        self.review, self.marked = review, marked
        self.chosen: int | None = None
        indices = [story.index_at(touch.t) for touch in review.touches]
        self.stops = [story.positions[index] for index in indices]
        self._wins = [curve[index].win for index in indices]

    def read_out(self, index: int) -> tuple[float, list[str]]:
        touch = self.review.touches[index]
        label = f"  ·  {tr(LABEL_NAMES[touch.label])}" if touch.label else ""
        return self._wins[index], [
            touch.name + label,
            f"{formats.clock(touch.played, touch.overtime)}  ·  "
            + formats.score(touch.score, self.review.team),
            tr("{points} points for their side", points=formats.signed(touch.gain)),
        ]

    def _place(self, index: int) -> QPointF:
        return self.at(self.stops[index], self._wins[index])

    def nearest(self, position: QPointF) -> int:
        near = [i for i in self.marked if (self._place(i) - position).manhattanLength() < 12]
        return near[-1] if near else super().nearest(position)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.picked.emit(self.nearest(event.position()))

    def draw(self, painter: QPainter) -> None:
        self.draw_curve(painter)
        for index in self.marked:
            draw_touch(painter, self.look, self._place(index), self.review.touches[index], 7.5)
        if self.chosen is not None:
            at = self._place(self.chosen)
            draw_touch(painter, self.look, at, self.review.touches[self.chosen], 10)
            _ring(painter, self.look, at)


class EvaluationBar(QWidget):
    """The reviewed side's chance, filling a bar from the bottom, under its edge in goals."""

    def __init__(self, look: Look, team: int) -> None:
        super().__init__()
        self._look, self._team = look, team
        self.win, self.edge = 50.0, 0.0
        self.setFixedWidth(48)
        self.setAccessibleName(tr("Edge in goals"))
        self.setToolTip(tr("Edge in goals"))

    def show_touch(self, touch: ReviewedTouch) -> None:
        self.win, self.edge = touch.win, touch.evaluation
        self.setAccessibleDescription(formats.signed(self.edge))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, width = self._look, self.width()
        with smooth_painter(self) as painter:
            painter.setFont(font_like(self.font(), 0.88))
            foot = painter.fontMetrics().height() + 12
            bar = QRectF(width / 2 - 9, ReviewCurve.top_margin, 18, 0)
            bar.setBottom(self.height() - foot)
            split = bar.bottom() - bar.height() * self.win / 100
            caption = QRectF(0, bar.bottom() + 8, width, foot - 12)
            draw_text(painter, caption, tr("goals"), look.colours.muted, CENTRE)
            painter.setFont(font_like(self.font(), bold=True))
            figure = formats.signed(self.edge)
            draw_text(painter, QRectF(0, 4, width, 22), figure, look.colours.text, CENTRE)
            for team, top, bottom in (
                (1 - self._team, 0, split - 1),
                (self._team, split + 1, self.height()),
            ):
                painter.setClipRect(QRectF(0, top, width, bottom - top))
                fill(painter, bar, look.ink(team_ink(team)), 6)


class TouchMap(Pitch):
    """The chosen touch, the play that led to it, where the ball went, and the player's others."""

    def __init__(self, look: Look, review: Review) -> None:
        super().__init__(look, review.team, tr("Where the touch was made"))
        self.review = review
        self.chosen: int | None = None

    def _place(self, touch: ReviewedTouch) -> QPointF:
        return self.at(touch.x, touch.y)

    def draw(self, painter: QPainter) -> None:
        if self.chosen is None:
            return
        look, touches = self.look, self.review.touches
        touch = touches[self.chosen]
        at = self._place(touch)
        painter.setPen(pen(look.ink(team_ink(touch.team), 0.3), 4))
        for other in touches:
            if other.seat == touch.seat:
                painter.drawPoint(self._place(other))
        end = at
        for earlier in reversed(touches[max(self.chosen - 2, 0) : self.chosen]):
            if earlier.outcome not in ("kept", "lost"):
                break
            start = self._place(earlier)
            painter.setPen(pen(look.colours.muted, 1.2, dashed=True))
            painter.drawLine(start, end)
            dot(painter, start, 4.5, look.ink(team_ink(earlier.team)), look.colours.card)
            end = start
        if touch.outcome in ("goal", "conceded"):
            defender = 1 - touch.team if touch.outcome == "goal" else touch.team
            self.draw_arrow(painter, at, self.goal_of(defender))
        elif touch.outcome != "stopped" and self.chosen + 1 < len(touches):
            self.draw_arrow(painter, at, self._place(touches[self.chosen + 1]))
        draw_touch(painter, look, at, touch, 10)
        _ring(painter, look, at)
