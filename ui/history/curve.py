"""A match's win-probability curve."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from rlprob.match.events import REGULATION_SECONDS
from rlprob.review.story import CurveStory, Highlight

from .. import formats
from ..i18n import tr
from ..painting import CENTRE, dot, draw_text, fill, font_like, pen
from .chart import Chart, draw_lead, percent_ticks
from .look import Look, team_ink


def describe_moment(moment: Highlight, story: CurveStory, names: Sequence[str]) -> str:
    info = story.record.info
    if moment.kind == "chance":
        return tr("Big chance for {team}, no goal", team=formats.team_name(moment.team))
    if moment.kind == "left" and moment.seat is not None:
        return tr("{name} left", name=names[moment.seat])
    scorer = formats.team_name(moment.team)
    if moment.seat is not None and info.players[moment.seat].team == moment.team:
        scorer = names[moment.seat]
    score = formats.score(moment.score or (0, 0), info.team)
    return tr("{score}, goal by {name}", score=score, name=scorer)


class CurveChart(Chart):
    """A match's curve with its goals and big chances. The story needs at least one forecast."""

    top_margin = 32.0

    def __init__(self, look: Look, story: CurveStory, height: int) -> None:
        super().__init__(look, tr("Chance of winning"), height)
        self.story = story
        self.names = look.names(story.record.info)
        self.stops = story.positions
        end = max(self.stops[-1], REGULATION_SECONDS)
        self.x_range = (0, end)
        self.x_ticks = [(x, formats.clock(x)) for x in range(0, int(end) + 1, 60)]
        self.y_ticks = percent_ticks()

    def read_out(self, index: int) -> tuple[float, list[str]]:
        story, point = self.story, self.story.curve[index]
        lines = [
            tr("{chance} to win", chance=formats.chance(point.win)),
            f"{formats.clock(point.played, story.in_overtime(point.t))}  ·  "
            + formats.score(story.score_at(point.t), story.record.info.team),
            formats.range_90(formats.chance, point.low, point.high),
        ]
        near = [m for m in story.moments if abs(self.stops[m.index] - self.stops[index]) < 1.5]
        return point.win, lines + [describe_moment(m, story, self.names) for m in near[:2]]

    def draw(self, painter: QPainter) -> None:
        self.draw_curve(painter)
        self._draw_chances(painter)

    def draw_curve(self, painter: QPainter) -> None:
        colours, record, curve = self.look.colours, self.story.record, self.story.curve
        xs = self.story.positions
        if self.story.overtime_from is not None:
            box = QRectF(self.at(REGULATION_SECONDS, 1), self.plot.bottomRight())
            painter.fillRect(box, self.look.ink("muted", 0.1))
            word = tr("Overtime")
            if painter.fontMetrics().horizontalAdvance(word) + 8 > box.width():
                word = tr("OT")
            strip = QRectF(box.center().x() - 60, box.bottom() - 22, 120, 20)
            draw_text(painter, strip, word, colours.muted, CENTRE)
        painter.setPen(pen(colours.outline))
        painter.drawLine(self.at(0, 0.5), self.at(self.x_range[1], 0.5))
        lows, highs = [point.low for point in curve], [point.high for point in curve]
        self.draw_band(painter, xs, lows, highs, self.look.ink("muted", 0.24))
        line = self.polygon(xs, [point.win for point in curve])
        if record.result and record.result.winner is not None:
            line.append(self.at(xs[-1], record.result.winner == record.info.team))
        inks = team_ink(record.info.team), team_ink(1 - record.info.team)
        draw_lead(painter, self.look, self.plot, line, inks, 2)
        self._draw_goals(painter)

    def _draw_goals(self, painter: QPainter) -> None:
        colours = self.look.colours
        painter.setFont(font_like(self.font(), 0.82, bold=True))
        free_from = float(self.width())
        for goal in reversed(self.story.moments):
            if goal.score is None:
                continue
            ink, top = team_ink(goal.team), self.at(self.story.positions[goal.index], 1)
            painter.setPen(pen(self.look.ink(ink, 0.45), dashed=True))
            painter.drawLine(QPointF(top.x(), top.y() - 8), QPointF(top.x(), self.plot.bottom()))
            text = formats.score(goal.score, self.story.record.info.team)
            width = painter.fontMetrics().horizontalAdvance(text) + 10
            left = min(top.x() - width / 2, free_from - width - 2)
            if top.x() > left + width + 6:  # no room for its label in a flurry of goals
                dot(painter, QPointF(top.x(), top.y() - 5), 3.5, self.look.ink(ink), colours.card)
                continue
            pill = QRectF(left, 5, width, 19)
            fill(painter, pill, self.look.ink(ink), 6)
            draw_text(painter, pill, text, colours.card, CENTRE)
            free_from = left

    def _draw_chances(self, painter: QPainter) -> None:
        for moment in self.story.moments:
            if moment.kind == "chance":
                at = self.at(self.stops[moment.index], moment.before)
                corners = ((0, -6), (6, 0), (0, 6), (-6, 0))
                painter.setPen(pen(self.look.colours.card, 1.5))
                painter.setBrush(self.look.ink(team_ink(moment.team)))
                painter.drawPolygon(QPolygonF([at + QPointF(x, y) for x, y in corners]))
