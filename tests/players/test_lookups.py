"""A real browser against the stand-in tracker. Each start costs seconds, so tests tell stories."""

import contextlib
import gzip
import os
import subprocess
import sys
import time
from itertools import pairwise

import psutil
import pytest

from rlprob.match.events import Player
from rlprob.players import fetcher
from rlprob.players.browser import CLOSE_SECONDS
from rlprob.players.installed import installed_browsers
from rlprob.players.lookups import Lookups
from rlprob.players.pacing import BLOCKED, RATE_LIMITED, SITE_FAULT, Timing
from rlprob.simulator.profiles import MadeUpPlayer
from rlprob.simulator.tracker import FAULTS, Answer, StandInTracker
from tests.support.processes import until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not installed_browsers(), reason="needs Edge, Chrome or Chromium"),
]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX processes")

PATIENCE = 90
QUICK = {"gap": 0, "slow_gap": 0, "first_backoff": 0.02, "longest_backoff": 0.1, "idle": PATIENCE}


def roster(*names):
    return [Player(seat, name, f"Epic|{seat}|0", seat % 2) for seat, name in enumerate(names)]


def alive(processes):
    living = []
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                living.append(process)
    return living


def browser_family(parent=None):
    for child in alive(psutil.Process(parent).children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            if "rlprob.players.browser_process" in child.cmdline():
                return [child, *child.children(recursive=True)]
    return []


def main_browser_process():
    family = alive(browser_family())
    return next(each for each in family if "--remote-debugging-pipe" in " ".join(each.cmdline()))


class App:
    def __init__(self, home, url, **timing):
        self.delivered, self.notices = [], []
        quick = Timing(**QUICK | timing)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("rlprob.players.lookups.Timing", lambda: quick)
            self.lookups = Lookups(
                home, url, lambda *call: self.delivered.append(call), self.notices.append
            )

    def look_up(self, match, players, detailed=False):
        self.lookups.request(match, players, [player.id for player in players if detailed])
        return self.settled(match)

    def settled(self, match):
        """By seat, which `roster` puts in each id."""
        assert self.lookups.wait(PATIENCE)
        latest = {player: stats for each, player, stats in self.delivered if each == match}
        return dict(sorted((int(player.split("|")[1]), stats) for player, stats in latest.items()))


def statuses(lobby):
    return [stats.status for stats in lobby.values()]


@pytest.fixture
def site():
    with StandInTracker(mmr_of=lambda url_id: 1000 + len(url_id)) as tracker:
        yield tracker


@pytest.fixture
def start(home, site):
    apps = []

    def start(url=site.url, **timing):
        apps.append(App(home, url, **timing))
        return apps[-1]

    yield start
    for app in apps:
        app.lookups.close()
    assert browser_family() == []


def test_a_lobby_is_fetched_once_profiles_first_and_survives_a_restart(site, start):
    names = ("a b", "a/b", "a#b?c", "é名", "../x/sessions", "%2e%2e")
    players = [*roster(*names, ".."), Player(7, "Bot", "Unknown|0|0", 1)]
    app = start()
    lobby = app.look_up("m", players, detailed=True)

    assert [each.playlists[13].mmr for each in lobby.values()] == [1000 + len(n) for n in names]
    assert all(each.sessions and each.playlists[13].mmr_history for each in lobby.values())
    assert [stats.sessions for _, _, stats in app.delivered[:6]] == [None] * 6
    assert len(app.delivered) == 18
    assert [request.url_id for request in site.requests[:6]] == list(names)
    assert sorted((request.url_id, request.part) for request in site.requests) == sorted(
        (name, part) for name in names for part in ("profile", "sessions", "history")
    )
    assert "Headless" in site.requests[0].headers["User-Agent"]

    family = browser_family()
    assert "--disable-gpu" in " ".join(main_browser_process().cmdline())
    if sys.platform != "win32":
        assert min(process.nice() for process in alive(family)) >= 10
    assert {len(process.cpu_affinity()) for process in alive(family)} == {1}
    app.look_up("m", players)
    assert len(app.delivered) == 18
    app.lookups.close()
    until(lambda: not alive(family))

    assert start().look_up("again", players) == lobby
    assert (len(site.requests), browser_family(), app.notices) == (18, [], [])


def test_profiles_go_one_by_one_and_details_wait_for_a_break_in_play(site, start):
    site.script(Answer(404, delay=0.3), url_id="slow")
    app, late = start(gap=0.2, slow_gap=0.4), []
    assert statuses(app.look_up("m", roster("slow", "a", "b"))) == ["not_found", "found", "found"]
    first, second = (after.at - before.at for before, after in pairwise(site.requests))
    assert (first >= 0.5, second >= 0.2) == (True, True)

    app.lookups.complete_later({"Epic|0|0", "Epic|1|0"}, lambda *call: late.append(call))
    app.look_up("rematch", roster("slow", "a", "c"))
    app.lookups.complete_later({"Epic|1|0"}, lambda *call: late.append(call))
    assert {request.part for request in site.requests} == {"profile"}

    app.lookups.set_playing(False)
    until(lambda: len(late) == 4)  # each reply serves both matches
    profile, sessions, history = site.requests[3:]
    assert [(r.url_id, r.part) for r in (sessions, history)] == [
        ("a", "sessions"),
        ("a", "history"),
    ]
    assert min(sessions.at - profile.at, history.at - sessions.at) >= 0.4
    assert {player for player, _ in late} == {"Epic|1|0"}
    assert late[-1][1].sessions and late[-1][1].playlists[11].mmr_history


def test_soon_after_kickoff_the_browser_goes_whatever_is_missing_and_stays_away(site, start):
    site.script(FAULTS["endless"], url_id="endless")
    app = start(after_kickoff=0.2, request=PATIENCE)
    app.lookups.request("m", roster("a", "endless", "b"))
    until(lambda: len(site.requests) == 2)
    family = browser_family()
    app.lookups.kick_off(time.monotonic())
    assert statuses(app.settled("m")) == ["found", "unavailable", "unavailable"]
    until(lambda: not alive(family))
    app.lookups.retry()
    assert len(app.look_up("m", roster("a", "endless", "b", "substitute"))) == 3
    assert (len(site.requests), browser_family(), app.notices) == (2, [], [])
    assert Timing().after_kickoff + CLOSE_SECONDS < 60


def test_every_kind_of_failure_ends_in_the_right_status(site, start):
    whole = Answer.of(MadeUpPlayer("zipped", 777, time.time()).profile("epic")).body
    cases = {
        "unknown": (FAULTS["not_found"], "not_found", 1),
        "private": (FAULTS["private"], "private", 1),
        "overview": (Answer.of({"segments": [{"type": "overview"}]}), "private", 1),
        "zipped": (Answer(200, gzip.compress(whole), {"Content-Encoding": "gzip"}), "found", 1),
        "fault": (FAULTS["site_fault"], "unavailable", 3),
        "empty": (FAULTS["empty"], "unavailable", 3),
        "no content": (Answer(204), "unavailable", 3),
        "moved": (Answer(302, b"", {"Location": "/elsewhere"}), "unavailable", 3),
        "huge": (Answer(200, whole + b" " * 3_000_000), "unavailable", 3),
        "script": (
            Answer(500, b"<script>fetch('/ran')</script>", {"Content-Type": "text/html"}),
            "unavailable",
            3,
        ),
    }
    for name, (answer, _, _) in cases.items():
        site.script(answer, url_id=name, part="profile")
    site.script(FAULTS["not_found"], part="sessions")
    site.script(FAULTS["site_fault"], part="history")
    app = start()
    lobby = app.look_up("m", roster(*cases), detailed=True)

    asked = [request.url_id for request in site.requests if request.part == "profile"]
    outcomes = {name: (lobby[seat].status, asked.count(name)) for seat, name in enumerate(cases)}
    assert outcomes == {name: case[1:] for name, case in cases.items()}
    assert (lobby[3].playlists[11].mmr, lobby[3].sessions) == (777, None)
    assert "other" not in {request.part for request in site.requests}
    assert app.notices[-1] == SITE_FAULT

    site.clear_scripts()  # an unknown player is remembered, and a fault is not
    assert statuses(app.look_up("next", roster("unknown", "fault"))) == ["not_found", "found"]
    assert app.notices[-1] is None


def test_pages_that_never_finish_meet_a_deadline(site, start):
    site.script(FAULTS["endless"], url_id="endless")
    site.script(Answer(200, delay=PATIENCE), url_id="silent")
    site.script(FAULTS["dropped"], url_id="dropped")
    app = start(request=1.5)
    lobby = app.look_up("m", roster("endless", "silent", "fine", "dropped"))
    assert statuses(lobby) == ["unavailable", "unavailable", "found", "unavailable"]
    assert app.delivered[0][1] == "Epic|2|0"
    assert fetcher.BROWSER_CRASHED not in app.notices


def test_a_challenge_stops_everything_until_the_player_retries(site, start):
    site.script(FAULTS["challenge"])
    players = roster(*"abcdef")
    app = start()
    assert statuses(app.look_up("m", players)) == ["unavailable"] * 6
    assert statuses(app.look_up("next", roster("g"))) == ["unavailable"]
    assert (app.notices, browser_family()) == ([BLOCKED], [])
    app.lookups.close()

    site.clear_scripts()
    restarted = start()
    assert statuses(restarted.look_up("m", players)) == ["unavailable"] * 6
    assert len(site.requests) == 1
    restarted.lookups.retry()
    assert statuses(restarted.settled("m")) == ["found"] * 6
    assert restarted.notices == [BLOCKED, None]


def test_a_rate_limit_pauses_every_look_up(site, start):
    site.script(FAULTS["rate_limit"], times=1)
    app = start()
    assert statuses(app.look_up("m", roster(*"abcdef"))) == ["found"] * 6
    assert site.requests[1].at - site.requests[0].at >= 1
    assert (app.notices[0], app.notices[-1]) == (RATE_LIMITED, None)

    site.script(Answer(429, b"", {"Retry-After": "3600"}))
    assert statuses(app.look_up("next", roster("g"))) == ["unavailable"]
    app.lookups.close()
    asked = len(site.requests)
    restarted = start()
    restarted.lookups.retry()
    assert statuses(restarted.look_up("later", roster("a", "h"))) == ["found", "unavailable"]
    assert (len(site.requests), restarted.notices) == (asked, [RATE_LIMITED])


def test_a_long_pause_holds_up_no_one_and_the_look_up_still_follows(site, start):
    site.script(Answer(429, b"", {"Retry-After": "3"}), times=1)
    app = start(worth_waiting=0.5)
    app.lookups.request("m", roster("a"))
    assert app.lookups.wait(PATIENCE)
    assert (app.delivered, app.notices) == ([], [RATE_LIMITED])
    until(lambda: app.delivered)
    assert app.delivered[0][2].status == "found"


def test_a_new_match_never_gets_the_last_ones_players(site, start):
    site.script(Answer(404, delay=0.5), url_id="slow")
    app = start()
    app.lookups.request("old", roster("slow"))
    until(lambda: site.requests)
    assert statuses(app.look_up("new", roster("other", "slow"))) == ["found", "not_found"]
    assert {match for match, _, _ in app.delivered} == {"new"}
    assert [request.url_id for request in site.requests].count("slow") == 1


@pytest.mark.parametrize("mishap", ["browser killed", "driver killed", "browser frozen"])
def test_a_browser_that_fails_is_replaced(site, start, mishap):
    site.script(FAULTS["endless"], times=1)
    app = start(request=3, stuck=1)
    app.lookups.request("m", roster("a"))
    until(lambda: site.requests)
    family = browser_family()
    victim = family[0] if mishap == "driver killed" else main_browser_process()
    victim.suspend() if mishap == "browser frozen" else victim.kill()
    assert statuses(app.settled("m")) == ["found"]
    assert app.notices[-1:] in ([], [None])
    until(lambda: not alive(family))


def test_the_browser_starts_on_demand_and_closes_when_nothing_is_asked(start):
    app = start(idle=0.3)
    assert (app.look_up("bots", [Player(0, "Bot", "Unknown|0|0", 0)]), browser_family()) == ({}, [])
    assert statuses(app.look_up("m", roster("a"))) == ["found"]
    until(lambda: not browser_family())
    assert statuses(app.look_up("next", roster("b"))) == ["found"]
    assert app.notices == []


def test_killing_the_app_leaves_no_process_or_folder(site, tmp_path_factory):
    site.script(FAULTS["endless"])
    temporary = tmp_path_factory.mktemp("t")
    program = """
import sys
from rlprob.home import Home
from rlprob.match.events import Player
from rlprob.players.lookups import Lookups
lookups = Lookups(Home.default(), sys.argv[1], print, print)
lookups.request("m", [Player(0, "a", "Steam|1|0", 0)])
lookups.wait(100)
"""
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen([sys.executable, "-c", program, site.url], env=environment) as app:
        try:
            until(lambda: site.requests)
            family = browser_family(app.pid)
        finally:
            app.kill()
    assert len(family) > 3
    until(lambda: not alive(family))
    assert list(temporary.rglob("playwright*")) == []


def test_without_a_browser_it_says_what_to_install(start, monkeypatch):
    monkeypatch.setattr(fetcher, "installed_browsers", list)
    app = start()
    assert statuses(app.look_up("m", roster("a"))) == ["unavailable"]
    assert "Microsoft Edge, Google Chrome or Chromium. Install" in str(app.notices[0])


@posix_only
def test_a_browser_that_will_not_start_is_reported_and_the_next_is_tried(
    start, monkeypatch, tmp_path
):
    broken = tmp_path / "broken"
    broken.write_text("#!/bin/sh\nexit 1\n")
    broken.chmod(0o755)
    programs = [str(broken)]
    monkeypatch.setattr(fetcher, "installed_browsers", lambda: programs)
    app = start()
    assert statuses(app.look_up("m", roster("a"))) == ["unavailable"]
    programs += installed_browsers()
    assert statuses(app.look_up("next", roster("a"))) == ["found"]
    assert app.notices == [fetcher.BROWSER_FAILED, None]


@posix_only
@pytest.mark.parametrize(("user", "sandboxed"), [(0, False), (1000, True)])
def test_the_sandbox_is_off_only_for_root(monkeypatch, user, sandboxed):
    from rlprob.players.browser_child import launch_options

    monkeypatch.setattr(os, "geteuid", lambda: user)
    assert launch_options("127.0.0.1")["chromium_sandbox"] is sandboxed


def test_the_app_itself_never_imports_playwright():
    check = "import sys, rlprob.players.lookups; print('playwright' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check]).strip() == b"False"
