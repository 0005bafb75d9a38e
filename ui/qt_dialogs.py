"""Keeps the dialogs and menus that Qt makes itself in the app's language and theme."""

from typing import Literal

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, Qt, QTranslator

_unlike_the_desktop: set[str] = set()


def translate_qt(locale: QLocale) -> None:
    """Word Qt's buttons, context menus and file dialog. They are English if Qt lacks the words."""
    app = QCoreApplication.instance()
    if app is None:
        return
    translator = app.findChild(QTranslator) or QTranslator(app)
    app.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{locale.name()}", folder):
        app.installTranslator(translator)
    compare_with_desktop("language", same=locale.language() == QLocale.system().language())


def compare_with_desktop(aspect: Literal["language", "theme"], *, same: bool) -> None:
    """The desktop's file dialog knows only its own language and theme, so else Qt's is used."""
    (_unlike_the_desktop.discard if same else _unlike_the_desktop.add)(aspect)
    own_dialogs = Qt.ApplicationAttribute.AA_DontUseNativeDialogs
    QCoreApplication.setAttribute(own_dialogs, bool(_unlike_the_desktop))
