import contextlib
import errno
import sqlite3
import threading
import time

import pytest

from rlprob.engine import game_feed as live_feed
from rlprob.engine.engine import Engine
from rlprob.engine.options import RunOptions
from rlprob.game.connection import Ports
from rlprob.history import journal
from rlprob.history.store import History
from rlprob.pipeline.pipeline import Pipeline
from rlprob.settings import Settings
from rlprob.setup.log import GameLog
from rlprob.simulator.game import StandInGame, frame
from rlprob.simulator.matches import simulate_match
from tests.support.processes import until
from tests.support.story import GUID, OTHER_GUID, Story

LOG = """\
[0010.00] Party: HandleLocalPlayerLoginStatusChanged PlayerName=Me PlayerID=Steam|10|0 \
LoginStatus=LS_LoggedIn IsPrimary=True IsInParty=False
[0011.00] Auth: code=SECRET-LOGIN-CODE
[0020.00] Matchmaking: Post-divide PartyLeaderMMR: 50.5
[0020.00] Matchmaking: StartMatchmaking at 2026-01-01 10:00:00 in EU for playlists 11 on game server
[0020.00] Matchmaking: PreferredRegions.Length=(1) PreferredPlaylists.Length=(1) \
Party.GetOrderedPartyMemberIDs().Length=(1)
"""


@pytest.fixture
def game():
    with StandInGame() as game:
        yield game


@pytest.fixture
def start(home, game, tmp_path):
    with contextlib.ExitStack() as stack:

        def start():
            feed = live_feed.LiveFeed(Ports(game.port, None), GameLog(tmp_path / "Launch.log"))
            engine = Engine(home, Settings(), feed, RunOptions(windows=True))
            engine.start()
            stack.callback(engine.stop)
            until(lambda: game.clients and engine.snapshot.status.code == "connected")
            return engine

        yield start


def send(game, story):
    game.play(story.sent)
    story.sent = []
    return story


def at_podium(story):
    story.start().score_for(0).end(0)
    return story


def stored(home):
    with History(home) as history:
        return {summary.id: summary.ending for summary in history.summaries()}


def test_the_podium_has_the_result_the_session_and_the_card_and_then_goes(start, game):
    engine = start()
    *match, destroyed = simulate_match(1)
    game.play(match)
    until(lambda: engine.snapshot.card and engine.snapshot.session)
    now = engine.snapshot
    assert (now.phase, now.matches_stored, now.session.wins + now.session.losses) == ("ended", 1, 1)
    assert len(now.goals) == sum(now.result.score)
    game.play([destroyed])
    until(lambda: engine.snapshot.phase is None)
    assert engine.snapshot.session == now.session
    engine.end_session()
    until(lambda: engine.snapshot.session is None)


def test_a_change_of_sensitivity_applies_at_once(start, game):
    engine = start()
    send(game, Story().start().score_for(0).run_to(200))
    until(lambda: engine.snapshot.forecast and engine.snapshot.forecast.clock == 200)
    normal = engine.snapshot.forecast.win
    engine.apply_settings(Settings(sensitivity="volatile"))
    until(lambda: engine.snapshot.forecast.win > normal + 0.01)


def test_the_lobby_shows_the_record_with_players_met_before(start, game):
    engine = start()
    send(game, at_podium(Story()))
    until(lambda: engine.snapshot.matches_stored)
    send(game, Story(guid=OTHER_GUID).start())
    until(lambda: engine.snapshot.phase == "live" and engine.snapshot.lobby[1].together)
    assert [(row.together, row.against) for row in engine.snapshot.lobby[1:3]] == [
        ((1, 0), None),
        (None, (1, 0)),
    ]


def test_own_mmr_comes_from_the_log_and_nothing_else_of_it_is_kept(start, game, home, tmp_path):
    (tmp_path / "Launch.log").write_text(LOG)
    engine = start()
    send(game, at_podium(Story()))
    until(lambda: engine.snapshot.matches_stored)
    engine.stop()
    with History(home) as history:
        lobby = history.get(GUID).lobby
    assert (lobby.own_mmr, lobby.party_size) == (1110, 1)
    kept = [path.read_bytes() for path in home.root.rglob("*") if path.is_file()]
    assert b"SECRET" not in b"".join(kept + engine.recent_recording())


