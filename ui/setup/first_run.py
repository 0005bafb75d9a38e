"""The guide that takes a new player from first launch to a working overlay."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QCloseEvent, QHideEvent, QPaintEvent
from PySide6.QtWidgets import QPushButton, QStackedWidget, QVBoxLayout, QWidget

from rlprob.engine.engine import Engine

from ..i18n import tr
from ..painting import fill, smooth_painter
from ..theme import colours
from ..widgets import Banner, Card, Part, button, label, restyle, row
from . import choices
from .checklist import Checklist, breakable
from .controller import SettingsController
from .controls import Controls
from .window import SetupWindow, page

STEPS = ("game", "lookups", "when", "place", "ready")


class FirstRun(SetupWindow):
    """The guide's window. `placing` is true while it wants a sample overlay to drag."""

    placing = Signal(bool)

    def __init__(self, controller: SettingsController, engine: Engine) -> None:
        super().__init__(controller, engine)
        self._step = 0
        self._placing = False
        self.rebuild()
        self.fit(660, 490)

    def build(self, layout: QVBoxLayout, controls: Controls) -> None:
        self.setWindowTitle(tr("Welcome to rlprob"))
        self._step_bar = _StepBar()
        self._count = label(role="muted", wrap=False)
        self._problem = Banner()
        self._game = Checklist(self.engine)
        self._game.checked.connect(self._offer_next_action)
        self._pages = QStackedWidget()
        for made in (
            page(
                tr("Welcome to rlprob"),
                tr("Your chance of winning, live. First, let it hear from the game."),
                self._game,
            ),
            page(
                tr("Look players up?"),
                tr("This is your choice, and it is off until you make it."),
                Card().add(label(choices.lookup_facts()), choices.lookup_switch(controls)),
            ),
            page(
                tr("When should the number show?"),
                tr("Every match is recorded in full, whichever you choose."),
                Card().add(choices.when_to_show(controls)),
            ),
            page(
                tr("Place the overlay"),
                tr("It is on your screen now with a sample match. Drag it to where you want it."),
                Card().add(*choices.overlay_shape(controls), choices.position_row(controls)),
            ),
            self._last_page(controls),
        ):
            self._pages.addWidget(made)
        self._back = button(tr("Back"), lambda: self._go(self._step - 1), "quiet", "back")
        self._next = button("", self.entered, "primary", "next")
        self._next.setMinimumWidth(110)
        layout.addLayout(row(self._step_bar, self._count, None, spacing=12))
        layout.addWidget(self._problem)
        layout.addWidget(self._pages, 1)
        self._language_menu = choices.language_menu(controls)
        layout.addLayout(row(self._language_menu, None, self._back, self._next))
        self._go(self._step)

    def _last_page(self, controls: Controls) -> QWidget:
        still_to_do = Checklist(
            self.engine, lambda finding: finding.check == "socket" or finding.level == "problem"
        )
        parts: list[Part] = [
            label(
                tr(
                    "The overlay appears when a match starts. The rest of the time rlprob sits in "
                    "the tray, by the clock: right-click its icon for History and Settings."
                )
            )
        ]
        if keys := self.controller.settings.hotkey_hide:
            parts.append(label(tr("{keys} hides or shows the overlay.", keys=keys)))
        return page(
            tr("One last check"),
            tr("The check below turns green by itself once the game is connected."),
            still_to_do,
            Card().add(*parts, choices.autostart_switch(controls)),
        )

    def poll(self) -> None:
        problem = self.controller.problem
        self._problem.tell(breakable(tr(problem)) if problem else "", "warning")
        self._set_placing(STEPS[self._step] == "place")

    def entered(self) -> None:
        if self._step == len(STEPS) - 1:
            self.close()
        else:
            self._go(self._step + 1)

    def _go(self, step: int) -> None:
        self._step = step
        self._pages.setCurrentIndex(step)
        self._step_bar.reach(step)
        self._count.setText(tr("Step {step} of {steps}", step=step + 1, steps=len(STEPS)))
        self._back.setVisible(step > 0)
        self._next.setText(tr("Finish") if step == len(STEPS) - 1 else tr("Next"))
        self._next.setFocus()
        self._offer_next_action()
        self._set_placing(self.isVisible() and STEPS[step] == "place")

    def _offer_next_action(self) -> None:
        """Focus the next thing to do, so that Enter alone turns the API on and then moves on."""
        turn_on = self._game.findChild(QPushButton, "turn_on") if self._step == 0 else None
        restyle(self._next, "primary", turn_on is None)
        if self._step == 0 and not self._language_menu.hasFocus():
            (turn_on or self._next).setFocus()

    def _set_placing(self, placing: bool) -> None:
        if placing != self._placing:
            self._placing = placing
            self.placing.emit(placing)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._set_placing(False)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._go(0)
        self.controller.update(first_run_done=True)


class _StepBar(QWidget):
    _PITCH = 30

    def __init__(self) -> None:
        super().__init__()
        self._step = 0
        self.setFixedSize(self._PITCH * len(STEPS), 6)

    def reach(self, step: int) -> None:
        self._step = step
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            for step in range(len(STEPS)):
                colour = colours().action if step <= self._step else colours().border
                fill(painter, QRectF(step * self._PITCH, 0, self._PITCH - 5, 6), colour, 3)
