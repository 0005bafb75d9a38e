"""The desktop app: it joins the engine and the settings to the overlay, the tray and windows."""

import logging
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from rlprob.engine.engine import Engine
from rlprob.engine.reading_check import is_misreading
from rlprob.errors import RlprobError
from rlprob.pipeline.snapshot import Snapshot
from rlprob.players.pacing import BLOCKED
from rlprob.settings import Settings
from rlprob.settings_file import SettingsFile
from rlprob.text import Text, say

from .i18n import language, set_language, tr
from .icon import app_icon
from .overlay.presenter import Overlay
from .setup.controller import SettingsController
from .system.autostart import set_autostart
from .system.desktop import start_qt, stopping_on_signals
from .system.fullscreen import FullscreenGuard
from .system.hotkeys import Hotkeys
from .system.interpreter import favour_painting, give_back_memory, share_one_heap
from .system.pad import PadButton
from .system.raising import bring_forward
from .system.single_instance import SingleInstance
from .theme import apply_theme
from .tray import SENSITIVITIES, Tray, TrayState
from .windows import Windows

if TYPE_CHECKING:
    from .setup.ini_watch import IniWatch
    from .tray_window import TrayWindow

_FIRST_PAINT_MS = 50  # the overlay is up before the slower windows are imported
_TIDY_MS = 3000  # after a change of phase, by when its one-off work is over
_KEPT_AWAY = say(
    "The overlay stayed hidden, because it could throw you out of a Fullscreen game. Matches are "
    "still recorded. To see the number, set the game's Display Mode to Borderless, or choose "
    "another monitor or a phone in Settings."
)
_log = logging.getLogger(__name__)


def run(engine: Engine, *, demo: bool = False, only_overlay: bool = False) -> int:
    """Run until the player quits, a signal comes or the engine ends."""
    share_one_heap()
    qt = start_qt()
    instance = SingleInstance(engine.home)
    if not instance.claim():
        told = "rlprob is already running, and comes forward unless a game is in Fullscreen."
        print(told, file=sys.stderr)
        return 0
    favour_painting()
    try:
        controller = SettingsController(SettingsFile(engine.home))
        with closing(App(qt, controller, engine, demo=demo, only_overlay=only_overlay)) as app:
            instance.knocked.connect(app.come_forward, Qt.ConnectionType.QueuedConnection)
            qt.aboutToQuit.connect(instance.stop_answering)
            # Not `quit`, which a window may refuse, and which would mark the guide as finished.
            app.finished.connect(lambda: qt.exit(0), Qt.ConnectionType.QueuedConnection)
            app.finish_when(engine.finished)
            with stopping_on_signals(app.finished.emit):
                app.start()
                code = qt.exec()
        engine.wait()
        return code
    finally:
        instance.release()


