"""The page that lists the matches."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from rlprob.career.ladder import Place, latest_place
from rlprob.career.played import read_played
from rlprob.career.recap import Recap, known_accuracies, read_recap
from rlprob.career.session import Session, sessions_of
from rlprob.history.census import check_none_missing
from rlprob.history.faults import HistoryFault
from rlprob.history.store import History
from rlprob.history.summary import Account, MatchFilter
from rlprob.history.transfer import Progress
from rlprob.text import Text

from .. import formats
from ..i18n import tr
from ..task import Task
from ..widgets import Banner, button, column, label, row
from . import wording
from .catch_up import CatchUpLine
from .filters import Filters
from .match_rows import Batch
from .match_table import MatchTable
from .page import Context, Page, T
from .pane import Pane, failure, notice

PAGE_ROWS = 40
# Painting calls back into Python for each cell, and crawls while another thread holds its lock.
PAINTING_SECONDS = 0.1


def _read_rows(history: History, chosen: MatchFilter, limit: int, offset: int = 0) -> Batch:
    matches = history.summaries(chosen, limit, offset)
    # One whose lobby is damaged stays in the list, where it can be deleted.
    return Batch(read_played(history, matches), sessions_of(history, matches, time.time()))


class MatchList(Page):
    import_wanted = Signal()
    delete_wanted = Signal(list)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._task: Task | None = None
        self._filling: Task | None = None
        self._surroundings_due = False
        self._place: Place | None = None
        self._latest_account: str | None = None
        self._shown = MatchFilter()
        self.catch_up = CatchUpLine(context, self._fill_in)
        self.count = label("", "muted", wrap=False)
        self.rank = label()
        self.problem = Banner()
        self.filters = Filters(self.look)
        self.table = MatchTable(self.look)
        self.message = Pane()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.table)
        self._stack.addWidget(self.message)
        self.open_button = button(tr("Open"), self.table.open_current)
        self.recap_button = button(tr("Session recap"), lambda: self.table.ask_for_recap())
        self.delete_button = button(tr("Delete…"), self._ask_to_delete, "danger")

        self.rank.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        title = label(tr("Matches"), "title", wrap=False)
        top = row(title, self.rank, spacing=16, grow=self.rank)
        buttons = (self.recap_button, self.open_button, self.delete_button)
        foot = row(row(self.count, self.catch_up, spacing=24), None, *buttons)
        self.setLayout(
            column(top, self.problem, self.filters, self._stack, foot, spacing=12, grow=self._stack)
        )

        self.filters.changed.connect(self._query)
        self.table.matches.more_wanted.connect(self._read_more)
        self.table.recap_wanted.connect(self._open_recap)
        self.table.selectionModel().currentChanged.connect(self._enable_buttons)
        self.table.selectionModel().selectionChanged.connect(self._enable_buttons)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.table, self._ask_to_delete)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        QShortcut(QKeySequence.StandardKey.Find, self, self.filters.player.setFocus)
        self._enable_buttons()

    @property
    def loading(self) -> bool:
        return self._task is not None and self._task.running

    def reload(self) -> None:
        self._surroundings_due = True
        self._query()

    def _after_the_rows(self) -> None:
        """Start the reading that would otherwise slow the first rows down."""
        if self._surroundings_due:
            self._surroundings_due = False
            job = self._behind_the_rows(self._read_surroundings)
            Task(self, job, self._show_surroundings, self._fail)

    def _behind_the_rows(self, work: Callable[[History, Progress], T]) -> Callable[[Progress], T]:
        def run(progress: Progress) -> T:
            time.sleep(PAINTING_SECONDS)
            return self.context.job(work)(progress)

        return run

    def take_focus(self) -> None:
        if self._stack.currentWidget() is self.table:
            self.table.setFocus()
        else:
            self.message.take_focus()

    def _start(self, work: Callable[[History, Progress], Any], done: Callable[[Any], None]) -> None:
        if self._task:
            self._task.cancel()
        self._task = Task(self, self.context.job(work), done, self._fail)

    def _query(self) -> None:
        chosen, reloading = self.filters.chosen(), self._surroundings_due
        limit = max(PAGE_ROWS, len(self.table.matches.rows) if chosen == self._shown else 0)

        def read(history: History, _: Progress) -> tuple[Batch, int]:
            if reloading:
                history.try_storing_journal()  # the surroundings say so if it fails
            batch = _read_rows(history, chosen, limit)
            return batch, history.count(chosen) if len(batch.rows) == limit else len(batch.rows)

        self._start(read, lambda found: self._show(chosen, *found))

    def _read_more(self) -> None:
        if not self.loading:
            chosen, have = self._shown, len(self.table.matches.rows)
            self._start(
                lambda history, _: _read_rows(history, chosen, 5 * PAGE_ROWS, have),
                self._extend,
            )

    def _extend(self, batch: Batch) -> None:
        self.table.matches.extend(batch)
        self._fill_in()

    def _show(self, chosen: MatchFilter, batch: Batch, total: int) -> None:
        table, rows, same = self.table, batch.rows, chosen == self._shown
        selected, place = set(table.selected_ids()), max(table.currentIndex().row(), 0)
        scrolled = table.verticalScrollBar().value() if same else 0
        self._shown = chosen
        table.matches.replace(batch, total)
        self._show_rank()
        kept = [number for number, each in enumerate(rows) if same and each.match.id in selected]
        flags = QItemSelectionModel.SelectionFlag
        for number in kept or [min(place, len(rows) - 1) if same else 0]:
            index = table.matches.index(number, 0)
            table.selectionModel().setCurrentIndex(index, flags.Select | flags.Rows)
        table.verticalScrollBar().setValue(scrolled)
        self.count.setText(formats.matches(total) if total else "")
        self._stack.setCurrentWidget(table if rows else self.message)
        self._enable_buttons()
        self._after_the_rows()
        if rows:
            self._fill_in()
            return
        if chosen == MatchFilter():
            title = tr("No matches yet")
            text = tr(
                "Each match appears here as it ends, with its curve and its review. "
                "To start with some history, import the replays that you saved in the game."
            )
            action = button(tr("Import replays…"), self.import_wanted.emit, "primary")
        else:
            title, text = tr("No match fits these filters"), tr("Loosen them to see more.")
            action = button(tr("Clear the filters"), self.filters.clear)
        self.message.present(notice(title, text, action))

    def _fail(self, error: Text) -> None:
        self.table.matches.replace(Batch(), 0)
        self.count.clear()
        self.message.present(failure(error, self.reload))
        self._stack.setCurrentWidget(self.message)
        self._enable_buttons()

    def _read_surroundings(
        self, history: History, _: Progress
    ) -> tuple[list[Account], Place | None, Text | None]:
        problem = history.try_storing_journal()
        try:
            check_none_missing(history)
        except HistoryFault as error:
            self.context.damage.raised.emit(error.text)
        return history.accounts(), latest_place(history, history.latest_account()), problem

    def _show_surroundings(self, found: tuple[list[Account], Place | None, Text | None]) -> None:
        accounts, self._place, problem = found
        self.catch_up.check()
        self.filters.offer_accounts(accounts)
        self.problem.tell(tr(problem) if problem else "", "warning")
        self._latest_account = accounts[0].id if accounts else None
        self._show_rank()

    def _show_rank(self) -> None:
        self.rank.clear()
        if self._place and self._shown.account in (None, self._latest_account):
            standing = self._place.standing
            facts = [standing.mode, tr(standing.name), f"{standing.mmr} {tr('MMR')}"]
            if self._place.matches_since == 1:
                facts[-1] = tr("{mmr} MMR before your last match", mmr=str(standing.mmr))
            else:
                facts.append(wording.to_next_rank(self._place))
            self.rank.setText("  ·  ".join(filter(None, facts)))

    def _fill_in(self) -> None:
        """Read the accuracies and each session's totals, for which the rows do not wait."""
        model = self.table.matches
        matches = [each.match for each in model.rows]
        sessions = [group.session for group in model.groups.values() if group.session]

        def read(history: History, progress: Progress) -> tuple[dict[str, float], list[Recap]]:
            recaps = []
            for done, session in enumerate(sessions):
                progress(done, len(sessions))  # so that a new filter can stop it
                recaps.append(read_recap(history, session))
            return known_accuracies(history, matches), recaps

        if self._filling:
            self._filling.cancel()
        job = self._behind_the_rows(read)
        # The rows' own query says what is wrong with a history that cannot be read.
        self._filling = Task(self, job, lambda found: model.fill_in(*found), lambda _: None)

    def _open_recap(self, session: Session) -> None:
        def show(recap: Recap) -> None:
            from .recap_dialog import RecapDialog

            RecapDialog(self, self.look, recap).open()

        job = self.context.job(lambda history, _: read_recap(history, session))
        Task(self, job, show, lambda error: self.told.emit(tr(error), "bad"))

    def _enable_buttons(self) -> None:
        selected, group = self.table.selectionModel().hasSelection(), self.table.current_group()
        for each in (self.open_button, self.delete_button):
            each.setEnabled(selected)
        self.recap_button.setEnabled(selected and group is not None and group.has_recap)

    def _ask_to_delete(self) -> None:
        if ids := self.table.selected_ids():
            self.delete_wanted.emit(ids)
