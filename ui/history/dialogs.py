"""Asking the player for files."""

import time
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from ..file_dialogs import chosen_files, file_dialog, save_dialog
from ..i18n import tr


def _standard_folder(suffix: str = "") -> Path:
    places = QStandardPaths.StandardLocation
    place = places.PicturesLocation if suffix in (".png", ".gif") else places.DocumentsLocation
    folder = Path(QStandardPaths.writableLocation(place))
    return folder if folder.is_dir() else Path.home()


def ask_where_to_save(
    parent: QWidget, stem: str, suffix: str, when: float | None = None
) -> Path | None:
    name = stem + time.strftime("-%Y-%m-%d-%H%M", time.localtime(when)) + suffix
    dialog = save_dialog(parent, tr("Save as"), _standard_folder(suffix) / name, f"*{suffix}")
    return next(iter(chosen_files(dialog)), None)


def ask_for_files(parent: QWidget, title: str, folder: Path | None, pattern: str) -> list[Path]:
    dialog = file_dialog(parent, title, folder or _standard_folder(), pattern, tr("All files (*)"))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return chosen_files(dialog)