def test_a_change_of_account_starts_its_own_session(start, game):
    engine = start()
    send(game, at_podium(Story()))
    until(lambda: engine.snapshot.session)
    send(game, at_podium(Story(guid=OTHER_GUID, side=1)))
    until(lambda: (engine.snapshot.session.wins, engine.snapshot.session.losses) == (0, 1))


def test_a_game_that_goes_silent_ends_its_match_as_void(start, game, home, monkeypatch):
    engine = start()
    story = send(game, Story().start().run_to(290))
    until(lambda: engine.snapshot.forecast and engine.snapshot.forecast.clock == 290)
    with monkeypatch.context() as asleep:
        asleep.setattr(live_feed, "GIVE_UP_AFTER_SECONDS", 0)
        until(lambda: engine.snapshot.matches_stored)
    assert (stored(home), engine.snapshot.phase) == ({GUID: "void"}, None)
    send(game, story.run_to(280).score_for(0).finish(0))
    until(lambda: stored(home) == {GUID: "forfeit"})


def test_a_changed_system_clock_disturbs_nothing(start, game, home, monkeypatch):
    engine = start()
    story = send(game, Story().start().run_to(290))
    until(lambda: engine.snapshot.phase == "live")
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() - 400 * 86_400)
    send(game, story.score_for(0).finish(0))
    until(lambda: engine.snapshot.matches_stored)
    assert (stored(home), engine.snapshot.notices) == ({GUID: "forfeit"}, ())


def test_a_locked_history_and_a_frozen_window_leave_the_socket_drained(start, game, home):
    stored(home)
    engine, thawed = start(), threading.Event()
    engine.subscribe(lambda _: thawed.wait(60))
    with contextlib.closing(sqlite3.connect(home.database, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        story = send(game, Story().start())
        story.loadout = ["x" * 100] * 28
        story.state()
        state = frame(*story.sent[-1][1:])
        # Far more than the socket's buffers hold, so this returns only if it is being read.
        game.send(state * (50_000_000 // len(state)))
        assert engine.snapshot.phase != "live"
        thawed.set()
        send(game, story.score_for(0).finish(0))
        until(lambda: engine.snapshot.notices)
    assert stored(home) == {GUID: "forfeit"}


def test_a_full_disk_is_said_and_the_match_is_stored_once_there_is_room(
    start, game, home, monkeypatch
):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    engine, said = start(), set()
    engine.subscribe(lambda snapshot: said.update(map(str, snapshot.notices)))
    monkeypatch.setattr(journal, "write_atomically", full)
    send(game, at_podium(Story()))
    until(lambda: engine.snapshot.matches_stored)
    assert any("No space left" in notice for notice in said)
    assert stored(home) == {GUID: "forfeit"}


def test_a_home_that_cannot_be_written_is_said_and_the_forecasts_go_on(start, game, home):
    home.root.write_text("a file where the folder should be")
    engine = start()
    send(game, at_podium(Story()))
    until(lambda: engine.snapshot.result and engine.snapshot.notices)
    send(game, Story(guid=OTHER_GUID).start())
    until(lambda: engine.snapshot.phase == "live")
    home.root.unlink()
    send(game, Story(guid=OTHER_GUID).score_for(1).finish(1))
    until(lambda: not engine.snapshot.notices and engine.snapshot.matches_stored)
    assert stored(home).keys() == {GUID, OTHER_GUID}


def test_an_unexpected_fault_costs_one_message(start, game, monkeypatch):
    feed = Pipeline.feed
    monkeypatch.setattr(
        Pipeline, "feed", lambda self, m: 1 / 0 if m.event == "BallHit" else feed(self, m)
    )
    engine = start()
    send(game, at_podium(Story()))
    until(lambda: engine.snapshot.result)
    assert "carries on" in str(engine.snapshot.notices[0])
