"""What `rlprob doctor` knows, in a window, and a recording to send with a bug report."""

import time
from collections.abc import Callable
from pathlib import Path

import platformdirs
from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QDesktopServices, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from rlprob.engine.engine import Engine
from rlprob.engine.health import examine_app, needs_rescue
from rlprob.engine.misreadings import Misreadings
from rlprob.engine.reading_check import is_misreading
from rlprob.errors import reading, writing_chosen
from rlprob.files import write_atomically
from rlprob.history.rescue import Rescued, rescue
from rlprob.history.transfer import Progress
from rlprob.match.tally import Disagreement
from rlprob.recordings.anonymise import anonymise
from rlprob.setup.doctor import Finding
from rlprob.text import Text, say

from ..file_dialogs import chosen_files, save_dialog
from ..i18n import tr
from ..task import Task
from ..theme import colours
from ..widgets import Banner, Card, ProgressBar, button, column, label, row, rule
from .checklist import Checklist, breakable, titled
from .controller import SettingsController
from .controls import Controls
from .window import SetupWindow, page, under_masthead


class DoctorWindow(SetupWindow):
    def __init__(self, controller: SettingsController, engine: Engine) -> None:
        super().__init__(controller, engine)
        self._app: list[Finding] = []
        self._misreadings = Misreadings(engine.home)
        self._found: tuple[Disagreement, ...] = ()
        self._announced: list[Text] = []
        self._check: Task | None = None
        self._rescuing: Task | None = None
        self.rebuild()
        self.fit(700, 700)

    def build(self, layout: QVBoxLayout, controls: Controls) -> None:
        self.setWindowTitle(tr("rlprob troubleshooting"))
        self.checklist = Checklist(self.engine)
        self.checklist.phone_wanted.connect(self.phone_wanted)
        self._outcome = Banner()
        save = button(tr("Save a diagnostic recording…"), self._choose_file, name="save_recording")
        self._again = button(tr("Check again"), self._examine, "primary", "check_again")
        self._rescue = button(tr("Rescue the history"), self._start_rescue, "primary", "rescue")
        self._progress = ProgressBar()
        self._progress.setAccessibleName(tr("Progress"))
        self._outcome.line.addWidget(self._progress, 1)
        report = Card(
            tr("Reporting a fault"),
            tr(
                "A diagnostic recording holds the game's latest messages and the players' "
                "ratings, with every name and id replaced. Nothing is sent anywhere."
            ),
        ).add(row(save, button(tr("Open rlprob's folder"), self._open_folder), None))
        self._misread, self._misread_place = QWidget(), column()
        self._misread.setLayout(self._misread_place)
        findings = page(tr("Troubleshooting"), "", self._misread, self.checklist, report)
        buttons = row(self._rescue, None, button(tr("Close"), self.close), self._again)
        layout.addLayout(under_masthead(findings, self._outcome, buttons, grow=findings))
        self._show_rescue()
        self._show_misreadings()

    def _show_misreadings(self) -> None:
        if old := self._misread.findChild(Card):
            old.setParent(None)
            old.deleteLater()
        self._misread.setVisible(bool(self._found))
        if not self._found:
            return
        advice = tr(
            "After each match, rlprob checks its reading against the game's. To get this mended, "
            "attach the recording to a bug report. Every name and id in it is replaced, and "
            "nothing is sent anywhere."
        )
        save = button(tr("Save the match's recording…"), self._choose_misread, name="save_misread")
        card = Card(tr("A match may have been misread"), edge=lambda: QColor(colours().warning))
        card.add(*(titled(found.headline, found.detail) for found in self._found))
        self._misread_place.addWidget(card.add(rule(), label(advice, "muted"), row(save, None)))
        card.show()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._examine()

    def poll(self) -> None:
        snapshot = self.engine.snapshot
        said = {finding.detail and str(finding.detail) for finding in self._app}
        if (announced := list(filter(is_misreading, snapshot.notices))) != self._announced:
            self._announced = announced
            self._read_misreadings()
        notes = [n for n in snapshot.notices if str(n) not in said and n not in announced]
        if snapshot.status.code == "no_number":
            notes.append(snapshot.status.text)
        if skipped := self.engine.skipped_messages:
            notes.append(say("Unreadable messages skipped so far: {count}", count=skipped))
        self.checklist.more(self._app + [Finding("running", "note", note) for note in notes])

    def _read_misreadings(self) -> None:
        if (found := self._misreadings.found()) != self._found:
            self._found = found
            self._show_misreadings()

    def _examine(self) -> None:
        self._read_misreadings()
        if self._check:
            self._check.cancel()
        home = self.engine.home
        settings, problem = self.controller.settings, self.controller.problem
        self._again.setText(tr("Checking…"))
        self.checklist.recheck()
        self._check = Task(
            self,
            lambda tick: examine_app(home, settings, problem, tick),
            self._examined,
            self._failed,
        )

    def _examined(self, findings: list[Finding]) -> None:
        self._app = [finding for finding in findings if finding.check != "reading"]
        self._again.setText(tr("Check again"))
        self._show_rescue()
        self.poll()

    def _show_rescue(self) -> None:
        busy = self._rescuing is not None and self._rescuing.running
        self._rescue.setVisible(any(map(needs_rescue, self._app)))
        self._rescue.setEnabled(not busy)
        self._progress.setVisible(busy)

    def _start_rescue(self) -> None:
        if self._check:
            self._check.cancel()  # it has the database open
        self._rescuing = Task(
            self,
            lambda tick: rescue(self.engine.home, progress=tick),
            self._rescued,
            self._failed,
            lambda done, total: self._progress.advance(done, total),
        )
        self._progress.setRange(0, 0)
        self._outcome.tell(tr("Rescuing the history…"))
        self._show_rescue()

    def _rescued(self, rescued: Rescued) -> None:
        said = " ".join(tr(sentence) for sentence in rescued.sentences)
        self._outcome.tell(breakable(said), "warning" if rescued.lost else "info")
        self._app = []
        self._show_rescue()
        self.engine.history_changed()
        self._examine()

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self.engine.home.root))

    def _choose_file(self) -> None:
        lines = self.engine.recent_recording()
        if not lines:
            self._outcome.tell(
                tr("Nothing has come from the game yet. Play a match, then save the recording."),
                "warning",
            )
            return
        self._save_where_chosen(lambda tick: _anonymised(lines, tick))

    def _choose_misread(self) -> None:
        recording = self._misreadings.recording

        def content(_progress: Progress) -> bytes:
            with reading(recording):
                return recording.read_bytes()

        self._save_where_chosen(content)

    def _save_where_chosen(self, content: Callable[[Progress], bytes]) -> None:
        suggested = platformdirs.user_desktop_path() / time.strftime("rlprob-%Y%m%d-%H%M.jsonl")
        title = tr("Save a diagnostic recording…")
        if files := chosen_files(save_dialog(self, title, suggested, "JSON Lines (*.jsonl)")):
            self._outcome.tell(tr("Saving the recording…"))
            Task(self, lambda tick: _save(content(tick), files[0]), self._saved, self._failed)

    def _saved(self, path: Path) -> None:
        self._outcome.tell(breakable(tr("The recording is saved as {path}.", path=str(path))))

    def _failed(self, error: Text) -> None:
        self._again.setText(tr("Check again"))
        self._outcome.tell(breakable(tr(error)), "bad")
        self._show_rescue()


def _anonymised(lines: list[bytes], progress: Progress) -> bytes:
    content = bytearray()
    for done, line in enumerate(anonymise(lines)):
        content += line
        progress(done, len(lines))
    return bytes(content)


def _save(content: bytes, path: Path) -> Path:
    with writing_chosen(path):
        write_atomically(path, content)
    return path
