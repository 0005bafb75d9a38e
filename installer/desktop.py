"""A virtual screen with a window manager and transparency, for the trials."""

import contextlib
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from installer.tools import Failure, run

T = TypeVar("T")

PROGRAMS = ("Xvfb", "openbox", "xcompmgr", "xdotool", "import")
PATIENCE_SECONDS = 120.0


@contextlib.contextmanager
def virtual_screen() -> Iterator[None]:
    """Run Xvfb and set DISPLAY. Its socket has no file, so a chroot can reach it."""
    size = ("-screen", "0", "1600x900x24")
    server = ("Xvfb", "-displayfd", "1", "-nolisten", "unix", "-noreset", *size)
    with contextlib.ExitStack() as stack:

        def start(*command: str) -> "subprocess.Popen[bytes]":
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        said = start(*server).stdout
        if not (said and (number := said.readline().strip())):
            raise Failure("Xvfb did not start.")
        os.environ["DISPLAY"] = f":{number.decode()}"
        start("openbox")
        start("xcompmgr")
        yield


def screenshot(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    run("import", "-window", "root", path)


def until(what: str, condition: Callable[[], T | None], seconds: float = PATIENCE_SECONDS) -> T:
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise Failure(f"Waited {seconds:.0f} s in vain for {what}.")
        time.sleep(0.1)
    return value
