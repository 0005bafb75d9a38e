"""The child process that pictures the stream's pages in a headless browser, whenever they change.

Its arguments are the browsers to try. Pickled tuples of `Page` come in, each in place of the last,
and pickled `Picture`s go out. It ends when its input does.
"""

import asyncio
import base64
import itertools
import pickle
import sys
import traceback

from playwright.async_api import BrowserContext, async_playwright

from rlprob.players.browser_child import (
    end_with_family,
    gather_temporary_files,
    launch,
    lower_priority,
    take_orders,
)
from rlprob.stream.preview import Page, Picture

_GAP_SECONDS = 0.5
_TRANSPARENT = {"color": {"r": 0, "g": 0, "b": 0, "a": 0}}
_WATCH = """
let note, changed = Promise.resolve();
const everything = { subtree: true, childList: true, attributes: true, characterData: true };
new MutationObserver(() => note?.()).observe(document, everything);
window.nextChange = async () => {
  await changed;
  changed = new Promise((resolve) => (note = resolve));
};
"""


async def _follow(context: BrowserContext, page: Page) -> None:
    async with await context.new_page() as tab:
        await tab.set_viewport_size({"width": page.width, "height": page.height})
        await tab.goto(page.url)
        session = await context.new_cdp_session(tab)
        await session.send("Emulation.setDefaultBackgroundColorOverride", _TRANSPARENT)
        lower_priority()
        last = ""
        while True:
            await tab.evaluate("nextChange()")
            taken = await session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
            if taken["data"] != last:
                last = taken["data"]
                pickle.dump(Picture(page.url, base64.b64decode(last)), sys.stdout.buffer)
                sys.stdout.buffer.flush()
            await asyncio.sleep(_GAP_SECONDS)


async def _serve(programs: list[str]) -> None:
    orders: asyncio.Queue[tuple[Page, ...] | None] = asyncio.Queue()
    sent = map(pickle.load, itertools.repeat(sys.stdin.buffer))
    take_orders(sent, orders.put_nowait, lambda: orders.put_nowait(None))
    async with (
        async_playwright() as playwright,
        await launch(playwright, "127.0.0.1", programs) as browser,
    ):
        # Nobody sees the frames between two pictures, so no movement is drawn.
        context = await browser.new_context(accept_downloads=False, reduced_motion="reduce")
        await context.add_init_script(_WATCH)
        pages = await orders.get()
        while pages is not None:
            async with asyncio.TaskGroup() as group:
                tabs = [group.create_task(_follow(context, page)) for page in pages]
                pages = await orders.get()
                for tab in tabs:
                    tab.cancel()


def main() -> None:
    gather_temporary_files()
    try:
        asyncio.run(_serve(sys.argv[1:]))
    except Exception:
        traceback.print_exc()
    finally:
        end_with_family()


if __name__ == "__main__":
    main()
