"""Finding an Edge, Chrome or Chromium that is already on the machine."""

import os
import shutil
import sys
from pathlib import Path

_WINDOWS_ROOTS = ("PROGRAMFILES(X86)", "PROGRAMFILES", "PROGRAMW6432", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
)
_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome-stable",
    "google-chrome",
    "microsoft-edge-stable",
    "microsoft-edge",
)


def installed_browsers() -> list[str]:
    """The browsers' programs, in the order in which to try them."""
    if sys.platform == "win32":
        # Not PATH: on Windows that search begins in the current folder.
        roots = [os.environ[name] for name in _WINDOWS_ROOTS if os.environ.get(name)]
        places = (Path(root, program) for program in _WINDOWS_PROGRAMS for root in roots)
        found = [str(place) for place in places if os.path.isfile(place)]
    else:
        found = [path for command in _COMMANDS if (path := shutil.which(command))]
    return list(dict.fromkeys(found))
