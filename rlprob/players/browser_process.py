"""The child process that drives a headless browser. Arguments: the site's host, then programs.

Each address is opened in a tab as a person would open it, but the reply is taken from the network
and never shown. So no script of the site's runs, no redirect is followed and nothing else loads.
"""

import asyncio
import base64
import contextlib
import sys
from typing import Any

import msgspec
import psutil
from playwright.async_api import CDPSession, Error, async_playwright

from rlprob.players.browser import BrowserReport, Fetch, Fetched, Started, Stopped
from rlprob.players.browser_child import (
    end_with_family,
    gather_temporary_files,
    launch,
    lower_priority,
    take_orders,
)
from rlprob.players.browser_child import launch_options as launch_options  # its released place
from rlprob.players.replies import MAX_REPLY_BYTES, Reply

_HEADERS = ("retry-after", "date", "cf-mitigated")
# The start comes as the game loads a match, so its three bursts of work are kept apart.
_REST_SECONDS = 0.25


class Tab:
    def __init__(self, session: CDPSession) -> None:
        self._session = session
        self._responses: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        session.on("Fetch.requestPaused", self._responses.put_nowait)

    async def fetch(self, order: Fetch) -> Reply:
        pattern = {"resourceType": "Document", "requestStage": "Response"}
        await self._session.send("Fetch.enable", {"patterns": [pattern]})
        opening = asyncio.create_task(self._session.send("Page.navigate", {"url": order.url}))
        reply = Reply()
        with contextlib.suppress(TimeoutError, Error):
            async with asyncio.timeout(order.seconds):
                response = await self._responses.get()
                head = _without_body(response)
                if head.status in (401, 403, 429):  # these count even if the page never finishes
                    reply = head
                if head.status and not 300 <= head.status < 400:
                    reply = Reply(
                        head.status, head.headers, await self._body(response["requestId"])
                    )
        await self._session.send("Page.stopLoading")
        await opening
        while not self._responses.empty():  # one that came too late must not answer the next order
            self._responses.get_nowait()
        return reply

    async def _body(self, request: str) -> bytes:
        """The body, cut off just past the size limit."""
        stream = await self._session.send("Fetch.takeResponseBodyAsStream", {"requestId": request})
        handle = {"handle": stream["stream"]}
        body = b""
        while len(body) <= MAX_REPLY_BYTES:
            piece = await self._session.send("IO.read", handle | {"size": 1 << 18})
            data = piece["data"]
            body += base64.b64decode(data) if piece.get("base64Encoded") else data.encode()
            if piece["eof"]:
                break
        await self._session.send("IO.close", handle)
        return body


def _without_body(response: dict[str, Any]) -> Reply:
    headers = {each["name"].lower(): each["value"] for each in response.get("responseHeaders", ())}
    kept = {name: headers[name][:100] for name in _HEADERS if name in headers}
    return Reply(response.get("responseStatusCode", 0), kept)


def _report(report: BrowserReport) -> None:
    with contextlib.suppress(OSError):  # the app is gone, and the end of its input will say so
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()


async def _work(tab: Tab, orders: asyncio.Queue[Fetch]) -> None:
    while True:
        reply = await tab.fetch(await orders.get())
        lower_priority()  # opening a page can start a process
        _report(Fetched(reply))


async def _serve(host: str, programs: list[str]) -> None:
    orders: asyncio.Queue[Fetch] = asyncio.Queue()
    done = asyncio.Event()
    sent = (msgspec.json.decode(line, type=Fetch) for line in sys.stdin.buffer)
    take_orders(sent, orders.put_nowait, done.set)
    await asyncio.sleep(_REST_SECONDS)
    async with async_playwright() as playwright:
        await asyncio.sleep(_REST_SECONDS)
        browser = await launch(playwright, host, programs)
        browser.on("disconnected", lambda _: done.set())
        context = await browser.new_context(accept_downloads=False, no_viewport=True)
        page = await context.new_page()
        page.on("crash", lambda _: done.set())
        tab = Tab(await context.new_cdp_session(page))
        tasks = [asyncio.create_task(done.wait()), asyncio.create_task(_work(tab, orders))]
        lower_priority()
        _report(Started())
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await browser.close()


def _keep_to_one_core() -> None:
    """The driver and the browser inherit it. Unconfined, they start on every core at once."""
    with contextlib.suppress(psutil.Error, OSError):
        me = psutil.Process()
        me.cpu_affinity((me.cpu_affinity() or [])[-1:])


def main() -> None:
    _keep_to_one_core()
    gather_temporary_files()
    try:
        asyncio.run(_serve(sys.argv[1], sys.argv[2:]))
    except Exception as error:
        _report(Stopped(str(error)[:2000]))
    finally:
        end_with_family()


if __name__ == "__main__":
    main()
