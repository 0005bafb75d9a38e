"""A match's review: step through its key moments, and see how each player did."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from rlprob.pipeline.record import MatchRecord
from rlprob.review.labels import DEFINITIONS
from rlprob.review.moments import describe, key_moments
from rlprob.review.privacy import discreet, renamed
from rlprob.review.types import (
    ESTIMATE_LIMITS,
    LABEL_NAMES,
    LIMITS,
    NEGATIVE,
    PHASE_NAMES,
    PlayerReview,
    Review,
    ReviewedTouch,
)

from .. import formats
from ..i18n import tr
from ..widgets import Card, column, heading, label, row, symbol_button
from .look import Look, sign_ink, team_ink
from .pane import FIRST, notice, stacked
from .parts import Cell, points_cell, table
from .review_charts import GLYPHS, EvaluationBar, ReviewCurve, TouchMap, touch_icon
from .rows_view import Cells, RowsView


def as_shown(look: Look, record: MatchRecord, review: Review, blame_others: bool = False) -> Review:
    review = renamed(review, dict(enumerate(look.names(record.info))))
    return review if blame_others else discreet(review)


def review_view(
    look: Look,
    record: MatchRecord,
    review: Review,
    blame_others: bool,
    on_blame: Callable[[bool], object],
) -> QWidget:
    if not review.touches:
        text = tr("A review needs touches of the ball, and none were stored for this match.")
        return notice(tr("Nothing to review"), text)
    review = as_shown(look, record, review, blame_others)
    blame = QCheckBox(tr("Show other players' mistakes"))
    blame.setChecked(blame_others)
    blame.toggled.connect(on_blame)
    players = sorted(review.players, key=lambda player: player.team != review.team)
    stepper = Stepper(look, record, review)
    stepper.moments.setObjectName(FIRST)
    return stacked(
        stepper,
        Card().add(
            row(heading(tr("Players")), None, blame),
            _summary(look, players, blame_others),
            label(f"{_budget(review)} {tr(ESTIMATE_LIMITS)}", "muted"),
        ),
        _phases(look, players),
        Card(tr("What a review can and cannot show"), tr(LIMITS)).add(_glossary(look)),
    )


class Stepper(QWidget):
    """The curve, the pitch and the list of key moments, all on the same touch."""

    def __init__(self, look: Look, record: MatchRecord, review: Review) -> None:
        super().__init__()
        self.review = review
        self.key_touches = [moment.touch for moment in key_moments(review)]
        self.chosen = 0
        self.curve = ReviewCurve(look, record, review, self.key_touches)
        self.curve.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.bar = EvaluationBar(look, review.team)
        self.pitch = TouchMap(look, review)
        self.title, self.sentence = heading(""), label()
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.moments = self._list_moments(look)
        self.previous = symbol_button("←", tr("Previous moment"), lambda: self.step(-1))
        self.next = symbol_button("→", tr("Next moment"), lambda: self.step(1))
        for arrow in (self.previous, self.next):
            arrow.setFocusPolicy(Qt.FocusPolicy.NoFocus)

        top = row(self.title, self.previous, self.next, grow=self.title)
        below = row(spacing=12)
        below.addWidget(Card().add(top, self.sentence, self.moments), 3)
        below.addWidget(Card().add(self.pitch), 2)
        self.setLayout(column(Card().add(row(self.bar, self.curve)), below, spacing=12))

        self.curve.picked.connect(self.choose)
        self.moments.selectionModel().currentRowChanged.connect(self._choose_moment)
        for key, way in ((Qt.Key.Key_Left, -1), (Qt.Key.Key_Right, 1)):
            shortcut = QShortcut(QKeySequence(key), self, partial(self.step, way))
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.choose(self.key_touches[0] if self.key_touches else 0)

    def _list_moments(self, look: Look) -> RowsView:
        touches = [self.review.touches[index] for index in self.key_touches]

        def cells(number: int) -> Cells:
            touch = touches[number]
            return (
                (formats.clock(touch.played, touch.overtime), "muted"),
                (_name_of(touch), "text"),
                (touch.name, team_ink(touch.team)),
                (formats.signed(touch.gain), sign_ink(touch.gain)),
            )

        icons = [touch_icon(look, touch) for touch in touches]
        moments = RowsView(look, tr("Key moments"), len(touches), cells, (11, 12, None, 7), icons)
        moments.setIconSize(QSize(22, 22))
        moments.setFixedHeight(5 * moments.verticalHeader().defaultSectionSize() + 2)
        return moments

    def step(self, way: int) -> None:
        beyond = [index for index in self.key_touches[::way] if (index - self.chosen) * way > 0]
        if beyond:
            self.choose(beyond[0])

    def _choose_moment(self, index: QModelIndex) -> None:
        if index.isValid() and self.key_touches[index.row()] != self.chosen:
            self.choose(self.key_touches[index.row()])

    def choose(self, index: int) -> None:
        touch, keys = self.review.touches[index], self.key_touches
        self.chosen = self.curve.chosen = self.pitch.chosen = index
        self.bar.show_touch(touch)
        number = keys.index(index) if index in keys else -1
        place = tr("Key moment {number} of {count}", number=number + 1, count=len(keys))
        self.title.setText(place if number >= 0 else _name_of(touch))
        self.sentence.setText(tr(describe(touch)))
        self.moments.setAccessibleDescription(self.sentence.text())
        self.moments.setCurrentIndex(self.moments.model().index(number, 0))
        self.previous.setEnabled(any(key < index for key in keys))
        self.next.setEnabled(any(key > index for key in keys))
        self.update()


def _name_of(touch: ReviewedTouch) -> str:
    if touch.label in GLYPHS:
        return tr(LABEL_NAMES[touch.label])
    return tr("Goal") if touch.outcome in ("goal", "conceded") else tr("Touch")


def _name(look: Look, player: PlayerReview) -> Cell:
    return Cell(look, player.name, team_ink(player.team), bold=player.local, shrinks=True)


def _summary(look: Look, players: Sequence[PlayerReview], blame_others: bool) -> QGridLayout:
    headers = ["", tr("Accuracy"), tr("Win chance added"), tr("Played like")]
    headers += [glyph for glyph, _ in GLYPHS.values()]
    rows = []
    for player in players:
        estimate = player.estimate
        cells: list[str | QWidget] = [
            _name(look, player),
            Cell(look, formats.number(player.accuracy), bold=True, figure=True),
            points_cell(look, player.wpa),
            f"{estimate.rating} ({estimate.low}–{estimate.high})" if estimate else formats.MISSING,
        ]
        for name, (_, ink) in GLYPHS.items():
            count = player.labels.get(name, 0)
            withheld = name in NEGATIVE and not (player.local or blame_others)
            cell = Cell(
                look, "" if withheld else str(count), ink if count else "muted", figure=True
            )
            cell.setToolTip(tr(LABEL_NAMES[name]))
            cells.append(cell)
        rows.append(cells)
    return table(look, headers, rows)


def _budget(review: Review) -> str:
    budget = review.budget
    return tr(
        "From {start} at kickoff, touches added {touches} points, the clock {clock} and "
        "kickoffs {kickoffs}, to end at {end}.",
        start=formats.chance(budget.prematch / 100),
        touches=formats.signed(budget.touches),
        clock=formats.signed(budget.clock),
        kickoffs=formats.signed(budget.kickoffs),
        end=formats.chance(budget.result / 100),
    )


def _phases(look: Look, players: Sequence[PlayerReview]) -> Card:
    phases = [phase for phase in PHASE_NAMES if any(phase in each.phases for each in players)]
    headers = ["", tr("Touches"), *(tr(PHASE_NAMES[phase]) for phase in phases)]
    rows: list[list[str | QWidget]] = [
        [_name(look, p), str(p.touches), *(formats.number(p.phases.get(each)) for each in phases)]
        for p in players
    ]
    note = tr("A dash means too few touches for a score.")
    return Card(tr("Accuracy by phase")).add(table(look, headers, rows), label(note, "muted"))


def _glossary(look: Look) -> QGridLayout:
    rows: list[list[str | QWidget]] = []
    for name, text in LABEL_NAMES.items():
        glyph, ink = GLYPHS.get(name, ("", "text"))
        rows.append(
            [
                Cell(look, glyph, ink, bold=True),
                Cell(look, tr(text), ink),
                label(tr(DEFINITIONS[name])),
            ]
        )
    return table(look, (), rows, wide=2)
