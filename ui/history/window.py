"""The history window. Each page is imported and built when it is first opened."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
    QShortcut,
    QShowEvent,
)
from PySide6.QtWidgets import QStackedWidget, QWidget

from rlprob.history.store import History
from rlprob.history.summary import MatchFilter, MatchSummary
from rlprob.home import Home
from rlprob.settings import Settings

from ..i18n import language, tr
from ..rail import Rail
from ..task import Task
from ..widgets import column, panel, row
from .look import Look
from .match_list import MatchList
from .page import Context, Page
from .sidebar import PAGES, page_list, page_number
from .transfers import News, Transfers

if TYPE_CHECKING:
    from .match_page import MatchPage

MATCHES = page_number("match_list")
PREFERRED_SIZE = QSize(1240, 820)
# Closed by mistake and opened again within this time, it is as it was left.
LET_GO_MS = 5000


class Left(NamedTuple):
    """What the next window takes over from one that was closed."""

    geometry: QByteArray
    page: int
    news: News | None


class HistoryWindow(QWidget):
    history_changed = Signal()  # by a deletion or an import made here
    done = Signal()  # it has stayed closed, and has no work left

    def __init__(self, home: Home, settings: Settings, left: Left | None = None) -> None:
        super().__init__()
        self._home = home
        self._settings = settings
        self._outer = column()
        self.setLayout(self._outer)
        # Outlives a rebuild, so that a change of language does not stop an import.
        self.transfers = Transfers(home, lambda: self._settings.hide_names)
        self.transfers.changed.connect(self._changed_here)
        self.transfers.deleted.connect(self._close_if_deleted)
        self._letting_go = QTimer(self, singleShot=True, interval=LET_GO_MS)
        self._letting_go.timeout.connect(self._let_go)
        self._build(left.page if left else MATCHES)
        self.setAcceptDrops(True)
        self.resize(PREFERRED_SIZE.boundedTo(self.screen().availableSize() * 0.92))
        if left:
            self.restoreGeometry(left.geometry)
            self.transfers.repeat(left.news)

        for number in range(len(PAGES)):
            QShortcut(QKeySequence(f"Ctrl+{number + 1}"), self, partial(self.show_page, number))
        for keys in ("Esc", "Alt+Left"):
            QShortcut(QKeySequence(keys), self, self.close_match)
        QShortcut(QKeySequence("F5"), self, self.refresh)
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)

    def left(self) -> Left:
        return Left(self.saveGeometry(), self.pages.currentRow(), self.transfers.news())

    def refresh(self) -> None:
        """Read the history again, for each page only once it is on show."""
        self._fresh.clear()
        self._reload_if_stale()

    def apply_settings(self, settings: Settings) -> None:
        self._settings = settings
        if (self._look(), language()) != (self._context.look, self._language):
            match = self.match
            self._build_again()
            if match:
                self._open_match(match.match_id, match.place())

    def show_page(self, number: int) -> None:
        self.pages.setCurrentRow(number)
        self.close_match()
        self.page.take_focus()

    def show_match(self, match_id: str, t: float | None = None) -> None:
        """Open a match's review, at the time `t` of its record if one is given."""
        self._open_match(match_id, t)
        self.page.take_focus()

    def show_last_match(self) -> None:
        """Open the review of the last match played or watched, or else of the latest replay."""

        def show(found: list[MatchSummary]) -> None:
            if found and self.match and self.match.match_id == found[0].id:
                return
            self.show_page(MATCHES)
            if found:
                self.show_match(found[0].id)

        find = self._context.job(lambda history, _: _last_match(history))
        Task(self, find, show, lambda error: self.transfers.tell(tr(error), "bad"))

    def close_match(self) -> None:
        if self.match:
            self._turn_page()
            self.page.take_focus()

    @property
    def page(self) -> Page:
        return self.match or self._made[self.pages.currentRow()]

    def showEvent(self, event: QShowEvent) -> None:
        self._letting_go.stop()
        self.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._letting_go.start()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        self.activateWindow()  # so that a question about them is asked at once
        self.transfers.import_paths([Path(file) for file in files])
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source would delete them
        event.accept()

    def _look(self) -> Look:
        return Look(self._settings.colour_blind, self._settings.hide_names)

    def _build(self, number: int) -> None:
        self._context, self._language = Context(self._home, self._look()), language()
        self._context.damage.raised.connect(self.transfers.offer_rescue)
        self._made: dict[int, Page] = {}
        self._fresh: set[Page] = set()
        self.match: MatchPage | None = None
        self.setWindowTitle(tr("rlprob history"))
        self.pages, self._stack = page_list(), QStackedWidget()

        main = column(
            self._stack, self.transfers, spacing=6, grow=self._stack, margins=(16, 12, 14, 10)
        )
        layout = row(Rail(self.pages, *self.transfers.buttons()), main, spacing=0, grow=main)
        layout.setContentsMargins(0, 0, 0, 0)
        self._content = panel(layout)
        self._outer.addWidget(self._content)

        self.pages.currentRowChanged.connect(self._turn_page)
        self.pages.clicked.connect(self.close_match)
        self.pages.setCurrentRow(number)
        self.page.take_focus()

    def _build_again(self) -> None:
        old = self._content
        self._build(self.pages.currentRow())
        self._outer.removeWidget(old)
        old.hide()
        old.deleteLater()

    def _let_go(self) -> None:
        """An import or a save is seen through first."""
        if Task.any_running():
            self._letting_go.start()
        else:
            self.done.emit()

    def _turn_page(self) -> None:
        number = self.pages.currentRow()
        if number not in self._made:
            self._made[number] = self._make_page(number)
            self._stack.addWidget(self._made[number])
        self._stack.setCurrentWidget(self._made[number])
        self._drop_match()
        self._reload_if_stale()

    def _make_page(self, number: int) -> Page:
        page = self._connected(PAGES[number].make(self._context))
        if isinstance(page, MatchList):
            page.table.opened.connect(self.show_match)
            page.delete_wanted.connect(self.transfers.delete)
            page.import_wanted.connect(self.transfers.import_replays)
        return page

    def _connected(self, page: Page) -> Page:
        page.match_wanted.connect(self.show_match)
        page.moment_wanted.connect(self.show_match)
        page.told.connect(self.transfers.tell)
        return page

    def _open_match(self, match_id: str, t: float | None) -> None:
        from .match_page import MatchPage

        match = MatchPage(self._context, match_id, t)
        self._connected(match)
        match.closed.connect(self.close_match)
        match.delete_wanted.connect(self.transfers.delete)
        self._stack.addWidget(match)
        self._stack.setCurrentWidget(match)
        self._drop_match()
        self.match = match

    def _drop_match(self) -> None:
        if self.match:
            self._stack.removeWidget(self.match)
            self.match.deleteLater()
            self.match = None

    def _reload_if_stale(self) -> None:
        if self.isVisible() and self.page not in self._fresh and not self.match:
            self._fresh.add(self.page)
            self.page.reload()

    def _changed_here(self) -> None:
        self.refresh()
        self.history_changed.emit()

    def _close_if_deleted(self, match_ids: list[str]) -> None:
        if self.match and self.match.match_id in match_ids:
            self.close_match()


def _last_match(history: History) -> list[MatchSummary]:
    history.try_storing_journal()  # the one that has just ended may still be there
    latest = history.summaries(limit=1)
    if latest and latest[0].source == "replay":
        return history.summaries(MatchFilter(own_play=True), 1) or latest
    return latest
