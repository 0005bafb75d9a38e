"""A match's headline, and the picture of it to share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from rlprob.history.summary import MatchSummary
from rlprob.pipeline.record import MatchRecord
from rlprob.review.moments import key_moments
from rlprob.review.story import CurveStory
from rlprob.review.types import Review

from .. import formats
from ..i18n import tr
from ..widgets import Card, column, panel, row
from . import wording
from .curve import CurveChart
from .look import Look, team_ink
from .parts import Cell
from .review_charts import ReviewCurve
from .review_view import as_shown

SIZE = (960, 540)
SHARPNESS = 2


def headline(look: Look, match: MatchSummary) -> QVBoxLayout:
    word, ink = wording.result(match)
    marks = [Cell(look, *wording.mark(mark), bold=True) for mark in match.marks]
    facts = (match.mode, wording.kind(match), wording.ending(match))
    details = "  ·  ".join([*filter(None, facts), formats.full_date(match.started_at)])
    outcome = Cell(look, word, ink, bold=True, scale=1.8)
    score = Cell(look, formats.score(match.score, match.team), bold=True, scale=1.8)
    top = row(outcome, score, *marks, None, spacing=12)
    return column(top, Cell(look, details, "muted", shrinks=True), spacing=0)


def picture(
    look: Look, match: MatchSummary, record: MatchRecord, review: Review | None = None
) -> QImage:
    """The match as a picture, with a `review`'s labels but never other players' mistakes."""
    title = headline(look, match)
    top = row(title, _figure(look, tr("At kickoff"), formats.chance(match.prematch)), grow=title)
    card = Card()
    if review and review.touches:
        review = as_shown(look, record, review)
        card.add(ReviewCurve(look, record, review, [each.touch for each in key_moments(review)]))
        if review.own and review.own.accuracy is not None:
            top.addSpacing(20)
            top.addLayout(_figure(look, tr("Accuracy"), formats.number(review.own.accuracy)))
    elif record.curve:
        card.add(CurveChart(look, CurveStory(record), 200))

    sides = _sides(look, record)
    sheet = panel(column(top, card, sides, spacing=12, grow=card, margins=(28, 22, 28, 18)))
    sheet.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    sheet.setFixedSize(*SIZE)
    image = QImage(sheet.size() * SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(SHARPNESS)
    sheet.render(image)
    image.setDevicePixelRatio(1)
    return image


def _figure(look: Look, name: str, value: str) -> QVBoxLayout:
    figure = Cell(look, value, bold=True, scale=1.8, figure=True)
    return column(figure, Cell(look, name, "muted", figure=True), spacing=0)


def _sides(look: Look, record: MatchRecord) -> QHBoxLayout:
    info, names = record.info, look.names(record.info)
    ours, theirs = (
        Cell(
            look,
            ", ".join(names[player.seat] for player in info.starters(team)),
            team_ink(team),
            bold=True,
            shrinks=True,
        )
        for team in (info.team, 1 - info.team)
    )
    for side in (ours, theirs):
        side.setMaximumWidth(SIZE[0] * 2 // 5)
    brand = Cell(look, "rlprob", "muted", bold=True)
    return row(ours, Cell(look, "–", "muted"), theirs, None, brand, spacing=10)
