"""Fixtures and checks for the stream's pages in a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright

from rlprob.pipeline.snapshot import Snapshot
from rlprob.players.browser_child import launch_options
from rlprob.players.installed import installed_browsers
from rlprob.stream.server import StreamServer
from tests.support.on_air import open_source

needs_browser = pytest.mark.skipif(
    not installed_browsers(), reason="needs Edge, Chrome or Chromium"
)
expect.set_options(timeout=30_000)

# What each element shows: its figure or its text, and nothing if it is hidden.
_READ = """selectors => selectors.map((selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .map((each) => each.getAttribute("aria-label") ?? each.textContent).join("|"))"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = installed_browsers()[0]
        yield playwright.chromium.launch(executable_path=program, **launch_options("127.0.0.1"))


@pytest.fixture
def server():
    server = StreamServer(0, Snapshot())
    yield server
    server.stop()


@pytest.fixture
def opened(browser, server):
    """Opens a source. A script's error or a dialog in it fails the test."""
    pages, errors = [], []

    def opened(source, query="", **options):
        pages.append(page := open_source(browser, server, source, query, **options))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: errors.append(dialog))
        return page

    yield opened
    for page in pages:
        page.close()
    assert errors == []


def shows(page, texts):
    """Wait until the elements of each selector show this; a list for several, "" for none."""
    wanted = [
        "|".join(map(str, text)) if isinstance(text, list | tuple) else str(text)
        for text in texts.values()
    ]
    for _ in range(600):
        if (found := page.evaluate(_READ, list(texts))) == wanted:
            return
        page.wait_for_timeout(50)
    assert dict(zip(texts, found, strict=True)) == dict(zip(texts, wanted, strict=True))
