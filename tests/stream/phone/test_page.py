"""The phone's page in a real browser."""

from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

from rlprob.match.events import Club
from rlprob.pipeline.pipeline import Pipeline
from rlprob.pipeline.snapshot import CONNECTED, SeriesScore, Snapshot
from rlprob.players.browser_child import launch_options
from rlprob.players.installed import installed_browsers
from rlprob.scene.compose import Attention, compose
from rlprob.scene.types import Why
from rlprob.simulator.matches import simulate_match
from rlprob.text import Text
from tests.support.processes import until
from tests.support.snapshots import SESSION, kickoff, lobby, moment, podium
from tests.support.wire import decode

pytestmark = pytest.mark.skipif(not installed_browsers(), reason="needs Edge, Chrome or Chromium")
expect.set_options(timeout=30_000)

HOSTILE = (
    "<img src=x onerror=alert(1)>",
    "</script><script>alert(1)</script>",
    "&amp; {0} ${alert(1)}",
    "W" * 200,
)


@pytest.fixture(scope="module")
def browser():
    """One to which other.test is the phone's address, as after DNS rebinding."""
    options = launch_options("127.0.0.2")
    options["args"] = [
        each.replace("MAP *", "MAP other.test 127.0.0.2, MAP *") for each in options["args"]
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed_browsers()[0], **options)


@pytest.fixture
def page(browser, phone):
    page = browser.new_page(viewport={"width": 390, "height": 750}, reduced_motion="reduce")
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: errors.append(dialog))
    page.goto(phone.url)
    yield page
    page.close()
    assert errors == []


def shows_number(page, text):
    expect(page.locator("#number")).to_have_attribute("aria-label", text)
    expect(page.locator("#number")).to_be_visible()


def shows_no_number(page, state):
    expect(page.locator("#state")).to_have_text(state)
    assert not page.locator("#number").is_visible() and not page.locator(".Why").count()


def test_it_shows_the_overlays_numbers_and_reasons_through_a_match(page, phone, settings):
    pipeline = Pipeline("live", "RUN", float, lambda _: None)
    outputs = [out for m in decode(simulate_match(5)) for out in pipeline.feed(m)]
    playing = [s for s in outputs if isinstance(s, Snapshot) and s.forecast and not s.result]
    goal = next(s for s in playing if s.swing)
    for index, snapshot in enumerate([*playing[:: len(playing) // 7], goal]):
        chosen = replace(settings, calm=index % 2 == 1)
        overlay = compose(snapshot, chosen, Attention(why=True))
        why = next(card for card in overlay.cards if isinstance(card, Why))
        phone.apply(chosen)
        phone.show(Snapshot())  # so that the pressure's words are this moment's
        phone.show(snapshot)
        shows_number(page, f"{overlay.headline.percent}%")
        expect(page.locator(".Why .caption")).to_have_text(why.title)
        expect(page.locator(".reason span")).to_have_text([words for words, _ in why.reasons])
        points = [f"{n:+}".replace("-", "−") if n else "0" for _, n in why.reasons]
        expect(page.locator(".reason b")).to_have_text(points)
    expect(page.locator("#swing")).to_have_text(f"{round(goal.swing):+}".replace("-", "−"))


def test_hostile_names_stay_text_and_hidden_names_are_never_sent(page, phone, settings):
    rows = tuple(replace(row, note=row.player.name) for row in lobby(HOSTILE))
    phone.show(replace(kickoff(rows=rows), story=Text("{name}", {"name": HOSTILE[0]})))
    expect(page.locator(".player bdi")).to_have_text(list(HOSTILE))
    expect(page.locator(".written")).to_have_text(list(HOSTILE))
    assert not page.locator("main img, main script").count()
    assert page.evaluate("root.scrollWidth <= innerWidth")

    phone.show(kickoff(rows=rows))
    phone.apply(replace(settings, hide_names=True, language="fr"))
    expect(page.locator(".player bdi")).to_have_text(["Vous", "Joueur 2", "Joueur 3", "Joueur 4"])
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.reload()
    shows_number(page, "57%")
    assert frames and not any("alert" in frame or "WWW" in frame for frame in frames)


def test_a_series_shows_with_its_clubs_names_as_text(page, phone):
    clubs = Club("<b>x</b>", "#101010"), Club("Comets", "#ffffff")
    phone.show(replace(moment(), teams=clubs, series=SeriesScore(5, (2, 1), 0.81)))
    expect(page.locator(".SeriesCard bdi")).to_have_text(["<b>x</b>", "Comets"])
    expect(page.locator(".SeriesCard b")).to_have_text(["2", "81%", "1", "19%"])
    assert page.locator(".SeriesCard .won").count() == 3


def test_the_podium_stays_while_queuing_and_tonights_record_after_it(page, phone):
    ended = podium()
    phone.show(ended)
    phone.show(Snapshot(status=CONNECTED, session=SESSION, card=ended.card))
    expect(page.locator("#state")).to_have_text("Connected. Waiting for a match")
    shows_number(page, "2–1")
    expect(page.locator("#caption")).to_have_text("Victory")
    expect(page.locator(".Summary b")).to_have_text(["5 W – 2 L", "87%"])
    phone.show(Snapshot(session=SESSION))
    shows_no_number(page, "Waiting for Rocket League")
    expect(page.locator(".Summary b")).to_have_text(["5 W – 2 L"])
    page.wait_for_function("() => $('#awake').readyState > 0 && !$('#awake').paused")


def test_no_old_number_stays_up_and_the_page_comes_back_by_itself(page, phone, settings):
    phone.show(moment(win=0.76))
    shows_number(page, "76%")
    phone.apply(replace(settings, phone=False))
    shows_no_number(page, "No word from the PC")
    phone.show(moment(win=0.4))
    phone.apply(settings)
    shows_number(page, "40%")

    page.evaluate("socket.onmessage = null")  # Wi-Fi that goes quiet closes nothing
    phone.show(moment(win=0.2))
    page.wait_for_function("() => $('#headline').hidden")
    shows_number(page, "20%")

    asleep = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        return $("#headline").hidden;
    }"""
    assert page.evaluate(asleep, True)
    until(lambda: phone.viewers == 0)
    phone.show(moment(win=0.9))
    assert page.evaluate(asleep, False)
    shows_number(page, "90%")


def test_a_renewed_key_takes_the_number_away_and_says_what_to_do(page, phone):
    phone.show(moment())
    shows_number(page, "76%")
    phone.renew()
    shows_no_number(page, "This code no longer works")


def test_a_wrong_key_no_key_another_host_and_another_origin_get_nothing(page, phone):
    phone.show(kickoff())
    url, port = phone.url, urlsplit(phone.url).port
    for address in (url[:-1], url.partition("?")[0]):
        assert page.goto(address).status == 403
        assert page.inner_text("body").strip() == "Scan the code on the PC again."
    opens = """(url) => new Promise((done) => {
        const socket = new WebSocket(url);
        socket.onmessage = () => done(true);
        socket.onclose = () => done(false);
    })"""
    feed = url.replace("http", "ws", 1).replace("/?", "/screen?")
    assert page.evaluate(opens, feed) and not page.evaluate(opens, feed[:-1])

    assert page.goto(url.replace("127.0.0.2", "other.test")).status == 403
    assert page.evaluate("location.origin") == f"http://other.test:{port}"
    assert not page.evaluate(opens, feed)
