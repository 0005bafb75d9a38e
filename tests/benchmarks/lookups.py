"""What a 3v3 lobby's 18 requests cost, beside plain Playwright opening them one by one."""

import contextlib
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from rlprob.home import Home
from rlprob.match.events import Player
from rlprob.players.installed import installed_browsers
from rlprob.players.lookups import Lookups
from rlprob.simulator.tracker import StandInTracker

SITE_DELAY = 0.2


def children_cost():
    """CPU seconds so far, and megabytes with shared pages counted once where the system can."""
    cpu = memory = 0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            cpu += sum(process.cpu_times()[:4])
            sizes = process.memory_full_info()
            memory += getattr(sizes, "pss", sizes.uss)
    return cpu, memory / 1e6


@contextlib.contextmanager
def measured(name):
    began, cpu_before, arrivals = time.monotonic(), children_cost()[0], []
    yield arrivals
    cpu, memory = children_cost()
    print(
        f"{name:18} six profiles {arrivals[5] - began:5.2f} s   all {arrivals[-1] - began:5.2f} s"
        f"   CPU {cpu - cpu_before:5.2f} s   {memory:4.0f} MB"
    )


def main():
    with StandInTracker(delay=SITE_DELAY) as site, tempfile.TemporaryDirectory() as folder:
        lookups = Lookups(
            Home(Path(folder)), site.url, lambda *_: arrivals.append(time.monotonic()), print
        )
        for name, first_id in (("browser closed", 0), ("browser open", 10), ("all cached", 0)):
            players = [Player(seat, "", f"Steam|{first_id + seat}|0", 0) for seat in range(6)]
            with measured(name) as arrivals:
                lookups.request(name, players)
                assert lookups.wait(120)
        time.sleep(5)
        cpu = children_cost()[0]
        time.sleep(20)
        print(f"open and idle      {100 * (children_cost()[0] - cpu) / 20:.1f}% of one core")
        lookups.close()

        with contextlib.ExitStack() as stack, measured("plain Playwright") as arrivals:
            playwright = stack.enter_context(sync_playwright())
            page = playwright.chromium.launch(executable_path=installed_browsers()[0]).new_page()
            for request in site.requests[:18]:
                page.goto(site.url + request.path).body()
                arrivals.append(time.monotonic())


if __name__ == "__main__":
    main()
