"""A match's headline, and the picture of it to share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from rlprob.history.summary import MatchSummary
from rlprob.pipeline.record import MatchRecord
from rlprob.review.moments import key_moments
from rlprob.review.story import CurveStory
from rlprob.review.types import Review

from ..i18n import tr
from ..widgets import Card, row
from . import formats, wording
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
    layout = QVBoxLayout()
    layout.setSpacing(0)
    layout.addLayout(
        row(
            Cell(look, word, ink, bold=True, scale=1.8),
            Cell(look, formats.score(match.score, match.team), bold=True, scale=1.8),
            *marks,
            None,
            spacing=12,
        )
    )
    layout.addWidget(Cell(look, details, "muted", shrinks=True))
    return layout


def picture(
    look: Look, match: MatchSummary, record: MatchRecord, review: Review | None = None
) -> QImage:
    """With a `review`, its labelled curve. Other players' mistakes are never on it."""
    top = row(headline(look, match))
    top.setStretch(0, 1)
    top.addLayout(_figure(look, tr("At kickoff"), formats.chance(match.prematch)))
    card = Card()
    if review and review.touches:
        review = as_shown(look, record, review)
        card.add(ReviewCurve(look, record, review, [each.touch for each in key_moments(review)]))
        if review.own and review.own.accuracy is not None:
            top.addSpacing(20)
            top.addLayout(_figure(look, tr("Accuracy"), formats.number(review.own.accuracy)))
    elif record.curve:
        card.add(CurveChart(look, CurveStory(record), 200))

    sheet = QWidget()
    sheet.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    sheet.setFixedSize(*SIZE)
    layout = QVBoxLayout(sheet)
    layout.setContentsMargins(28, 22, 28, 18)
    layout.setSpacing(12)
    layout.addLayout(top)
    layout.addWidget(card, 1)
    layout.addLayout(_sides(look, record))
    image = QImage(sheet.size() * SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(SHARPNESS)
    sheet.render(image)
    image.setDevicePixelRatio(1)
    return image


def _figure(look: Look, name: str, value: str) -> QVBoxLayout:
    layout = QVBoxLayout()
    layout.setSpacing(0)
    layout.addWidget(Cell(look, value, bold=True, scale=1.8, figure=True))
    layout.addWidget(Cell(look, name, "muted", figure=True))
    return layout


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
