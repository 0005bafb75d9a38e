"""Import, export, backup, rescue and deletion, and the strip that shows how they are going."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QPushButton, QWidget

from rlprob.history.backup import BACKUP_SUFFIX, write_backup
from rlprob.history.export import export_csv, export_json
from rlprob.history.faults import advises_rescue
from rlprob.history.rescue import Rescued, rescue
from rlprob.history.store import History
from rlprob.history.transfer import Progress
from rlprob.home import Home
from rlprob.names import shown_name
from rlprob.text import Text, say

from .. import formats
from ..i18n import tr
from ..task import Task
from ..widgets import Banner, ProgressBar, Tone, button, column, confirm, menu_button
from . import dialogs
from .who_played import WhoPlayed

if TYPE_CHECKING:
    from rlprob.engine.importing import ImportResult


class News(NamedTuple):
    """What the strip says. An import's `result` adds its skipped files and its question."""

    text: str
    tone: Tone
    result: "ImportResult | None" = None


class Transfers(QWidget):
    """The strip that runs these jobs, one at a time, and reports on them."""

    changed = Signal()
    deleted = Signal(list)

    def __init__(self, home: Home, hides_names: Callable[[], bool]) -> None:
        super().__init__()
        self._home, self._hides_names = home, hides_names
        self._news = News("", "info")
        self._task: Task | None = None
        self.banner = Banner()
        self.progress = ProgressBar()
        self.dismiss = button("", self._dismiss, "quiet")
        self.rescue_button = button("", self.rescue, "primary")
        self.who_button = button("", self.ask_who_played)
        self.skipped = QListWidget()
        self.skipped.setWordWrap(True)
        self.skipped.ensurePolished()
        self.banner.line.addWidget(self.progress, 1)
        self.banner.line.addWidget(self.rescue_button)
        self.banner.line.addWidget(self.who_button)
        self.banner.line.addWidget(self.dismiss)
        self.setLayout(column(self.banner, self.skipped, margins=(0, 4, 0, 0)))
        self.hide()

    @property
    def busy(self) -> bool:
        return self._task is not None

    def buttons(self) -> list[QPushButton]:
        return [
            menu_button(
                tr("Import"),
                (tr("Replay files…"), self.import_replays),
                (tr("All my saved replays"), self.import_saved_replays),
                (tr("A backup…"), self.import_backup),
            ),
            menu_button(
                tr("Export"),
                (tr("A spreadsheet (CSV)…"), lambda: self.export(".csv")),
                (tr("Data (JSON)…"), lambda: self.export(".json")),
            ),
            button(tr("Back up…"), lambda: self.export(BACKUP_SUFFIX)),
        ]

    def tell(self, text: str, tone: Tone = "info") -> None:
        self._news = News(text, tone)
        self.banner.tell(text, tone)
        self.progress.setVisible(self.busy)
        self.dismiss.setText(tr("Stop") if self.busy else tr("Close"))
        self.rescue_button.hide()
        self.who_button.hide()
        self.skipped.hide()
        self.show()

    def news(self) -> News | None:
        """What has yet to be dismissed. Damage is not kept: each window finds it for itself."""
        return self._news if not self.isHidden() and self.rescue_button.isHidden() else None

    def repeat(self, news: News | None) -> None:
        if news:
            self.tell(news.text, news.tone)
            if news.result:
                self._show_details(news.result)

    def offer_rescue(self, damage: Text | None, tone: Tone = "warning") -> None:
        if not self.busy:
            self.tell(tr(damage) if damage else tr("The history needs attention"), tone)
            self.rescue_button.setText(tr("Rescue the history"))
            self.rescue_button.show()

    def rescue(self) -> None:
        def work(progress: Progress) -> Rescued:
            return rescue(self._home, progress=progress)

        def done(rescued: Rescued) -> None:
            said = " ".join(tr(sentence) for sentence in rescued.sentences)
            self.tell(said, "warning" if rescued.lost else "info")

        self._run(tr("Rescuing the history…"), work, done, writes=True)

    def import_replays(self) -> None:
        from rlprob.setup.install import replay_folder

        pattern = tr("Replays (*.replay)")
        self.import_paths(dialogs.ask_for_files(self, tr("Import"), replay_folder(), pattern))

    def import_saved_replays(self) -> None:
        from rlprob.setup.install import replay_folder

        if folder := replay_folder():
            self.import_paths([folder])
        else:
            self.tell(
                tr("The game's replay folder was not found. Choose the files instead."), "warning"
            )

    def import_backup(self) -> None:
        pattern = tr("Backups (*{suffix})", suffix=BACKUP_SUFFIX)
        self.import_paths(dialogs.ask_for_files(self, tr("Import"), None, pattern))

    def import_paths(self, paths: list[Path]) -> None:
        def work(progress: Progress) -> "ImportResult":
            from rlprob.engine.importing import import_paths

            return import_paths(self._home, paths, progress)

        if paths:
            self._run(tr("Importing…"), work, self._show_imported, writes=True)

    def ask_who_played(self) -> None:
        """Ask about the last import's unproven replays, and store them as the answer has it."""
        from rlprob.engine.importing import settle_owners
        from rlprob.engine.replay_owners import candidates

        replays = self._news.result.unproven if self._news.result else ()

        def settle() -> None:
            accounts = dialog.accounts
            self._run(
                tr("Importing…"),
                lambda progress: settle_owners(self._home, replays, accounts, progress),
                lambda result: self._report(result, [result.ownership]),
                writes=True,
            )

        dialog = WhoPlayed(self, candidates(replays), len(replays), hide_names=self._hides_names())
        dialog.accepted.connect(settle)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def export(self, suffix: str) -> None:
        path = dialogs.ask_where_to_save(self, "rlprob-history", suffix)
        if path is None:
            return

        def work(progress: Progress) -> int:
            with History(self._home) as history:
                history.try_storing_journal()
                if suffix == BACKUP_SUFFIX:
                    return write_backup(history, path, progress)
                write = export_csv if suffix == ".csv" else export_json
                return write(history, path, progress=progress)

        def done(count: int) -> None:
            self.tell(
                tr("Saved {matches} in {name}.", matches=formats.matches(count), name=path.name)
            )

        self._run(tr("Saving {name}…", name=path.name), work, done, writes=False)

    def delete(self, match_ids: list[str]) -> None:
        matches = formats.matches(len(match_ids))
        detail = tr(
            "Trends, the report and the rating will be worked out again from the rest. "
            "This cannot be undone."
        )
        if not confirm(self, tr("Delete {matches}?", matches=matches), detail, tr("Delete")):
            return

        def work(_: Progress) -> int:
            with History(self._home) as history:
                return history.delete(match_ids)

        def done(count: int) -> None:
            self.deleted.emit(match_ids)
            self.tell(tr("Deleted {matches}.", matches=formats.matches(count)))

        self._run(tr("Deleting…"), work, done, writes=True)

    def _run(
        self,
        doing: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], None],
        *,
        writes: bool,
    ) -> None:
        if self.busy:
            self.tell(tr("Wait for this to finish, or stop it, then try again."), "warning")
            return

        def ending(report: Callable[[Any], None]) -> Callable[[Any], None]:
            def end(outcome: object) -> None:
                self._task = None
                report(outcome)
                if writes:  # even a job that failed or was stopped may have stored some matches
                    self.changed.emit()

            return end

        def failed(error: Text) -> None:
            if advises_rescue(error):
                self.offer_rescue(error, "bad")
            else:
                self.tell(tr(error), "bad")

        stopped = ending(lambda _: self.tell(tr("Stopped.")))
        self._task = Task(self, work, ending(done), ending(failed), self.progress.advance, stopped)
        self.progress.setRange(0, 0)
        self.tell(doing)

    def _dismiss(self) -> None:
        if self._task:
            self._task.stop()
        else:
            self.hide()

    def _show_imported(self, result: "ImportResult") -> None:
        sentences = [result.summary]
        if result.mended:
            sentences.append(say("Owner corrected: {count}.", count=result.mended))
        if result.unanswered:
            unknown = say("Replays where you are not recognised: {count}.", count=result.unanswered)
            sentences.append(unknown)
        self._report(result, sentences)
        # A long import may end during a match, when no dialog should appear.
        if result.unanswered and self.isActiveWindow():
            self.ask_who_played()

    def _report(self, result: "ImportResult", sentences: Sequence[Text]) -> None:
        tone: Tone = "warning" if result.skipped or result.unanswered else "info"
        self.tell(" ".join(map(tr, sentences)), tone)
        self._show_details(result)

    def _show_details(self, result: "ImportResult") -> None:
        self._news = self._news._replace(result=result)
        self.who_button.setText(
            tr("Say who you are…") if result.unanswered else tr("Change who you are…")
        )
        self.who_button.setVisible(bool(result.unproven))
        self.skipped.clear()
        self.skipped.setAccessibleName(tr("Skipped files"))
        self.skipped.addItems(
            [
                tr("{name}: {reason}", name=shown_name(s.name), reason=s.reason)
                for s in result.skipped
            ]
        )
        line = self.fontMetrics().height() + 10
        self.skipped.setFixedHeight(line * min(len(result.skipped) + 1, 5))
        self.skipped.setVisible(bool(result.skipped))
