"""Notices that the Stats API has gone off, as a game update can make it, and offers to mend it."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMessageBox

from rlprob.setup.doctor import RESTART_THE_GAME, Finding, examine_game
from rlprob.setup.ini import turn_on
from rlprob.setup.install import find_games
from rlprob.text import Text, say

from ..i18n import tr
from ..system.fullscreen import FullscreenGuard
from ..task import Task
from ..widgets import message_box, restyle
from .controller import SettingsController

CHECK_MS = 60_000


class IniWatch(QObject):
    """Checks the ini. `changed` tells of a new `notice`, and `reset` of an API newly off."""

    changed = Signal()
    reset = Signal()

    def __init__(self, controller: SettingsController, guard: FullscreenGuard) -> None:
        super().__init__()
        self._controller, self._guard = controller, guard
        self._off: list[Finding] = []
        self._task: Task | None = None
        self.box: QMessageBox | None = None
        self._timer = QTimer(self, interval=CHECK_MS)
        self._timer.timeout.connect(self.check)

    @property
    def notice(self) -> Text | None:
        if not self._off:
            return None
        return say(
            "{problem}. A game update can cause this. Choose “Turn the Stats API on again” in the "
            "tray's menu.",
            problem=self._off[0].title,
        )

    def start(self) -> None:
        self._timer.start()
        self.check()

    def check(self) -> None:
        # Until then the guide is asking the same question.
        if self._controller.settings.first_run_done and not (self._task and self._task.running):
            self._task = Task(self, lambda _: _to_mend(), self._checked, lambda _: None)

    def offer(self) -> None:
        """Offer to turn the API on: the ini is never written without consent."""
        if not self._off:
            return
        box = self._open_box(
            tr(
                "{problem}. Without it rlprob cannot follow your matches. Turn it on again? A "
                "backup of the file is kept.",
                problem=self._off[0].title,
            )
        )
        accept = box.addButton(tr("Turn it on"), QMessageBox.ButtonRole.AcceptRole)
        restyle(accept, "primary", True)
        accept.clicked.connect(self._mend)
        box.addButton(tr("Not now"), QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(accept)
        self._guard.when_clear(self._show_box, clicked=True)

    def _checked(self, off: list[Finding]) -> None:
        old, self._off = self._off, off
        if off != old:
            self.changed.emit()
        if {each.mend for each in off} - {each.mend for each in old}:
            self.reset.emit()

    def _mend(self) -> None:
        if self._task:
            self._task.cancel()
        inis = [each.mend for each in self._off if each.mend]
        self._task = Task(self, lambda _: list(map(turn_on, inis)), self._mended, self._tell)

    def _mended(self, _backups: object) -> None:
        self._checked([])
        self._tell(RESTART_THE_GAME)

    def _tell(self, text: Text) -> None:
        box = self._open_box(tr(text))
        box.addButton(tr("Close"), QMessageBox.ButtonRole.RejectRole)
        self._guard.when_clear(self._show_box, clicked=True)

    def _show_box(self) -> None:
        if self.box:
            self.box.show()

    def _open_box(self, text: str) -> QMessageBox:
        if self.box:
            self.box.close()
            self.box.deleteLater()
        self.box = message_box(text)
        self.box.setModal(False)
        return self.box


def _to_mend() -> list[Finding]:
    return [finding for finding in examine_game(find_games(), False) if finding.mend]
