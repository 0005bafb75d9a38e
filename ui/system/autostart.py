"""Starting with the system: the user's Run key on Windows, an XDG autostart entry elsewhere."""

import contextlib
import re
import subprocess
import sys
from pathlib import Path

import platformdirs

from rlprob.errors import failing_with
from rlprob.files import write_atomically
from rlprob.text import say

_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_NAME = "rlprob"
# -P keeps the folder that the desktop starts us in off the import path.
_ARGUMENTS = ("-P", "-m", "rlprob")


def set_autostart(on: bool) -> None:
    refused = say(
        "Starting with the system could not be changed ({cause}). "
        "Use your system's own list of start-up apps instead."
    )
    with failing_with(refused):
        if sys.platform == "win32":
            _set_run_key(on)
        else:
            _set_desktop_entry(on)


def _set_run_key(on: bool) -> None:
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            if on:
                winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, _windows_command())
            else:
                with contextlib.suppress(FileNotFoundError):
                    winreg.DeleteValue(key, _NAME)


def _windows_command() -> str:
    python = Path(sys.executable)
    launcher = python.parent.parent / "rlprob.exe"
    if python.parent.name == "runtime" and launcher.exists():  # installed, or the portable copy
        return f'"{launcher}"'
    windowless = python.with_name("pythonw.exe")
    program = windowless if windowless.exists() else python
    return f'"{program}" {subprocess.list2cmdline(_ARGUMENTS)}'


def _set_desktop_entry(on: bool) -> None:
    entry = platformdirs.user_config_path("autostart") / f"{_NAME}.desktop"
    if not on:
        entry.unlink(missing_ok=True)
        return
    # The format escapes twice: once inside the quotes, and again for the file.
    program = re.sub(r'["`$\\]', r"\\\g<0>", sys.executable).replace("\\", "\\\\")
    lines = (
        "[Desktop Entry]",
        "Type=Application",
        f"Name={_NAME}",
        f'Exec="{program.replace("%", "%%")}" {" ".join(_ARGUMENTS)}',
        "Terminal=false",
    )
    write_atomically(entry, "".join(f"{line}\n" for line in lines).encode())
