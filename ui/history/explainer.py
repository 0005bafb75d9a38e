"""A change of the performance rating line by line, and the form for an imagined one."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from rlprob.match.events import Mode
from rlprob.rating.explain import WhatIf, explain
from rlprob.rating.types import FEATS, PART_NAMES, Change, Feat, Performance

from ..i18n import tr
from ..widgets import column, label, row
from .look import Ink, Look
from .pane import stacked
from .parts import Cell, table


class Explainer(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._lines: QWidget | None = None
        self._layout = column()
        self.setLayout(self._layout)

    def show_change(self, change: Change) -> None:
        explanation = explain(change)
        rows: list[list[str | QWidget]] = []
        for line in explanation.lines:
            part, total = line.kind == "part", line.kind == "total"
            text = label(tr(line.text), "muted" if part else "")
            text.setIndent(16 * part)
            value = tr(line.value).replace("-", "−")
            ink: Ink = "muted" if part else "text"
            rows.append([text, Cell(self._look, value, ink, bold=total, figure=True)])
        verdict = label(
            tr(explanation.check).replace(" -", " −"), "muted" if explanation.adds_up else "bad"
        )
        if self._lines:
            self._lines.setParent(None)
        self._lines = stacked(table(self._look, (), rows), verdict)
        self._layout.addWidget(self._lines)
        self._lines.show()


class _Number(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Leave the wheel to the page, so that scrolling changes no value on its way past."""
        event.ignore()


class WhatIfForm(QWidget):
    changed = Signal()

    def __init__(self, mode: Mode, rating: float) -> None:
        super().__init__()
        self._mode = mode
        self._left, self._right = QFormLayout(), QFormLayout()
        self.rating = self._number(self._left, tr("Your rating"), 0, 4000, round(rating))
        self.opponent = self._number(self._left, tr("Opponents"), 0, 4000, round(rating))
        self.accuracy = self._number(self._left, tr("Accuracy"), 0, 100, 80)
        self.margin = self._number(self._right, tr("Goals ahead"), -20, 20, 1)
        self.blunders = self._number(self._right, tr("Blunders"), 0, 20, 0)
        self.own_goals = self._number(self._right, tr("Own goals"), 0, 20, 0)
        self.won = self._tick(tr("You won"))
        self.won.setChecked(True)
        self.feats = {feat: self._tick(tr(PART_NAMES[feat])) for feat in FEATS}
        self.conceded = {feat: self._tick(tr(PART_NAMES[f"conceded_{feat}"])) for feat in FEATS}
        self.idle = self._tick(tr(PART_NAMES["idle"]))
        self.abandoned = self._tick(tr(PART_NAMES["abandoned"]))
        self.margin.valueChanged.connect(self._follow_margin)

        ticks = QGridLayout()
        ticks.setVerticalSpacing(0)
        good = [self.won, *self.feats.values()]
        bad = [*self.conceded.values(), self.idle, self.abandoned]
        for side, boxes in enumerate((good, bad)):
            for number, box in enumerate(boxes):
                ticks.addWidget(box, number, side)
        self.setLayout(column(row(self._left, self._right, spacing=12), ticks))

    def _number(self, form: QFormLayout, name: str, low: int, high: int, value: int) -> QSpinBox:
        box = _Number(minimum=low, maximum=high, value=value)
        box.setAccessibleName(name)
        box.valueChanged.connect(self.changed)
        form.addRow(name, box)
        return box

    def _tick(self, name: str) -> QCheckBox:
        box = QCheckBox(name)
        box.toggled.connect(self.changed)
        return box

    def _follow_margin(self, margin: int) -> None:
        """Tick the win by the score. It can still be changed, as a forfeit can go either way."""
        if margin:
            self.won.setChecked(margin > 0)

    def inputs(self) -> WhatIf:
        def ticked(boxes: Iterable[tuple[Feat, QCheckBox]]) -> tuple[Feat, ...]:
            return tuple(feat for feat, box in boxes if box.isChecked())

        performance = Performance(
            won=self.won.isChecked() and not self.abandoned.isChecked(),
            margin=self.margin.value(),
            accuracy=self.accuracy.value(),
            feats=ticked(self.feats.items()),
            conceded=ticked(self.conceded.items()),
            blunders=self.blunders.value(),
            own_goals=self.own_goals.value(),
            idle=self.idle.isChecked(),
            abandoned=self.abandoned.isChecked(),
        )
        return WhatIf(
            mode=self._mode,
            rating=float(self.rating.value()),
            opponent=float(self.opponent.value()),
            performance=performance,
        )
