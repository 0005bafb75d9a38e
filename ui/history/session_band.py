"""The band over each session's matches in the list."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from rlprob.career.recap import Recap
from rlprob.career.session import Session

from .. import formats
from ..figures import draw_figure, figure_width
from ..fonts import capitals_font
from ..i18n import tr
from ..painting import draw_chip, draw_text, fill, font_like
from . import wording
from .look import Ink, Look, sign_ink

_MARGIN, _GAP, _DIGITS = 12, 18, 14


@dataclass(frozen=True)
class Group:
    """Neighbouring rows: one session's, or with no `session` one day's replays and watching."""

    at: float
    session: Session | None = None

    @property
    def has_recap(self) -> bool:
        return self.session is not None and self.session.wins + self.session.losses > 0


def band_words(group: Group, recap: Recap | None) -> list[tuple[str, Ink]]:
    """The day, then the record or nothing, then the details that are known so far."""
    day, session = wording.weekday(group.at), group.session
    if session is None:
        return [(day, "text"), ("", "text"), (tr("Replays and spectated matches"), "muted")]
    if not group.has_recap:
        return [(day, "text"), ("", "text"), (wording.hours(session), "muted")]
    words: list[tuple[str, Ink]] = [(day, "text"), (f"{session.wins}–{session.losses}", "text")]
    if recap:
        for mode, points in recap.mmr.items():
            change = formats.mmr_points(points, sure=recap.mmr_is_sure(mode))
            text = tr("{change} MMR in {mode}", change=change, mode=mode)
            known, ranked = recap.mmr_covers(mode)
            partial = f" ({wording.known_in(known, ranked)})" if known < ranked else ""
            words.append((text + partial, sign_ink(points)))
        if recap.accuracy is not None:
            words.append((tr("Accuracy {number}", number=formats.number(recap.accuracy)), "muted"))
    surplus = formats.signed(session.wins - session.expected_wins)
    words.append((tr("{surplus} wins against expected", surplus=surplus), "muted"))
    return words


def draw_band(
    painter: QPainter, look: Look, font: QFont, box: QRectF, group: Group, recap: Recap | None
) -> None:
    (day, _), (record, _), *details = band_words(group, recap)
    fill(painter, box, look.colours.raised)
    room = box.adjusted(_MARGIN, 0, -_MARGIN, 0)
    painter.setFont(capitals_font(font, 0.8))
    if group.has_recap:
        width = painter.fontMetrics().horizontalAdvance(tr("Recap")) + 24
        chip = QRectF(room.right() - width, room.top() + 6, width, room.height() - 12)
        draw_chip(painter, chip, tr("Recap"), look.colours.accent)
        room.setRight(chip.left() - _GAP)
    painter.setFont(capitals_font(font, 0.95))
    draw_text(painter, room, day, look.colours.text)
    room.setLeft(room.left() + max(painter.fontMetrics().horizontalAdvance(day) + _GAP, 130))
    if record:
        draw_figure(painter, room, record, look.colours.text, _DIGITS)
        room.setLeft(room.left() + figure_width(record, _DIGITS) + _GAP)
    for text, ink in details:
        painter.setFont(font_like(font, 0.95, bold=ink != "muted"))
        width = painter.fontMetrics().horizontalAdvance(text) + 2
        if width > room.width():
            break
        draw_text(painter, room, text, look.ink(ink))
        room.setLeft(room.left() + width + _GAP)
