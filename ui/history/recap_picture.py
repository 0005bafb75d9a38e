"""A session's recap as a picture to share. It is dark in both themes, like the overlay."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QLinearGradient, QPainter, QRadialGradient

from rlprob.career.ladder import Place
from rlprob.career.played import Played
from rlprob.career.recap import Recap
from rlprob.names import shown_name

from .. import formats
from ..figures import draw_figure, figure_width
from ..i18n import tr
from ..overlay.canvas import fitted, font
from ..painting import (
    CENTRE,
    RIGHT,
    draw_slashes,
    draw_text,
    fill,
    fill_slanted,
    plate,
    smooth_painter,
)
from ..theme import RAIL, Colours, colours
from . import wording
from .look import Ink, Look, sign_ink
from .rank_parts import draw_rank_bar
from .share import SHARPNESS, SIZE
from .spark import draw_spark

MOST_TILES = 24

_LEFT, _RIGHT = 44, SIZE[0] - 44
_WIDTH = _RIGHT - _LEFT
_TILES = QRectF(_LEFT, 246, _WIDTH, 168)
_TILES_IN_ONE_ROW = 9
_GAP = 8
_JOIN = "  ·  "


class _DarkLook(Look):
    @property
    def colours(self) -> Colours:
        return colours(self.colour_blind, dark=True)


def recap_picture(look: Look, recap: Recap, *, teammates: bool = False) -> QImage:
    """The recap. It names no one else unless `teammates`, and no one at all if names are hidden."""
    look = _DarkLook(look.colour_blind, look.hide_names)
    image = QImage(SIZE[0] * SHARPNESS, SIZE[1] * SHARPNESS, QImage.Format.Format_RGB32)
    with smooth_painter(image) as painter:
        painter.scale(SHARPNESS, SHARPNESS)
        _draw_ground(painter, look, recap)
        _draw_title(painter, look, recap, who_played(look, recap, teammates))
        _draw_headline(painter, look, recap)
        _draw_tiles(painter, look, recap.played[-MOST_TILES:])
        _draw_totals(painter, look, recap)
    return image


def who_played(look: Look, recap: Recap, teammates: bool) -> str:
    if look.hide_names:
        return ""
    mates = ", ".join(map(shown_name, recap.teammates)) if teammates else ""
    return _JOIN.join(
        filter(None, (shown_name(recap.own_name), mates and tr("with {names}", names=mates)))
    )


def _leaning(size: int) -> QFont:
    face = QFont(font(size, capitals=True))
    face.setItalic(True)
    return face


def _draw_ground(painter: QPainter, look: Look, recap: Recap) -> None:
    whole = QRectF(0, 0, *SIZE)
    shade = QLinearGradient(0, 0, 0, SIZE[1])
    shade.setColorAt(0, QColor(RAIL[0]))
    shade.setColorAt(1, QColor(RAIL[1]))
    painter.fillRect(whole, shade)
    glow = QRadialGradient(QPointF(120, 60), 560)
    ink: Ink = "good" if recap.session.wins > recap.session.losses else "accent"
    glow.setColorAt(0, look.ink(ink, 0.2))
    glow.setColorAt(1, look.ink(ink, 0))
    painter.fillRect(whole, glow)
    # The night's results run along the top edge.
    step = SIZE[0] / len(recap.played)
    for number, each in enumerate(recap.played):
        bar = QRectF(number * step, 0, step - min(3, step / 3), 6)
        fill_slanted(painter, bar, look.ink("good" if each.match.won else "bad"))


def _draw_title(painter: QPainter, look: Look, recap: Recap, names: str) -> None:
    c, session = look.colours, recap.session
    painter.setFont(_leaning(24))
    draw_text(painter, QRectF(_LEFT, 28, 520, 32), tr("Session recap"), c.text)
    painter.setFont(font(14))
    when = _JOIN.join(filter(None, (wording.long_day(session.started_at), wording.hours(session))))
    draw_text(painter, QRectF(_LEFT, 60, 420, 22), when, c.muted)
    painter.setFont(font(15, bold=True))
    draw_text(painter, QRectF(_RIGHT - 440, 60, 440, 22), names, c.text, RIGHT)
    brand = QFont(font(19, bold=True))
    brand.setItalic(True)
    painter.setFont(brand)
    width = painter.fontMetrics().horizontalAdvance("rlprob") + 4
    draw_text(painter, QRectF(_RIGHT - width, 28, width + 4, 30), "rlprob", c.text)
    draw_slashes(painter, QRectF(_RIGHT - width - 26, 36, 20, 15))


def _draw_headline(painter: QPainter, look: Look, recap: Recap) -> None:
    session, place = recap.session, recap.place
    record = f"{session.wins}–{session.losses}"
    note = tr("{expected:.1f} wins expected", expected=session.expected_wins)
    x = _draw_large(painter, look, _LEFT, record, look.ink("text"), tr("Won and lost"), note)
    changes = {m: formats.mmr_points(p, sure=recap.mmr_is_sure(m)) for m, p in recap.mmr.items()}
    if changes:
        mode, *others = changes
        known, ranked = recap.mmr_covers(mode)
        notes = [tr("{change} MMR in {mode}", change=changes[each], mode=each) for each in others]
        if known < ranked:
            notes = [wording.known_in(known, ranked), *notes][:2]
        figure, ink = changes[mode], look.ink(sign_ink(recap.mmr[mode]))
        _draw_large(painter, look, x, figure, ink, f"{tr('MMR')} {mode}", _JOIN.join(notes))
    if place:
        _draw_rank(painter, look, QRectF(_RIGHT - 300, 114, 300, 110), place)


def _draw_large(
    painter: QPainter, look: Look, x: float, figure: str, colour: QColor, caption: str, note: str
) -> float:
    """Returns where the next one can begin."""
    width = min(figure_width(figure, 72), 240)
    draw_figure(painter, QRectF(x, 110, width, 72), figure, colour, 72)
    painter.setFont(font(12, capitals=True))
    draw_text(painter, QRectF(x, 192, 260, 18), caption, look.colours.text)
    painter.setFont(font(13))
    draw_text(painter, QRectF(x, 210, 300, 18), note, look.colours.muted)
    return x + max(width, 190) + 48


def _draw_rank(painter: QPainter, look: Look, box: QRectF, place: Place) -> None:
    standing = place.standing
    c, (x, y, width) = look.colours, (box.left(), box.top(), box.width())
    painter.setFont(_leaning(24))
    draw_text(painter, QRectF(x, y, width, 32), tr(standing.rank), c.text, RIGHT)
    painter.setFont(font(14))
    facts = (standing.mode, wording.division(standing), f"{standing.mmr} {tr('MMR')}")
    draw_text(
        painter, QRectF(x, y + 32, width, 22), _JOIN.join(filter(None, facts)), c.muted, RIGHT
    )
    draw_rank_bar(painter, look, QRectF(x + 40, y + 62, width - 40, 9), standing)
    painter.setFont(font(13))
    draw_text(
        painter,
        QRectF(x - 20, y + 78, width + 20, 18),
        wording.to_next_rank(place),
        c.muted,
        RIGHT,
    )


def _draw_tiles(painter: QPainter, look: Look, played: Sequence[Played]) -> None:
    lines = 1 if len(played) <= _TILES_IN_ONE_ROW else 2
    across = max(math.ceil(len(played) / lines), 3)
    width, height = (_WIDTH + _GAP) / across - _GAP, (_TILES.height() + _GAP) / lines - _GAP
    for number, each in enumerate(played):
        line, place = divmod(number, across)
        corner = _TILES.topLeft() + QPointF(place * (width + _GAP), line * (height + _GAP))
        _draw_tile(painter, look, QRectF(corner.x(), corner.y(), width, height), each, lines == 1)


def _draw_tile(painter: QPainter, look: Look, box: QRectF, played: Played, tall: bool) -> None:
    match, c = played.match, look.colours
    word, ink = wording.result(match)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look.ink("text", 0.055))
    painter.drawPolygon(plate(box, 8))
    fill(painter, QRectF(box.left(), box.bottom() - 3, box.width(), 3), look.ink(ink))
    inner, score = box.adjusted(7, 8, -7, -9), formats.score(match.score, match.team)
    change = wording.mmr_change(played.mmr) if played.mmr else ""
    if tall:
        painter.setFont(font(11, capitals=True))
        draw_text(
            painter,
            QRectF(inner.left(), inner.top(), inner.width(), 16),
            word,
            look.ink(ink),
            CENTRE,
        )
        draw_figure(
            painter,
            QRectF(inner.left(), inner.top() + 22, inner.width(), 26),
            score,
            c.text,
            24,
            CENTRE,
        )
        draw_spark(painter, look, inner.adjusted(2, 62, -2, -28), match)
        painter.setFont(font(12))
        foot = QRectF(inner.left(), inner.bottom() - 18, inner.width(), 18)
        draw_text(painter, foot, match.mode, c.muted)
        painter.setFont(font(13, bold=True))
        draw_text(painter, foot, change, look.ink(ink), RIGHT)
    else:
        top = QRectF(inner.left(), inner.top(), inner.width(), 16)
        draw_figure(painter, top, score, c.text, 13)
        painter.setFont(font(12, bold=True))
        if figure_width(score, 13) + painter.fontMetrics().horizontalAdvance(change) < top.width():
            draw_text(painter, top, change, look.ink(ink), RIGHT)
        draw_spark(painter, look, inner.adjusted(0, 22, 0, 0), match)


def _draw_totals(painter: QPainter, look: Look, recap: Recap) -> None:
    figures = []
    if totals := recap.totals:
        names = (tr("Goals"), tr("Assists"), tr("Saves"), tr("Shots"))
        counts = (totals.goals, totals.assists, totals.saves, totals.shots)
        figures += list(zip(names, map(str, counts), strict=True))
    if recap.accuracy is not None:
        figures.append((tr("Accuracy"), formats.number(recap.accuracy)))
    if comeback := recap.best_comeback:
        figures.append((tr("Came back from"), formats.chance(comeback.lowest)))
    if recap.best_streak > 1:
        figures.append((tr("Wins in a row"), str(recap.best_streak)))
    width = _WIDTH / max(len(figures), 1)
    for number, (name, figure) in enumerate(figures):
        x = _LEFT + number * width
        if number:
            fill(painter, QRectF(x, 448, 1, 54), look.colours.border)
        draw_figure(painter, QRectF(x, 446, width, 32), figure, look.colours.text, 30, CENTRE)
        painter.setFont(fitted(name, width - 10, 11, capitals=True))
        draw_text(painter, QRectF(x, 486, width, 18), name, look.colours.muted, CENTRE)
