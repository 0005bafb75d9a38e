"""Checks of the windows: the overlay's styles, hotkeys, a second launch and errors at start."""

import json
import time

from installer.desktop import until
from installer.trial.following import write_recording
from installer.trial.pc import PC, Program, Window, expect

OVERLAY = "rlprob overlay"
OK = 1

_STYLES = {
    "TOPMOST": 0x8,
    "TRANSPARENT": 0x20,
    "TOOLWINDOW": 0x80,
    "LAYERED": 0x80000,
    "NOACTIVATE": 0x8000000,
}
_CTRL, _SHIFT, _SPACE, _HOME, _F9, _F10, _F11 = 0x11, 0x10, 0x20, 0x24, 0x78, 0x79, 0x7A


def start_app(pc: PC, **settings: object) -> Program:
    pc.home.mkdir(exist_ok=True)
    (pc.home / "settings.json").write_text(json.dumps({"first_run_done": True} | settings))
    app = pc.start(pc.app)
    pc.wait_for(OVERLAY)
    return app


def _expect_styles(overlay: Window) -> None:
    missing = [name for name, bit in _STYLES.items() if not overlay.styles & bit]
    expect(not missing, f"The overlay lacks WS_EX_{missing}: it has {overlay.styles:#x}.")
    expect(not overlay.focused, "The overlay took the focus.")


def first_launch(pc: PC) -> str:
    """The Start-menu entry opens the guide, with no console"""
    began = time.monotonic()
    pc.start("start", pc.menu / "rlprob.lnk")
    pc.wait_for(OVERLAY)
    seconds = time.monotonic() - began
    pc.wait_for("Welcome to rlprob")
    pc.picture("first-launch")
    pc.expect_no_console()
    return f"overlay after {seconds:.1f} s"


def demo(pc: PC) -> None:
    """The demo's overlay has its five extended styles, and both hotkeys work"""
    pc.start("start", pc.menu / "rlprob demo.lnk")
    pc.wait_for("rlprob history")
    _expect_styles(pc.wait_for(OVERLAY))
    time.sleep(30)  # past the lobby card, into play
    pc.picture("demo")
    closed = pc.wait_for(OVERLAY).height
    pc.ask("press", _CTRL, _SHIFT, _F10)
    until("“Why” to open", lambda: pc.wait_for(OVERLAY).height > closed, 10)
    pc.picture("why")
    pc.ask("press", _CTRL, _SHIFT, _F9)
    until("the overlay to hide", lambda: not pc.find(OVERLAY), 10)
    pc.ask("press", _CTRL, _SHIFT, _F9)
    _expect_styles(pc.wait_for(OVERLAY, seconds=10))
    pc.expect_no_console()


def recording_on_overlay(pc: PC) -> None:
    """A recording plays on the overlay, and the app ends with it"""
    playing = pc.start(pc.app, "play", write_recording(pc, 4)[0], "--overlay", "--speed", "60")
    _expect_styles(pc.wait_for(OVERLAY))
    playing.finish(seconds=120)


def watch_last_review(pc: PC, picture: str) -> None:
    def opens() -> Window | None:
        pc.ask("press", _CTRL, _SHIFT, _F11)
        time.sleep(2)
        return pc.find("rlprob history")

    def plays() -> bool:
        pc.ask("press", _HOME)  # which does nothing until the match is reviewed
        return pc.is_moving()

    until("the history to open", opens)
    until("the match to play from its kickoff", plays)
    pc.ask("press", _SPACE)
    pc.picture(picture)
    expect(not pc.is_moving(), "Space did not pause the playback.")


def review(pc: PC) -> None:
    """The hotkey opens the last match's review, which plays and pauses in a process of its own"""

    def window_programs() -> list[str]:
        return [program[0] for program in pc.running() if "--window" in program]

    pc.rlprob("play", write_recording(pc, 1)[0], "--save")
    app = start_app(pc)
    watch_last_review(pc, "review")
    expect(window_programs() == [pc.wine.windows_path(pc.app)], f"Running: {pc.running()}")
    pc.expect_no_console()
    pc.ask("press", _CTRL, ord("W"))
    until("the history's process to end", lambda: not window_programs())
    pc.ask("press", _CTRL, _SHIFT, _F11)
    until("the history to take the focus", lambda: pc.wait_for("rlprob history").focused)
    app.process.kill()
    until("the history to end with the app", lambda: not window_programs())


def second_launch(pc: PC) -> None:
    """A second launch shows the first and leaves, and a killed copy does not block the next"""
    first = start_app(pc)
    until("the status line to go", lambda: not pc.find(OVERLAY))
    second = pc.start(pc.app)
    pc.wait_for(OVERLAY)
    second.finish(seconds=60)
    expect(first.running and len(pc.running()) == 1, f"Running: {pc.running()}")
    first.process.kill()
    until("the first to be gone", lambda: not pc.running() and not pc.find(OVERLAY))
    start_app(pc)


def errors(pc: PC) -> None:
    """With no console, a bad file, a missing library and a lone launcher each get a message box"""

    def expect_box(program: Program, words: str) -> None:
        box = pc.wait_for("rlprob", words)
        pc.ask("click", box.handle, OK)
        program.finish(code=1, seconds=60)

    expect_box(pc.start(pc.app, "play", "absent é.jsonl"), "absent é.jsonl")
    for name, words in (
        ("runtime/Lib/site-packages/PySide6/Qt6Widgets.dll", "Install it again"),
        ("runtime", "extract the whole zip"),
    ):
        hidden = (pc.installed / name).rename(pc.installed / "hidden")
        try:
            expect_box(pc.start(pc.app), words)
        finally:
            hidden.rename(pc.installed / name)
    log = pc.home / "logs" / "rlprob.log"
    expect("DLL load failed" in log.read_text("utf-8"), "The missing library was not logged.")
    log.unlink()
