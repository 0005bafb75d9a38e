"""Redraws the docs' pictures of the windows, the overlay and the phone, from a simulated week.

python -m tests.benchmarks.pictures

It needs a display and Chromium. `playback`, `desk` and `on_air` draw the others.
"""

import tempfile
import time
from pathlib import Path
from unittest import mock

import pytest
from msgspec.structs import replace
from PIL import Image, ImageQt
from playwright.sync_api import sync_playwright

from rlprob.career.catch_up import catch_up
from rlprob.career.lobby_rows import lobby_rows
from rlprob.career.session import current_session
from rlprob.engine.engine import Engine
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.options import RunOptions
from rlprob.game.connection import Ports
from rlprob.history.store import History
from rlprob.home import Home
from rlprob.pipeline.current_match import facts_of
from rlprob.pipeline.pipeline import Pipeline
from rlprob.pipeline.record import MatchRecord
from rlprob.players.browser_child import launch_options
from rlprob.players.installed import installed_browsers
from rlprob.review.card import podium_card
from rlprob.review.match_review import review_match
from rlprob.settings import Settings
from rlprob.settings_file import SettingsFile
from rlprob.simulator.career import Career, messages_of, record_of
from rlprob.simulator.matches import OWN_ID
from rlprob.simulator.performance import perform
from rlprob.stream.phone.networks import Network
from rlprob.stream.phone.service import PhoneService
from rlprob.text import Text
from rlprob.ui.history.look import Look
from rlprob.ui.history.recap_picture import recap_picture
from rlprob.ui.history.sidebar import page_number
from rlprob.ui.history.window import HistoryWindow
from rlprob.ui.overlay.presenter import Overlay
from rlprob.ui.setup.controller import SettingsController
from rlprob.ui.setup.first_run import FirstRun
from rlprob.ui.setup.settings_window import SettingsWindow
from rlprob.ui.system.desktop import start_qt
from rlprob.ui.theme import apply_theme
from tests.benchmarks.playback import IMAGES, settle
from tests.support.history_window import store
from tests.support.installs import deaf_socket, install_game, pretend_pc
from tests.support.on_air import arena, picture_of
from tests.support.phone import phone_settings
from tests.support.processes import until

SEED, MATCHES, STATES_A_SECOND = 5, 39, 4
STEAM_FOLDER = Text(r"C:\Program Files (x86)\Steam\steamapps\common\rocketleague")


def store_reviewed(home, matches):
    store(home, [record_of(*match, STATES_A_SECOND) for match in matches])
    with History(home) as history:
        catch_up(history, len(matches), lambda _: None)


def tonight(home):
    with History(home) as history:
        return current_session(history, home, OWN_ID, time.time())


def play(home, lobby, plan):
    """Store one more match. Returns its kickoff, closest call, best goal and podium."""

    def brief(match):
        match.brief(**facts_of(lobby, match.info.players))

    pipeline = Pipeline("live", "RUN", lambda t: lobby.started_at + t, brief)
    outputs = [out for each in messages_of(perform(plan, 10)[0]) for out in pipeline.feed(each)]
    [record] = [out for out in outputs if isinstance(out, MatchRecord)]
    # The stand-in tracker knows nothing of the player's own evening.
    rows = tuple(replace(r, facts=()) if r.local else r for r in lobby_rows(record.info, lobby, {}))
    known = {"session": tonight(home), "lobby": rows}
    shown = [replace(out, **known) for out in outputs if out is not record and out.forecast]
    store(home, [record])
    with History(home) as history:
        catch_up(history, 1, lambda _: None)
    middle = [now for now in shown if now.phase == "live" and 60 < now.forecast.clock < 200]
    goals = [now for now in shown if now.swing and now.forecast.win < 0.9]
    return (
        [now for now in shown if now.phase == "prematch"][-1],
        max(middle, key=lambda now: abs(now.forecast.win - now.forecast.calm_win)),
        max(goals, key=lambda now: now.swing * len(now.goals)),
        replace(shown[-1], session=tonight(home), card=podium_card(review_match(record), record)),
    )


def save(picture, name):
    picture.convert("RGB").save(IMAGES / f"{name}.png", optimize=True)


def grab(window):
    window.show()
    settle()
    return ImageQt.fromqpixmap(window.grab())


def draw_history(home):
    window = HistoryWindow(home, Settings())
    window.resize(1256, 760)
    save(grab(window), "history")
    matches = window.page.table.matches
    recap = matches.recap_of(list(matches.groups.values())[1])
    shared = ImageQt.fromqimage(recap_picture(Look(False, False), recap))
    save(shared.resize((960, 540), Image.LANCZOS), "recap")
    for name in ("rank", "stats", "trends", "trust"):
        window.show_page(page_number(f"{name}_page"))
        save(grab(window), name)
    window.hide()


def draw_setup(home):
    with pytest.MonkeyPatch.context() as patch, deaf_socket() as closed:
        install_game(pretend_pc(home.root / "PC", patch))
        patch.setattr("rlprob.setup.doctor._verbatim", lambda _: STEAM_FOLDER)
        controller = SettingsController(SettingsFile(home))
        feeds = [GameFeed(Ports(closed.getsockname()[1], None))]
        engine = Engine(home, controller.settings, feeds, RunOptions(save=False))
        for name, kind in (("first-run", FirstRun), ("settings", SettingsWindow)):
            window = kind(controller, engine)
            save(grab(window), name)
            window.hide()
        engine.stop()


def draw_overlay(browser, now, name, scale, box):
    overlay = Overlay(Settings(scale=scale, fit_monitor=False))
    overlay.show_snapshot(now)
    front, (left, top, right, bottom) = grab(overlay.window).convert("RGBA"), box
    picture = arena(browser, now).crop((left, top, right, max(bottom, top + front.height + 40)))
    picture.alpha_composite(front, (20, 20))
    save(picture, name)
    overlay.window.hide()


@mock.patch("rlprob.stream.phone.networks.local_networks", [Network("Wi-Fi", "127.0.0.2")].copy)
def draw_phone(browser, home, moments):
    phone = PhoneService(home, lambda _: None)
    phone.apply(phone_settings())
    picture = Image.new("RGBA", (len(moments) * 510 - 22, 938), "white")
    for place, now in enumerate(moments):
        phone.show(now)
        size = {"width": 390, "height": 750}
        page = browser.new_page(viewport=size, device_scale_factor=1.25, reduced_motion="reduce")
        page.goto(until(lambda: phone.url))
        page.wait_for_selector("#number")
        picture.paste(picture_of(page), (place * 510, 0))
    phone.stop()
    save(picture, "phone")


def draw(home, last):
    apply_theme(start_qt(), "dark")
    kickoff, call, goal, podium = play(home, *last)
    draw_history(home)
    draw_setup(home)
    with sync_playwright() as playwright:
        program = installed_browsers()[0]
        browser = playwright.chromium.launch(executable_path=program, **launch_options("127.0.0.2"))
        draw_overlay(browser, goal, "overlay", 200, (260, 400, 1400, 1041))
        draw_overlay(browser, kickoff, "overlay-why", 125, (0, 380, 680, 1000))
        draw_phone(browser, home, (kickoff, call, podium))


if __name__ == "__main__":
    *earlier, last = Career(SEED).past(MATCHES, time.time())
    with tempfile.TemporaryDirectory() as folder:
        store_reviewed(home := Home(Path(folder)), earlier)
        draw(home, last)
