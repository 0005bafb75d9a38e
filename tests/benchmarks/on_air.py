"""Draws the sources' pictures in docs/images, from the sample match."""

import tempfile
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageFilter
from playwright.sync_api import sync_playwright

from rlprob.home import Home
from rlprob.pipeline.snapshot import Snapshot
from rlprob.players.browser_child import launch_options
from rlprob.players.installed import installed_browsers
from rlprob.simulator.sample import sample_engine
from rlprob.stream.server import StreamServer
from rlprob.stream.sources import BAR, CARD, CURVE, PANEL
from tests.support.on_air import arena, open_source, picture_of
from tests.support.snapshots import SESSION, moment

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def sample_frames():
    frames = []
    with tempfile.TemporaryDirectory() as folder:
        engine = sample_engine(Home(Path(folder)), frames.extend)
        engine.start()
        engine.wait()
    return frames


def save(picture, name, width):
    size = width, picture.height * width // picture.width
    picture.convert("RGB").resize(size, Image.LANCZOS).save(IMAGES / name, optimize=True)


def behind(browser, now):
    """A little out of focus, for a smaller file."""
    return arena(browser, now).filter(ImageFilter.GaussianBlur(1.5))


def draw(browser, server, frames):
    def place(picture, source, x, y):
        page = open_source(browser, server, source, reduced_motion="reduce")
        page.wait_for_selector(".piece.on")
        picture.alpha_composite(picture_of(page), (x, y))
        page.close()

    equaliser = max(
        at for at, now in enumerate(frames) if now.phase == "goal" and now.forecast.score == (2, 2)
    )
    for now in frames[: equaliser + 1]:
        server.show(now)
    live = behind(browser, frames[equaliser])
    place(live, BAR, 460, 78)
    place(live, CURVE, 260, 640)
    save(live, "on-air.png", 1280)

    corner = behind(browser, frames[equaliser])
    place(corner, CARD, 60, 440)
    for now in frames[equaliser:]:
        server.show(now)
    ended = behind(browser, frames[-1])
    place(ended, PANEL, 160, 110)
    save(ended.crop((130, 80, 1790, 1060)), "on-air-panel.png", 1280)

    own = moment(chance_20s=(0.35, 0.05))
    server.show(replace(own, session=SESSION))
    place(corner, CARD, 500, 440)
    save(corner.crop((50, 430, 942, 698)), "stream.png", 892)


def main():
    frames, server = sample_frames(), StreamServer(0, Snapshot())
    with sync_playwright() as playwright:
        program = installed_browsers()[0]
        browser = playwright.chromium.launch(executable_path=program, **launch_options("127.0.0.1"))
        draw(browser, server, frames)
    server.stop()


if __name__ == "__main__":
    main()
