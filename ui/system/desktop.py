"""Starting Qt on the player's desktop, and hearing when to stop."""

import ctypes
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QSocketNotifier, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from rlprob.errors import RlprobError

_NO_DISPLAY = (
    "There is no display to show the overlay on. Start rlprob from your desktop, "
    "or use `rlprob watch`, which needs none."
)
_NO_QT = (
    "Qt could not start its windows. On Debian or Ubuntu, install libxcb-cursor0, libxcb-icccm4, "
    "libxcb-keysyms1, libxcb-shape0 and libxkbcommon-x11-0, and check QT_QPA_PLATFORM if it is "
    "set. `rlprob watch` needs no windows."
)


def start_qt() -> QApplication:
    running = QApplication.instance()
    if isinstance(running, QApplication):
        return running
    arguments = ["rlprob"]
    if sys.platform == "win32":
        # Otherwise the taskbar files our windows under Python, with its icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("rlprob")
    elif sys.platform == "linux":
        arguments += _linux_platform()
    qInstallMessageHandler(_explain_fatal)
    try:
        app = QApplication(arguments)
    finally:
        qInstallMessageHandler(None)
    app.setApplicationName("rlprob")
    sys.excepthook = _log_failure
    return app


def _log_failure(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Log a slot's failure: Qt carries on, and a player has no console to see why."""
    logging.getLogger(__name__).error("A window failed", exc_info=error)
    sys.__excepthook__(kind, error, trace)


def _linux_platform() -> list[str]:
    """Choose X11 if it is there: a Wayland window can neither place itself nor stay on top."""
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if chosen and not chosen.startswith(("xcb", "wayland")):
        return []
    if _x_server_answers():
        # Nothing here uses OpenGL, and loading its driver costs tens of megabytes.
        os.environ.setdefault("QT_XCB_GL_INTEGRATION", "none")
        return ["-platform", "xcb"]
    if chosen != "xcb" and os.environ.get("WAYLAND_DISPLAY"):
        return []
    raise RlprobError(_NO_DISPLAY)


def _x_server_answers() -> bool:
    if not os.environ.get("DISPLAY"):
        return False
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError as error:
        raise RlprobError(_NO_QT) from error
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed


def _explain_fatal(kind: QtMsgType, _context: QMessageLogContext, _message: str) -> None:
    # Qt aborts as soon as this returns, so no exception could get out.
    if kind == QtMsgType.QtFatalMsg:
        print(f"Error: {_NO_QT}", file=sys.stderr, flush=True)
        os._exit(1)


@contextmanager
def stopping_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Call `stop` on a signal. Python handles one only when awake, so a socket wakes it."""
    reader, writer = socket.socketpair()
    with reader, writer:
        reader.setblocking(False)
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(64))
        wakeup = signal.set_wakeup_fd(writer.fileno())
        handlers = {
            number: signal.signal(number, lambda *_: stop())
            for number in (signal.SIGINT, signal.SIGTERM)
        }
        try:
            yield
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
            signal.set_wakeup_fd(wakeup)
            notifier.setEnabled(False)
