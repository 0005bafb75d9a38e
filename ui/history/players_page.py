"""The page of the players met: a list to search, and the chosen one beside it."""

from dataclasses import dataclass

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QStackedWidget

from rlprob.career.notes import Note, read_notes
from rlprob.career.players import LISTED_PLAYERS, list_players
from rlprob.errors import RlprobError
from rlprob.history.meetings import Acquaintance, Order
from rlprob.history.store import History
from rlprob.history.summary import Account
from rlprob.history.transfer import Progress
from rlprob.text import Text

from ..i18n import tr
from ..task import Task
from ..widgets import Banner, column, label, panel, row
from .page import Chooser, Context, Page, account_options
from .pane import Pane, failure, notice
from .player_table import PlayerTable
from .player_view import PlayerView

_TYPING_PAUSE_MS = 150


@dataclass(frozen=True)
class _Found:
    accounts: list[Account]
    account: str
    players: list[Acquaintance]
    notes: dict[str, Note]
    problem: Text | None


class PlayersPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._task: Task | None = None
        self._account = ""
        self.account = Chooser(tr("Account"), [], self.reload)
        self.order = Chooser(
            tr("Players"),
            [
                (tr("Met most recently"), ("latest", False)),
                (tr("Met most often"), ("most", False)),
                (tr("With a note"), ("latest", True)),
            ],
            self.reload,
        )
        self.search = QLineEdit(placeholderText=tr("Player name"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Player name"))
        self.search.setMaxLength(100)
        self.search.setFixedWidth(220)
        if self.look.hide_names:
            self.search.setEchoMode(QLineEdit.EchoMode.Password)
        self.problem, self.message = Banner(), Pane()
        self.table, self.view = PlayerTable(self.look), PlayerView(context)
        self.more = label(
            tr("The first {count}. Search by name for the rest.", count=LISTED_PLAYERS), "muted"
        )

        both = row(spacing=14)
        both.setContentsMargins(0, 0, 0, 0)
        both.addLayout(column(self.table, self.more, spacing=6, grow=self.table), 2)
        both.addWidget(self.view, 3)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.message)
        self._stack.addWidget(panel(both))
        self._stack.setCurrentIndex(1)  # so that the list can take the focus while it is read
        title = label(tr("Players"), "title", wrap=False)
        top = row(title, None, self.account, self.order, self.search)
        self.setLayout(column(top, self.problem, self._stack, spacing=12, grow=self._stack))
        self.account.hide()
        self.more.hide()

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self.reload)
        self.search.textChanged.connect(lambda _text: self._typing.start())
        self.search.returnPressed.connect(self.table.setFocus)
        self.table.selectionModel().currentRowChanged.connect(self._show_chosen)
        self.view.match_wanted.connect(self.match_wanted)
        self.view.note.failed.connect(lambda error: self.problem.tell(tr(error), "bad"))
        self.view.note.saved.connect(self._note_saved)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)

    def take_focus(self) -> None:
        (self.table if self.table.isVisible() else self.search).setFocus()

    def reload(self) -> None:
        self._typing.stop()
        self.view.note.save()
        wanted, text, (order, noted) = self.account.value, self.search.text(), self.order.value

        def read(history: History, _: Progress) -> _Found:
            return _find(history, wanted, text, order, noted)

        if self._task:
            self._task.cancel()
        self._task = Task(self, self.context.job(read), self._show, self._fail)

    def _show(self, found: _Found) -> None:
        self._account = found.account
        self.account.offer(account_options(self.look, found.accounts))
        self.account.setVisible(len(found.accounts) > 1)
        if not self.view.note.unsaved:
            self.problem.tell(tr(found.problem) if found.problem else "", "warning")
        self.more.setVisible(len(found.players) == LISTED_PLAYERS)
        self.table.show_players(found.players, {p: note.text for p, note in found.notes.items()})
        self._stack.setCurrentIndex(bool(found.players))
        if not found.players:
            self.message.present(notice(*self._why_empty()))

    def _why_empty(self) -> tuple[str, str]:
        if self.search.text().strip():
            return tr("No player of that name"), tr("Try a part of the name.")
        if self.order.value[1]:
            return tr("No notes yet"), tr(
                "Choose a player and write one. The overlay shows it when you meet them again."
            )
        return tr("No players yet"), tr(
            "Everyone you play with or against appears here, with your record and how strong "
            "they seem."
        )

    def _fail(self, error: Text) -> None:
        self.message.present(failure(error, self.reload))
        self._stack.setCurrentWidget(self.message)

    def _show_chosen(self) -> None:
        players, number = self.table.players, self.table.currentIndex().row()
        if number >= 0:
            who = players.rows[number]
            self.view.show_player(self._account, who, players.name(number), players.note(number))

    def _note_saved(self, player_id: str, text: str) -> None:
        self.problem.tell("")
        self.table.players.notes[player_id] = text
        self.table.viewport().update()


def _find(history: History, wanted: str | None, text: str, order: Order, noted: bool) -> _Found:
    accounts = history.accounts()
    ids = [account.id for account in accounts] or [""]
    account = wanted if wanted and wanted in ids else ids[0]
    try:
        notes, problem = read_notes(history.home), None
    except RlprobError as error:
        notes, problem = {}, error.text
    players = list_players(history, account, text, order, notes if noted else None)
    return _Found(accounts, account, players, notes, problem)
