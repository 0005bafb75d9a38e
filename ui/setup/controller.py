"""The settings as the windows see them."""

from PySide6.QtCore import QObject, Signal

from rlprob.settings import Settings
from rlprob.settings_file import SettingsFile
from rlprob.text import Text

from ..i18n import set_language


class SettingsController(QObject):
    """Saves changes. `changed` carries the `Settings`, and also fires for a new `problem`."""

    changed = Signal(object)

    def __init__(self, settings_file: SettingsFile) -> None:
        super().__init__()
        self._file = settings_file

    @property
    def settings(self) -> Settings:
        return self._file.settings

    @property
    def problem(self) -> Text | None:
        return self._file.problem

    def update(self, **changes: object) -> None:
        old, problem = self.settings, self.problem
        self._file.update(**changes)
        if self.settings.language != old.language:
            set_language(self.settings.language)  # before any window hears, and rebuilds itself
        if (self.settings, self.problem) != (old, problem):
            self.changed.emit(self.settings)
