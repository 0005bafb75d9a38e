import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from rlprob.ui.file_dialogs import file_dialog
from rlprob.ui.i18n import set_language
from rlprob.ui.theme import apply_theme


@pytest.fixture(autouse=True)
def back_to_english(qapp):
    yield
    set_language("en")
    apply_theme(qapp, "light")


@pytest.mark.parametrize(
    ("language", "cancel", "copy", "look_in"),
    [("fr", "Annuler", "Copier", "Voir dans"), ("en", "Cancel", "Copy", "Look in")],
)
def test_qts_own_words_follow_the_language(qtbot, language, cancel, copy, look_in):
    set_language("fr")
    set_language(language)
    box, field = QMessageBox(), QLineEdit()
    files = file_dialog(box, "", "", "*")
    for widget in (box, field):
        qtbot.addWidget(widget)
    shown = [
        box.addButton(QMessageBox.StandardButton.Cancel).text(),
        *(action.text() for action in field.createStandardContextMenu().actions()),
        files.labelText(QFileDialog.DialogLabel.LookIn),
    ]
    text = " ".join(shown).replace("&", "")
    assert [word for word in (cancel, copy, look_in) if word not in text] == []


def test_the_desktops_file_dialog_is_used_only_while_it_matches_the_app(qapp, monkeypatch):
    def uses_the_desktops(language, theme):
        set_language(language)
        apply_theme(qapp, theme)
        return not qapp.testAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)

    monkeypatch.setattr(QLocale, "system", lambda: QLocale("en_US"))
    assert uses_the_desktops("en", "system")
    assert not uses_the_desktops("fr", "system")
    assert uses_the_desktops("en", "light") != uses_the_desktops("en", "dark")
