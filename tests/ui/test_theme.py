import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPushButton, QSlider, QWidget

from rlprob.ui.theme import apply_theme, colours
from rlprob.ui.widgets import row

INKS = ("text", "muted", "accent", "good", "bad", "warning", "special", "blue", "orange")


@pytest.fixture(params=["light", "dark"])
def theme(request, qapp):
    apply_theme(qapp, request.param)
    yield request.param
    apply_theme(qapp, "light")


def luminance(colour):
    """As WCAG 2 defines it."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in QColor(colour).getRgbF()[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("colour_blind", [False, True])
def test_every_ink_is_legible(theme, colour_blind):
    tokens = colours(colour_blind)
    for ink in INKS:
        for ground in (tokens.window, tokens.card):
            assert contrast(getattr(tokens, ink), ground) >= 4.5, ink
    assert contrast("white", tokens.action) >= 4.5


def test_the_colour_blind_palette_sets_blue_against_orange(theme):
    good, bad = QColor(colours(True).good), QColor(colours(True).bad)
    assert 190 < good.hue() < 220
    assert 15 < bad.hue() < 45


def test_the_window_colour_follows_the_choice(theme, qapp):
    window = qapp.palette().color(QPalette.ColorRole.Window)
    assert (luminance(window) < 0.5) == (theme == "dark")


def test_every_control_shows_when_it_has_the_focus(theme, qtbot):
    controls = [QPushButton("a"), QCheckBox("b"), QComboBox(), QLineEdit()]
    controls.append(QSlider(Qt.Orientation.Horizontal))
    window, elsewhere = QWidget(), QPushButton("c")
    qtbot.addWidget(window)
    window.setLayout(row(elsewhere, *controls))
    with qtbot.waitActive(window):
        window.show()

    def accent_pixels(control):
        image, accent = control.grab().toImage(), QColor(colours().accent)
        return sum(image.pixelColor(x, 0) == accent for x in range(image.width()))

    for control in controls:
        elsewhere.setFocus()
        assert accent_pixels(control) == 0
        control.setFocus()
        assert accent_pixels(control) > 0, control
