"""What every child process that drives a headless browser needs: starting, orders and ending."""

import asyncio
import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec
import psutil
from playwright.async_api import Browser, Error, Playwright

from rlprob.child import NICENESS
from rlprob.files import scratch_folder
from rlprob.players.browser import CLOSE_SECONDS
from rlprob.players.browser_features import disabling_switches

# On Linux, Chromium will not start unless the path of its socket there fits in 107 bytes.
_LONGEST_TEMP = 60
_DYING_SECONDS = 1.0

_Order = TypeVar("_Order")

_at_the_end = contextlib.ExitStack()


def gather_temporary_files() -> None:
    """Before Playwright starts. Killed, it would leave a whole profile that nothing removes."""
    with contextlib.suppress(OSError):
        folder = _at_the_end.enter_context(scratch_folder())
        if sys.platform == "win32" or len(os.fsencode(folder)) <= _LONGEST_TEMP:
            os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder)))


def launch_options(host: str) -> dict[str, Any]:
    root = sys.platform != "win32" and os.geteuid() == 0
    return {
        "headless": True,
        "chromium_sandbox": not root,  # Chromium refuses to sandbox as root
        "args": [
            "--disable-gpu",
            "--disable-software-rasterizer",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-crash-reporter",
            "--disable-auto-reload",
            *disabling_switches(),
            "--renderer-process-limit=1",
            "--no-proxy-server",
            f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {host}",
        ],
    }


def lower_priority() -> None:
    """Lower the whole family's priority: on Windows the browser raises the one it inherits."""
    me = psutil.Process()
    for process in (me, *me.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            if sys.platform == "win32":
                process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
            else:
                process.nice(max(process.nice(), NICENESS))


async def launch(playwright: Playwright, host: str, programs: list[str]) -> Browser:
    for program in programs[:-1]:
        with contextlib.suppress(Error):
            return await playwright.chromium.launch(executable_path=program, **launch_options(host))
    return await playwright.chromium.launch(executable_path=programs[-1], **launch_options(host))


def end_with_family() -> None:
    family = psutil.Process().children(recursive=True)
    for process in family:
        with contextlib.suppress(psutil.Error):
            process.kill()
    with contextlib.suppress(psutil.Error), _at_the_end:
        psutil.wait_procs(family, _DYING_SECONDS)  # Windows cannot remove what they hold open
    os._exit(0)  # a normal exit would wait for the thread that holds standard input


def take_orders(
    orders: Iterable[_Order], take: Callable[[_Order], None], finish: Callable[[], None]
) -> None:
    """Read `orders` on a thread, for the running loop. The process does not long outlive them."""
    loop = asyncio.get_running_loop()

    def read() -> None:
        # A RuntimeError means that the loop has ended.
        with contextlib.suppress(OSError, EOFError, RuntimeError, msgspec.DecodeError):
            for order in orders:
                loop.call_soon_threadsafe(take, order)
        with contextlib.suppress(RuntimeError):
            loop.call_soon_threadsafe(finish)
        time.sleep(CLOSE_SECONDS)
        end_with_family()  # the browser would not close

    threading.Thread(target=read, daemon=True).start()
