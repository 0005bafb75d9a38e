"""The doctor's findings on screen, kept up to date, with a button wherever one can help."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from rlprob.engine.engine import Engine
from rlprob.setup import doctor
from rlprob.setup.doctor import Finding, Level
from rlprob.setup.ini import turn_on
from rlprob.setup.install import find_games, game_ports, remember_ini
from rlprob.text import Text

from ..file_dialogs import chosen_files, file_dialog
from ..i18n import tr
from ..painting import fill_slanted, pen, smooth_painter, tint
from ..task import Task
from ..theme import colours
from ..widgets import Banner, Card, button, column, label, row

RECHECK_MS = 2000


def is_connected(engine: Engine) -> bool:
    return engine.snapshot.status.code != "waiting"


class LevelIcon(QWidget):
    """A tick, a dash or an exclamation mark, so that colour is not the only signal."""

    def __init__(self, level: Level) -> None:
        super().__init__()
        self._level = level
        self.setFixedSize(22, 22)
        names = {"ok": tr("Fine"), "note": tr("Note"), "problem": tr("Problem")}
        self.setAccessibleName(names[level])

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens = colours()
        colour = {"ok": tokens.good, "note": tokens.warning, "problem": tokens.bad}[self._level]
        strokes: dict[Level, list[tuple[float, float, float, float]]] = {
            "ok": [(6.5, 11.5, 9.7, 14.5), (9.7, 14.5, 15.5, 8)],
            "note": [(7, 11, 15, 11)],
            "problem": [(11, 6, 11, 12), (11, 15.8, 11, 16)],
        }
        with smooth_painter(self) as painter:
            fill_slanted(painter, QRectF(self.rect()), tint(colour, 0.18))
            painter.setPen(pen(colour, 2.2))
            for x1, y1, x2, y2 in strokes[self._level]:
                painter.drawLine(QPointF(x1, y1), QPointF(x2, y2))


class Checklist(QWidget):
    """A card of findings. While shown, it keeps checking the game on another thread."""

    checked = Signal()
    phone_wanted = Signal()

    def __init__(self, engine: Engine, only: Callable[[Finding], bool] = lambda _: True) -> None:
        super().__init__()
        self.findings: list[Finding] = []
        self._engine = engine
        self._only = only
        self._game: list[Finding] = []
        self._more: list[Finding] = []
        self._check: Task | None = None
        self._mending: Task | None = None
        self._card = Card().add(label(tr("Looking for Rocket League…"), "muted"))
        self._outcome = Banner()
        self._column = column(self._outcome, self._card, spacing=10)
        self.setLayout(self._column)
        timer = QTimer(self, interval=RECHECK_MS)
        timer.timeout.connect(self._recheck_if_idle)
        timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._recheck_if_idle()

    def more(self, findings: list[Finding]) -> None:
        self._more = findings
        self._show(self._game)

    def recheck(self) -> None:
        if self._check:
            self._check.cancel()
        connected = is_connected(self._engine)

        def examine(_progress: object) -> list[Finding]:
            running = connected or doctor.game_is_running()
            return [
                *doctor.examine_game(find_games(), connected),
                doctor.examine_connection(connected, game_ports(), expected=running),
            ]

        self._check = Task(self, examine, self._show, self._failed)

    def _recheck_if_idle(self) -> None:
        if self.isVisible() and not (self._check and self._check.running):
            self.recheck()

    def _show(self, game: list[Finding]) -> None:
        self._game = game
        if self._engine.phone.url:
            game = [doctor.given_a_phone(finding) for finding in game]
        findings = list(filter(self._only, game + self._more))
        if findings == self.findings or not game:
            return
        self.findings = findings
        card = Card()
        card.body.setSpacing(12)
        for finding in findings:
            card.add(self._row(finding))
        self._column.replaceWidget(self._card, card)
        self._card.setParent(None)
        self._card.deleteLater()
        self._card = card
        card.show()
        self.checked.emit()

    def _row(self, finding: Finding) -> QHBoxLayout:
        words = titled(finding.title, finding.detail)
        icon = LevelIcon(finding.level)
        line = row(icon, words, spacing=12, grow=words)
        line.setAlignment(icon, Qt.AlignmentFlag.AlignTop)
        if ini := finding.mend:
            line.addWidget(button(tr("Turn it on"), lambda: self._mend(ini), "primary", "turn_on"))
        elif finding.check in ("game", "ini") and finding.level == "problem":
            line.addWidget(button(tr("Choose the file…"), self._choose, name="choose_ini"))
        elif finding.check == "fullscreen" and finding.level == "problem":
            line.addWidget(button(tr("Use a phone…"), self.phone_wanted.emit, name="use_phone"))
        return line

    def _choose(self) -> None:
        title = tr("Choose DefaultStatsAPI.ini, in the game's TAGame/Config folder")
        if files := chosen_files(file_dialog(self, title, "", "Stats API (*StatsAPI.ini)")):
            Task(self, lambda _: remember_ini(files[0]), self._chosen, self._failed)

    def _chosen(self, _nothing: None) -> None:
        self._outcome.tell("")
        self.recheck()

    def _mend(self, ini: Path) -> None:
        if not (self._mending and self._mending.running):
            self._mending = Task(self, lambda _: turn_on(ini), self._mended, self._failed)

    def _mended(self, _backup: Path | None) -> None:
        self._outcome.tell(tr(doctor.RESTART_THE_GAME))
        self.recheck()

    def _failed(self, error: Text) -> None:
        self._outcome.tell(breakable(tr(error)), "bad")


def titled(title: Text, detail: Text | None) -> QVBoxLayout:
    heading = label(tr(title))
    heading.setStyleSheet("font-weight: 600")
    words = column(heading, spacing=2)
    if detail:
        words.addWidget(label(breakable(tr(detail)), "muted"))
    return words


def breakable(text: str) -> str:
    """Let a long Windows path wrap, or it would widen the window."""
    return text.replace("\\", "\\\u200b")
