"""One match: its result and review on the first screen, and its tables below."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QCheckBox, QWidget

from rlprob.career.recent_reviews import reviewed
from rlprob.errors import fault, writing_chosen
from rlprob.files import write_atomically
from rlprob.history.store import History
from rlprob.history.summary import MatchSummary
from rlprob.history.transfer import Progress
from rlprob.pipeline.record import MatchRecord
from rlprob.review.playback import Playback

from ..i18n import tr
from ..painting import png
from ..task import Task
from ..widgets import Fold, button, column, menu_button, panel, row, section, symbol_button
from . import wording
from .dialogs import ask_where_to_save
from .look import Look
from .overview import rosters, why_at_kickoff
from .page import Context, Page
from .pane import Pane, stacked
from .playback.animation import goal_gif
from .review_tables import glossary, players_card
from .review_view import ReviewView
from .share import figures, headline, picture
from .shown_review import ShownReview
from .transfers import Transfers

_NARROWEST = 760


def _review(look: Look, record: MatchRecord, _: Progress) -> ShownReview:
    review, path = reviewed(record)
    return ShownReview(look, record, review, Playback(record, review, path))


class MatchPage(Page):
    """Given `t`, a time of the record's own, it opens on the moment at that time."""

    closed = Signal()
    delete_wanted = Signal(list)

    def __init__(self, context: Context, match_id: str, t: float | None = None) -> None:
        super().__init__(context)
        self.match_id, self._t = match_id, t
        self._loaded: tuple[MatchSummary, MatchRecord] | None = None
        self.view: ReviewView | None = None
        back = symbol_button("←", tr("Back to the matches"), self.closed.emit)
        self.share = menu_button(
            tr("Share"),
            (tr("Save as an image…"), self.save_picture),
            (tr("Copy the image"), self.copy_picture),
        )
        self.share.setEnabled(False)
        delete = button(tr("Delete…"), lambda: self.delete_wanted.emit([match_id]), "danger")
        self._headline = row()
        self._figures: QWidget | None = None
        top = self._top = row(
            back, self._headline, self.share, delete, spacing=12, grow=self._headline
        )
        self.setMinimumWidth(_NARROWEST)  # or a long headline would widen the window
        self.pane = Pane()
        self.pane.area.viewport().installEventFilter(self)
        self.setLayout(column(top, self.pane, spacing=8, grow=self.pane))
        self.pane.load(context.job(self._read), self._build)

    def reload(self) -> None:
        """Do nothing: other matches do not bear on this one, and the reader keeps their place."""

    def place(self) -> float | None:
        """The time on show, in the record's own."""
        return self.view.place() if self.view and self.view.shown else self._t

    def take_focus(self) -> None:
        self.pane.take_focus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _fit(self) -> None:
        if self.view:
            self.view.fit(self.pane.width(), self.pane.area.viewport().height())
        if self.view and self._figures:
            self._place_figures(self.view, self._figures)

    def _place_figures(self, view: ReviewView, tiles: QWidget) -> None:
        """Beside the result if there is room, else over the summary."""
        on_top = self._top.indexOf(tiles) >= 0
        needed = self._top.sizeHint().width() + (0 if on_top else tiles.sizeHint().width() + 12)
        if needed <= self.width() and not on_top:
            self._top.insertWidget(2, tiles)
        elif needed > self.width() and tiles.parent() is not view.answer:
            view.answer.body.insertWidget(0, tiles, alignment=Qt.AlignmentFlag.AlignLeft)
        tiles.show()

    def _read(self, history: History, _: Progress) -> tuple[MatchSummary, MatchRecord]:
        match, record = history.summary(self.match_id), history.get(self.match_id)
        if match is None or record is None:
            raise fault("This match is no longer in the history.")
        return match, record

    def _build(self, loaded: tuple[MatchSummary, MatchRecord]) -> QWidget:
        match, record = self._loaded = loaded
        self._headline.addLayout(headline(self.look, match))
        self.share.setEnabled(True)
        view = self.view = ReviewView(self.look, record, wording.result(match)[1])
        view.deck.save_wanted.connect(self.save_goal)
        self._fit()
        self._blame = QCheckBox(tr("Show other players' mistakes"))
        self._blame.toggled.connect(self._show_blame)
        self._players = column(section(tr("How each played"), self._blame), spacing=12)
        self._reviewed = panel(self._players)
        self._reviewed.hide()
        self._table: QWidget | None = None
        work = partial(_review, self.look, record)
        Task(self, work, self._show_review, lambda error: view.say(tr(error)))
        return stacked(
            view,
            self._reviewed,
            rosters(self.look, record),
            why_at_kickoff(self.look, record.prematch),
            Fold(tr("What a review can and cannot show"), partial(glossary, self.look)),
        )

    def _show_review(self, shown: ShownReview) -> None:
        assert self.view
        self._figures = panel(figures(shown))
        self._fit()
        self._present(shown)
        self.view.open_at(self._t)

    def _show_blame(self, wanted: bool) -> None:
        assert self.view and self.view.shown
        self._present(self.view.shown.blaming(wanted))

    def _present(self, shown: ShownReview) -> None:
        assert self.view
        self.view.show_review(shown)
        if self._table:
            self._table.setParent(None)
        self._table = players_card(shown)
        self._players.addWidget(self._table)
        self._reviewed.setVisible(bool(shown.review.touches))

    def picture(self) -> QImage:
        assert self._loaded and self.view  # sharing is disabled until then
        return picture(self.look, *self._loaded, self.view.shown)

    def copy_picture(self) -> None:
        QGuiApplication.clipboard().setImage(self.picture())
        self.told.emit(tr("The image is on the clipboard."), "info")

    def save_picture(self) -> None:
        if path := self._ask_where("rlprob-match", ".png"):
            content = png(self.picture())
            self._save(path, lambda _: content)

    def save_goal(self) -> None:
        assert self.view and self.view.shown and self.view.deck.player
        shown, player = self.view.shown, self.view.deck.player
        player.pause()
        goal = shown.goal_at(player.t)
        assert goal and goal.story  # or the button is disabled
        ours, theirs = goal.story.score[shown.team], goal.story.score[1 - shown.team]
        if path := self._ask_where(f"rlprob-goal-{ours}-{theirs}", ".gif"):
            self.told.emit(tr("Drawing the goal…"), "info")
            self._save(path, partial(goal_gif, shown, goal))

    def _ask_where(self, stem: str, suffix: str) -> Path | None:
        assert self._loaded
        return ask_where_to_save(self, stem, suffix, self._loaded[0].started_at)

    def _save(self, path: Path, make: Callable[[Progress], bytes]) -> None:
        """The window owns the work and hears of its end, as the player may leave this page."""

        def write(progress: Progress) -> None:
            content = make(progress)
            with writing_chosen(path):
                write_atomically(path, content)

        window = self.window()
        banner = window.findChild(Transfers)
        assert banner
        Task(
            window,
            write,
            lambda _: banner.tell(tr("Saved as {name}.", name=path.name), "info"),
            lambda error: banner.tell(tr(error), "bad"),
        )
