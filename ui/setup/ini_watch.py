"""Notices that the Stats API has gone off, as a game update can make it, and offers to mend it."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMessageBox

from rlprob.setup.doctor import RESTART_THE_GAME, examine_game
from rlprob.setup.ini import turn_on
from rlprob.setup.install import find_games
from rlprob.text import Text

from ..i18n import tr
from ..widgets import Task, message_box, restyle
from .controller import SettingsController

CHECK_MS = 60_000


class IniWatch(QObject):
    """Checks the ini. `reset` carries a sentence for the tray each time that the API goes off."""

    reset = Signal(str)

    def __init__(self, controller: SettingsController) -> None:
        super().__init__()
        self._controller = controller
        self._off: list[Path] = []
        self._task: Task | None = None
        self.box: QMessageBox | None = None
        self._timer = QTimer(self, interval=CHECK_MS)
        self._timer.timeout.connect(self.check)

    @property
    def broken(self) -> bool:
        return bool(self._off)

    def start(self) -> None:
        self._timer.start()
        self.check()

    def check(self) -> None:
        # Until then the guide is asking the same question.
        if self._controller.settings.first_run_done and not (self._task and self._task.running):
            self._task = Task(self, lambda _: _inis_to_mend(), self._checked, lambda _: None)

    def offer(self) -> None:
        """Offer to turn the API on: the ini is never written without consent."""
        if not self._off:
            return
        box = self._open_box(
            tr(
                "The game's Stats API is off, so rlprob cannot follow your matches. A game update "
                "can reset it. Turn it on again? A backup of the file is kept."
            )
        )
        accept = box.addButton(tr("Turn it on"), QMessageBox.ButtonRole.AcceptRole)
        restyle(accept, "primary", True)
        accept.clicked.connect(self._mend)
        box.addButton(tr("Not now"), QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(accept)
        box.show()

    def _checked(self, off: list[Path]) -> None:
        fresh = set(off) - set(self._off)
        self._off = off
        if fresh:
            self.reset.emit(tr("The game's Stats API is off. Click here to turn it on again."))

    def _mend(self) -> None:
        if self._task:
            self._task.cancel()
        inis = self._off
        self._task = Task(self, lambda _: list(map(turn_on, inis)), self._mended, self._tell)

    def _mended(self, _backups: object) -> None:
        self._off = []
        self._tell(RESTART_THE_GAME)

    def _tell(self, text: Text) -> None:
        box = self._open_box(tr(text))
        box.addButton(tr("Close"), QMessageBox.ButtonRole.RejectRole)
        box.show()

    def _open_box(self, text: str) -> QMessageBox:
        if self.box:
            self.box.close()
            self.box.deleteLater()
        self.box = message_box(text)
        self.box.setModal(False)
        return self.box


def _inis_to_mend() -> list[Path]:
    return [finding.mend for finding in examine_game(find_games(), False) if finding.mend]
