"""The questions that both the first-run guide and Settings ask."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from rlprob.errors import RlprobError
from rlprob.languages import LANGUAGE_CODES, read_language

from ..i18n import tr
from ..system.autostart import set_autostart
from ..widgets import Banner, button, label, row
from .controls import Controls, field


def language_menu(controls: Controls) -> QComboBox:
    names = {code: read_language(code).name for code in LANGUAGE_CODES}
    menu = controls.menu("language", {"system": tr("System language"), **names})
    menu.setAccessibleName(tr("Language"))
    return menu


def when_to_show(controls: Controls) -> QWidget:
    return controls.options(
        "show",
        {
            "always": (tr("Always"), tr("From kickoff to the final whistle.")),
            "stoppages": (
                tr("Only at stoppages"),
                tr("At kickoffs and after goals. Nothing covers the game while the ball is live."),
            ),
            "after": (
                tr("Only after the match"),
                tr("If a low number tilts you, or if G-Sync suffers under any overlay."),
            ),
        },
    )


def lookup_facts() -> str:
    return tr(
        "Tracker Network offers no Rocket League API, has told another developer that automated "
        "look-ups are not allowed, and its terms are reported to ban them. If you turn this on, "
        "rlprob opens each player's public profile in an ordinary hidden browser, and stops if the "
        "site refuses."
    )


def lookup_switch(controls: Controls) -> QVBoxLayout:
    return controls.switch(
        "lookups",
        tr("Look players up on tracker.gg"),
        tr(
            "Adds everyone's rank and MMR to the forecast at kickoff. Without it, rlprob uses "
            "your own MMR and your history, and everything else works the same."
        ),
    )


def autostart_switch(controls: Controls) -> QVBoxLayout:
    fault = Banner()

    def apply(on: bool) -> None:
        try:
            set_autostart(on)
        except RlprobError as error:
            fault.tell(tr(error.text), "bad")
            controls.refresh()
        else:
            fault.tell("")
            controls.controller.update(start_with_system=on)

    switch = controls.switch(
        "start_with_system",
        tr("Start rlprob with the computer"),
        tr("It waits in the tray until you play."),
        apply,
    )
    switch.addWidget(fault)
    return switch


def overlay_shape(controls: Controls) -> list[QHBoxLayout]:
    layouts = {
        "number": tr("Number only"),
        "bar": tr("Number and bar"),
        "full": tr("Full, with the graph"),
    }
    return [
        field(tr("Layout"), controls.menu("layout", layouts)),
        controls.slider("scale", tr("Size")),
        controls.slider("opacity", tr("Opacity")),
        field(tr("Monitor"), _monitor_menu(controls)),
    ]


def position_row(controls: Controls) -> QHBoxLayout:
    reset = button(tr("Reset position"), lambda: controls.controller.update(position=None))
    reset.setObjectName("position")
    note = label(tr("To move it later, choose Unlock in the tray menu."), "muted")
    return row(note, reset, spacing=12, grow=note)


def _monitor_menu(controls: Controls) -> QComboBox:
    menu = controls.menu("monitor", {})

    def list_monitors(chosen: str) -> None:
        monitors = {"": tr("Main monitor")}
        for screen in QGuiApplication.screens():
            size = screen.size() * screen.devicePixelRatio()
            monitors.setdefault(screen.name(), f"{screen.name()} ({size.width()}×{size.height()})")
        monitors.setdefault(chosen, tr("{monitor} (not connected)", monitor=chosen))
        menu.clear()
        for name, text in monitors.items():
            menu.addItem(text, name)
        menu.setCurrentIndex(menu.findData(chosen))

    controls.bind("monitor", menu, list_monitors)
    if isinstance(app := QGuiApplication.instance(), QGuiApplication):
        app.screenAdded.connect(controls.refresh)
        app.screenRemoved.connect(controls.refresh)
    return menu
