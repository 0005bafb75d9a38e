"""What rlprob.exe runs. It has no console, so a failure is shown in a message box.

The standard library only, until the attempt has begun: the fault may be in any other import.
"""

import ctypes
import io
import logging
import os
import runpy
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any

_KEPT_CHARACTERS = 1500
_ERROR_ON_TOP = 0x10 | 0x10000
_RUNNING_D3D_FULL_SCREEN = 3


class _LastWords(io.BytesIO):
    """Keeps only the end of what is written to standard error."""

    _kept = b""

    def write(self, content: Any, /) -> int:
        self._kept = (self._kept + bytes(content))[-4 * _KEPT_CHARACTERS :]
        return len(content)

    @property
    def text(self) -> str:
        return self._kept.decode(errors="replace")[-_KEPT_CHARACTERS:]


def attempt(main: Callable[[], None], tell: Callable[[str], None]) -> int:
    said = _LastWords()
    sys.stderr = io.TextIOWrapper(said, "utf-8", "backslashreplace", write_through=True)
    try:
        main()
    except SystemExit as leaving:
        if leaving.code:
            _, found, error = said.text.rpartition("Error: ")
            tell(error.strip() if found else f"rlprob has stopped ({leaving.code}).\n\n{said.text}")
            return 1
    except Exception as error:
        logging.exception("rlprob has stopped")
        cause = "".join(traceback.format_exception_only(error))[:_KEPT_CHARACTERS]
        tell(
            f"rlprob has stopped.\n\n{cause}\nInstall it again if this keeps happening: your "
            "history is kept. An antivirus may have removed one of its files."
        )
        return 1
    return 0


def _rlprob() -> None:
    from rlprob.cli.main import main

    main()


def wait_out_fullscreen(shell32: Any) -> None:
    """A box over a game in exclusive Fullscreen would minimise it."""
    while True:
        state = ctypes.c_int()
        shell32.SHQueryUserNotificationState(ctypes.pointer(state))
        if state.value != _RUNNING_D3D_FULL_SCREEN:
            return
        time.sleep(1)


def _message_box(text: str) -> None:
    if sys.platform == "win32":
        wait_out_fullscreen(ctypes.windll.shell32)
        ctypes.windll.user32.MessageBoxW(None, text, "rlprob", _ERROR_ON_TOP)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--window"]:  # from rlprob/child.py; the app hears of a failure
        runpy.run_module(sys.argv[2], run_name="__main__")
        sys.exit()
    # Qt hands a slot's exception to this hook, and carries on.
    sys.excepthook = lambda _, error, __: logging.error("Uncaught", exc_info=error)
    with open(os.devnull, "w", encoding="utf-8") as sys.stdout:
        sys.exit(attempt(_rlprob, _message_box))