class App(QObject):
    finished = Signal()
    _published = Signal()

    def __init__(
        self,
        qt: QApplication,
        controller: SettingsController,
        engine: Engine,
        *,
        demo: bool,
        only_overlay: bool = False,
    ) -> None:
        """A recording needs `only_overlay`: no guide."""
        super().__init__()
        self._qt, self._controller, self._engine, self._demo = qt, controller, engine, demo
        self._settings = controller.settings
        self._snapshot = Snapshot()
        self._unseen_podium = deque[Snapshot](maxlen=1)
        self._only_overlay = only_overlay
        # The tray keeps it until Troubleshooting is opened, as the overlay may have been hidden.
        self._misreading: Text | None = None
        self._closed = self._kept_away = False
        qt.setQuitOnLastWindowClosed(False)
        qt.setWindowIcon(app_icon())
        set_language(self._settings.language)
        apply_theme(qt, self._settings.theme)

        self.guard = FullscreenGuard(real_game=not (demo or only_overlay))
        self.overlay = Overlay(self._settings, self.guard.forbids)
        self.windows = Windows(controller, engine, self.guard)
        self.tray = Tray(self._commands())
        self.tray_window: TrayWindow | None = None
        self.ini_watch: IniWatch | None = None
        self.hotkeys = Hotkeys()
        self.pad = PadButton()
        self._tidying = QTimer(self, singleShot=True, interval=_TIDY_MS)

        self._tidying.timeout.connect(give_back_memory)
        self.guard.changed.connect(self._follow_fullscreen)
        self.overlay.switched.connect(self._update_tray)
        self.overlay.window.moved.connect(self._remember_place)
        self.windows.placing.connect(self.overlay.set_unlocked)
        self.windows.history.failed.connect(lambda: self.guard.when_clear(self._own_up))
        self.hotkeys.pressed.connect(self._take_hotkey)
        self.pad.held.connect(self.overlay.hold_why)
        controller.changed.connect(self._apply_settings)
        self._published.connect(self._take_snapshot, Qt.ConnectionType.QueuedConnection)
        engine.subscribe(self._note_published)

    def start(self) -> None:
        self._engine.start()
        # At a log-off Windows ends the process after this signal, and `exec` never returns.
        self._qt.aboutToQuit.connect(self.close)
        self._bind_hotkeys()
        self._show(self._snapshot)
        self.overlay.announce()
        self.tray.icon.show()
        QTimer.singleShot(_FIRST_PAINT_MS, self, self._start_the_rest)

    def _start_the_rest(self) -> None:
        if self._closed:
            return
        self.overlay.rehearse()
        self.guard.when_clear(self._open_first_windows)
        if not (self._demo or self._only_overlay):
            self._watch_the_ini()
            if self._settings.start_with_system:
                self._renew_autostart()

    def _open_first_windows(self) -> None:
        if not QSystemTrayIcon.isSystemTrayAvailable():
            self._open_tray_window()
        if self._demo:
            self.windows.open_history(beside=self.overlay.window.geometry())
        elif not (self._only_overlay or self._settings.first_run_done):
            self.windows.open_guide()

    def finish_when(self, event: threading.Event) -> None:
        def wait() -> None:
            event.wait()
            if not self._closed:
                self.finished.emit()

        threading.Thread(target=wait, name="quit", daemon=True).start()

    def come_forward(self) -> None:
        """What a second launch does: show that we are here, even between matches."""
        self.overlay.set_hidden(False)
        self.overlay.window.come_to_front()
        self.guard.when_clear(self._raise_windows)

    def _raise_windows(self) -> None:
        for window in (self.tray_window, *self.windows.on_show()):
            if window and window.isVisible():
                bring_forward(window)
        self.windows.history.come_forward()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self.guard.stop()
        self.hotkeys.bind({})
        self.pad.watch("none")
        self.tray.icon.hide()
        for window in (*self.windows.on_show(), self.tray_window):
            if window:
                window.hide()
        self.windows.history.close()
        self.overlay.set_hidden(True)
        self._engine.stop()
        self.windows.history.wait()

    def _commands(self) -> dict[str, Callable[[], object]]:
        overlay, update = self.overlay, self._controller.update
        on_click = partial(self.guard.when_clear, clicked=True)
        return {
            "mend": lambda: self.ini_watch.offer() if self.ini_watch else None,
            "retry": self._engine.retry_lookups,
            "phone": partial(on_click, self.windows.open_phone),
            "end_session": self._engine.end_session,
            "dismiss": overlay.dismiss_podium,
            "show": lambda: overlay.set_hidden(not overlay.hidden),
            "why": overlay.toggle_why,
            "unlock": lambda: overlay.set_unlocked(not overlay.unlocked),
            "reset": self._reset_place,
            "review": partial(on_click, self._open_last_review),
            "history": partial(on_click, self.windows.open_history),
            "desk": partial(on_click, self.windows.open_desk),
            "settings": partial(on_click, self.windows.open_settings),
            "doctor": partial(on_click, self._open_doctor),
            "quit": self.finished.emit,
            **{name: partial(update, sensitivity=name) for name in SENSITIVITIES},
        }

    def _hotkey_bindings(self) -> dict[str, str]:
        keys = self._settings
        return {"show": keys.hotkey_hide, "why": keys.hotkey_why, "review": keys.hotkey_review}

    def _bind_hotkeys(self) -> None:
        self.hotkeys.bind(self._hotkey_bindings())
        working = self.hotkeys.working
        self.overlay.name_keys(working.get("review", ""), working.get("show", ""))

    def _take_hotkey(self, name: str) -> None:
        if name == "review":  # unlike a click, a key says nothing of what is in front
            self.guard.when_clear(self._open_last_review)
        elif name == "show" and self.overlay.podium_up:
            self.overlay.dismiss_podium()
        else:
            self.tray.actions[name].trigger()

    def _open_last_review(self) -> None:
        self.overlay.dismiss_podium()
        self.windows.open_last_review()

    def _open_doctor(self) -> None:
        self._misreading = None
        self._engine.dismiss_misreading()
        self._update_tray()
        self.windows.open_doctor()

    def _remember_place(self, monitor: str, x: float, y: float) -> None:
        self._controller.update(monitor=monitor, position=(x, y))

    def _reset_place(self) -> None:
        self._controller.update(monitor="", position=None)
        self.overlay.set_hidden(False)

    def _apply_settings(self, settings: Settings) -> None:
        old, self._settings = self._settings, settings
        if settings.theme != old.theme:
            apply_theme(self._qt, settings.theme)
        self._engine.apply_settings(settings)
        self._bind_hotkeys()
        self.overlay.apply_settings(settings)
        self._show(self._snapshot)

    def _note_published(self, snapshot: Snapshot) -> None:
        """On the engine's thread."""
        if snapshot.phase == "ended":
            self._unseen_podium.append(snapshot)
        self._published.emit()

    def _take_snapshot(self) -> None:
        """Show the newest snapshot alone, so that a frozen window has no backlog to paint."""
        snapshot = self._engine.snapshot
        if snapshot is self._snapshot or self._closed:
            return
        stored = snapshot.matches_stored != self._snapshot.matches_stored
        if stored or snapshot.phase != self._snapshot.phase:
            self._tidying.start()
        if self._unseen_podium and snapshot.phase is None:  # it stays, however soon it closed
            self._show(self._unseen_podium.pop())
        elif snapshot.phase in ("ended", "prematch"):
            self._unseen_podium.clear()
        self._show(snapshot)
        if stored:
            self.windows.history.refresh()
        if self.windows.desk and self.windows.desk.isVisible():
            self.windows.desk.follow_the_engine()

    def _show(self, snapshot: Snapshot) -> None:
        in_match, was_in_match = snapshot.phase is not None, self._snapshot.phase is not None
        news = (notice for notice in snapshot.notices if notice not in self._snapshot.notices)
        self._misreading = next(filter(is_misreading, news), self._misreading)
        self._snapshot = snapshot
        self.guard.set_connected(snapshot.status.code != "waiting")
        if in_match and not (was_in_match and self._kept_away):
            self._kept_away = not self.overlay.hidden and self.overlay.window.withheld
        self.overlay.show_snapshot(replace(snapshot, notices=self._notices()))
        self.pad.watch(self._settings.pad_button if in_match else "none")
        self._update_tray()

    def _show_again(self) -> None:
        if not self._closed:
            self._show(self._snapshot)

    def _follow_fullscreen(self) -> None:
        self._show_again()
        self.overlay.window.come_to_front()

    @property
    def _nowhere_to_show(self) -> bool:
        return self._kept_away and not self._settings.phone

    def _notices(self) -> tuple[Text, ...]:
        notices = (
            self.ini_watch.notice if self.ini_watch else None,
            _KEPT_AWAY if self._nowhere_to_show else None,
            *self._snapshot.notices,
            self._controller.problem,
            *self.hotkeys.problems,
        )
        return tuple(notice for notice in notices if notice)

    def _update_tray(self) -> None:
        snapshot, overlay = self._snapshot, self.overlay
        ticked = {"show": not overlay.hidden, "why": overlay.why_open, "unlock": overlay.unlocked}
        notices = self._notices()
        if self._misreading and self._misreading not in notices:
            notices += (self._misreading,)
        offered = {
            "mend": self.ini_watch and self.ini_watch.notice,
            "retry": BLOCKED in snapshot.notices,
            "phone": self._nowhere_to_show,
            "end_session": snapshot.session,
            "dismiss": overlay.podium_up,
        }
        self.tray.show_state(
            TrayState(
                language=language(),
                status=snapshot.status,
                session=snapshot.session,
                notices=notices,
                sensitivity=self._settings.sensitivity,
                hotkeys=self._hotkey_bindings(),
                ticked=frozenset(name for name, on in ticked.items() if on),
                offered=frozenset(name for name, on in offered.items() if on),
            )
        )

    def _open_tray_window(self) -> None:
        from .tray_window import TrayWindow

        self.tray_window = TrayWindow(self.tray)
        self.tray_window.closed.connect(self._quit_unless_in_tray)
        self.tray_window.show()

    def _quit_unless_in_tray(self) -> None:
        # At log-in the tray can arrive after we do.
        if not QSystemTrayIcon.isSystemTrayAvailable():
            self.finished.emit()

    def _watch_the_ini(self) -> None:
        from .setup.ini_watch import IniWatch

        self.ini_watch = IniWatch(self._controller, self.guard)
        self.ini_watch.changed.connect(self._show_again)
        self.ini_watch.reset.connect(lambda: self.guard.when_clear(self._offer_to_mend))
        self.tray.icon.messageClicked.connect(self.ini_watch.offer)
        self.ini_watch.start()

    def _offer_to_mend(self) -> None:
        if self.ini_watch and self.ini_watch.notice and not self._closed:
            self.tray.icon.showMessage("rlprob", tr(self.ini_watch.notice), app_icon())

    def _own_up(self) -> None:
        told = tr("The history window stopped unexpectedly. The log has the details.")
        self.tray.icon.showMessage("rlprob", told, app_icon())

    def _renew_autostart(self) -> None:
        """Rewrite the start-up entry, since an upgrade or a move can change the program's path."""
        try:
            set_autostart(True)
        except RlprobError as error:
            _log.warning("%s", error)
