"""The ordinary windows. Each is imported and built only when the player first opens it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRect, Signal
from PySide6.QtWidgets import QWidget

from rlprob.engine.engine import Engine

from .history.link import HistoryLink
from .setup.controller import SettingsController
from .system.fullscreen import FullscreenGuard
from .system.raising import bring_forward

if TYPE_CHECKING:
    from .desk.window import DeskWindow
    from .setup.first_run import FirstRun
    from .setup.settings_window import SettingsWindow


class Windows(QObject):
    placing = Signal(bool)

    def __init__(
        self, controller: SettingsController, engine: Engine, guard: FullscreenGuard
    ) -> None:
        super().__init__()
        self._controller, self._engine = controller, engine
        self.history = HistoryLink(engine.home, controller, guard)
        self.history.history_changed.connect(engine.history_changed)
        self.guide: FirstRun | None = None
        self.settings: SettingsWindow | None = None
        self.doctor: QWidget | None = None
        self.desk: DeskWindow | None = None

    def open_history(self, beside: QRect | None = None) -> None:
        self.history.show(beside=beside.right() if beside else None)

    def open_last_review(self) -> None:
        self.history.show(last_match=True)

    def open_guide(self) -> None:
        if self.guide is None:
            from .setup.first_run import FirstRun

            self.guide = FirstRun(self._controller, self._engine)
            self.guide.placing.connect(self.placing)
            self.guide.phone_wanted.connect(self.open_phone)
        bring_forward(self.guide)

    def open_settings(self) -> None:
        if self.settings is None:
            from .setup.settings_window import SettingsWindow

            self.settings = SettingsWindow(self._controller, self._engine)
            self.settings.desk_wanted.connect(self.open_desk)
        bring_forward(self.settings)

    def open_phone(self) -> None:
        self.open_settings()
        assert self.settings is not None
        self.settings.show_phone()

    def open_doctor(self) -> None:
        if self.doctor is None:
            from .setup.doctor_window import DoctorWindow

            self.doctor = doctor = DoctorWindow(self._controller, self._engine)
            doctor.phone_wanted.connect(self.open_phone)
        bring_forward(self.doctor)

    def open_desk(self) -> None:
        if self.desk is None:
            from .desk.window import DeskWindow

            self.desk = DeskWindow(self._controller, self._engine)
        bring_forward(self.desk)

    def on_show(self) -> list[QWidget]:
        """Those of this process."""
        made = (self.settings, self.doctor, self.desk, self.guide)
        return [window for window in made if window and window.isVisible()]
