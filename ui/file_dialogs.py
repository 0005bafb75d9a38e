"""The dialogs that ask for files."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QStandardPaths, QUrl
from PySide6.QtWidgets import QFileDialog, QSplitter, QWidget

_PLACE = QStandardPaths.StandardLocation
_PLACES = (
    _PLACE.HomeLocation,
    _PLACE.DesktopLocation,
    _PLACE.DocumentsLocation,
    _PLACE.DownloadLocation,
    _PLACE.PicturesLocation,
)


def file_dialog(parent: QWidget, title: str, folder: Path | str, *patterns: str) -> QFileDialog:
    """A dialog for `chosen_files`. It opens one file unless told otherwise."""
    dialog = QFileDialog(parent, title, str(folder))
    dialog.setNameFilters(patterns)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    if splitter := dialog.findChild(QSplitter):  # only Qt's own has one
        _furnish(dialog, splitter)
    return dialog


def _furnish(dialog: QFileDialog, splitter: QSplitter) -> None:
    """Give it the room and the usual folders that the desktop's would have."""
    folders = filter(Path.is_dir, (Path(QStandardPaths.writableLocation(p)) for p in _PLACES))
    dialog.setSidebarUrls([QUrl("file:"), *map(QUrl.fromLocalFile, folders)])
    dialog.setViewMode(QFileDialog.ViewMode.List)
    dialog.resize(780, 480)
    splitter.setSizes([190, 570])
    # Qt's translations have these two only as they were before they got shortcut keys.
    labels = QFileDialog.DialogLabel
    for label, words in ((labels.LookIn, "Look in:"), (labels.FileType, "Files of type:")):
        if (translated := QCoreApplication.translate("QFileDialog", words)) != words:
            dialog.setLabelText(label, translated)


def save_dialog(parent: QWidget, title: str, suggested: Path, pattern: str) -> QFileDialog:
    dialog = file_dialog(parent, title, suggested.parent, pattern)
    dialog.setFileMode(QFileDialog.FileMode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix[1:])
    dialog.selectFile(suggested.name)
    return dialog


def chosen_files(dialog: QFileDialog) -> list[Path]:
    """Show the dialog. There are no files if it is cancelled."""
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    return paths
