import contextlib
import errno
import itertools
import sqlite3
import threading
import time
import zlib

import pytest

from rlprob.career import recent_reviews
from rlprob.career.digests import awaiting_review
from rlprob.career.report import build_report
from rlprob.engine import live_upkeep
from rlprob.engine.engine import Engine
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.options import RunOptions
from rlprob.errors import RlprobError
from rlprob.game.connection import Ports
from rlprob.history import database, journal, queries
from rlprob.history.backup import matches_in_backup
from rlprob.history.rolling import rolling_backups
from rlprob.history.store import History
from rlprob.learning.trainer import Trainer
from rlprob.pipeline.pipeline import Pipeline
from rlprob.settings import Settings
from rlprob.setup.log import GameLog
from rlprob.simulator.game import StandInGame, frame
from rlprob.simulator.matches import simulate_match
from rlprob.stream.lines import LineReader
from tests.history.damage import sql
from tests.history.matches import make_record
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

        def start(**options):
            feed, log = GameFeed(Ports(game.port, None)), GameLog(tmp_path / "Launch.log")
            engine = Engine(home, Settings(), [feed], RunOptions(windows=True, **options), log)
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
    """What the engine itself has put in the database: opening it stores nothing."""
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


def test_a_match_that_turns_out_to_be_rumble_leaves_no_checkpoint(start, game, home):
    start()
    story = send(game, Story(playlist=6).start().run_to(290))
    until(lambda: list(home.journal.glob("*.part")))
    story.state()
    story.payloads()[-1]["Players"][0]["PickupClass"] = "SpecialPickup_Tornado_TA"
    send(game, story)
    until(lambda: not list(home.journal.glob("*.part")))


def test_a_slow_checkpoint_holds_up_no_result_and_does_not_outlive_it(
    start, game, home, monkeypatch
):
    began, may_end, keep = threading.Event(), threading.Event(), journal.Journal.keep

    def slowly(self, record):
        began.set()
        assert may_end.wait(30)
        keep(self, record)

    monkeypatch.setattr(journal.Journal, "keep", slowly)
    engine = start()
    story = send(game, Story().start().run_to(290))
    assert began.wait(30)
    story.score_for(0).end(0)
    send(game, story)
    until(lambda: engine.snapshot.result)
    assert [path.suffix for path in home.journal.iterdir()] == [".done"]
    may_end.set()
    until(lambda: engine.snapshot.matches_stored)
    engine.stop()
    assert (list(stored(home)), list(home.journal.iterdir())) == ([GUID], [])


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


def all_that_is_kept(home):
    """Every file's bytes, and every compressed stream in them unpacked."""
    contents = [path.read_bytes() for path in home.root.rglob("*") if path.is_file()]
    with contextlib.closing(sqlite3.connect(home.database)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = [row for (table,) in tables for row in database.execute(f"SELECT * FROM {table}")]
    contents += [cell for row in rows for cell in row if isinstance(cell, bytes)]
    for packed in list(contents):
        with contextlib.suppress(zlib.error):
            contents.append(zlib.decompress(packed[1:]))
    return b"".join(contents)


def test_own_mmr_comes_from_the_log_and_nothing_else_of_it_is_kept(start, game, home, tmp_path):
    (tmp_path / "Launch.log").write_text(LOG)
    engine = start()
    send(game, at_podium(Story()))
    send(game, Story(guid=OTHER_GUID).start())
    until(lambda: engine.snapshot.matches_stored and engine.snapshot.phase == "live")
    engine.stop()
    with History(home) as history:
        lobby = history.get(GUID).lobby
    assert (lobby.own_mmr, lobby.party_size) == (1110, 1)
    kept = all_that_is_kept(home)
    # These are only inside compressed records: a stored lobby, its play, and a checkpoint.
    assert all(word in kept for word in (b"local_seat", b"speed_after", OTHER_GUID.encode()))
    assert b"SECRET" not in kept + b"".join(engine.recent_recording())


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
        asleep.setattr(live_upkeep, "GIVE_UP_AFTER_SECONDS", 0)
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


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    monkeypatch.setattr(live_upkeep, "CATCH_UP_SECONDS", 0.05)


@contextlib.contextmanager
def locked(home):
    History(home).close()
    with contextlib.closing(sqlite3.connect(home.database, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def test_a_frozen_window_leaves_the_socket_drained(start, game, home):
    engine, thawed = start(), threading.Event()
    engine.subscribe(lambda _: thawed.wait(60))
    story = send(game, Story().start())
    story.loadout = ["x" * 100] * 28
    story.state()
    state = frame(*story.sent[-1][1:])
    # Far more than the socket's buffers hold, so this returns only if it is being read.
    game.send(state * (50_000_000 // len(state)))
    assert engine.snapshot.phase != "live"
    thawed.set()
    send(game, story.score_for(0).finish(0))
    until(lambda: engine.snapshot.matches_stored)
    assert stored(home) == {GUID: "forfeit"}


def test_a_locked_history_stalls_no_forecast_and_gets_the_match_once_it_is_free(
    start, game, home, impatient
):
    with locked(home):
        engine = start()
        send(game, at_podium(Story()))
        until(lambda: "locked" in "".join(map(str, engine.snapshot.notices)))
        story = send(game, Story(guid=OTHER_GUID).start())
        until(lambda: engine.snapshot.phase == "live")
        assert (stored(home), engine.unsaved, engine.snapshot.matches_stored) == ({}, True, 0)
        send(game, story.score_for(1).finish(1))
        until(lambda: engine.snapshot.phase is None)
    until(lambda: stored(home) == {GUID: "forfeit", OTHER_GUID: "forfeit"})
    until(lambda: not engine.snapshot.notices and not engine.unsaved)


def test_a_match_that_waited_is_learned_from_though_another_program_stored_it(
    start, game, home, monkeypatch
):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    with locked(home):
        engine = start()
        send(game, at_podium(Story()))
        until(lambda: engine.unsaved and engine.snapshot.card)
        engine._history.wait()  # the match's own job has met the lock too
    with History(home) as history:
        assert history.store_journal() == 1
    monkeypatch.setattr(live_upkeep, "CATCH_UP_SECONDS", 0.05)
    until(lambda: engine.snapshot.matches_stored and list(home.models.glob("prematch-*")))


def test_a_full_disk_is_said_and_the_match_is_stored_once_there_is_room(
    start, game, home, monkeypatch, impatient
):
    with full_disk(home, monkeypatch):
        engine = start()
        game.play(simulate_match(1))
        until(lambda: "is full" in "".join(map(str, engine.snapshot.notices)))
        assert "No space left" in "".join(map(str, engine.snapshot.notices))
        assert (stored(home), engine.unsaved, home.journal.exists()) == ({}, True, False)
    until(lambda: engine.snapshot.matches_stored)
    assert (len(stored(home)), engine.unsaved, engine.snapshot.notices) == (1, False, ())


def unreviewed(home):
    with History(home) as history:
        return awaiting_review(history)


def test_one_result_is_reviewed_once_and_not_in_the_apps_process(start, game, home, monkeypatch):
    children = []
    real = recent_reviews.Child
    monkeypatch.setattr(recent_reviews, "Child", lambda *a: children.append(a[0]) or real(*a))
    monkeypatch.setattr(Trainer, "request_reviews", lambda _: children.append("catch-up"))
    monkeypatch.setattr("rlprob.review.match_review.path_of", lambda _: 1 / 0)
    engine = start()
    send(game, at_podium(Story()))
    until(lambda: engine.snapshot.matches_stored and not unreviewed(home))
    engine.stop()
    with History(home) as history:
        assert recent_reviews.reviewed(history.get(GUID)).review.match == GUID
        assert build_report(history, history.latest_account(), complete=False).matches == 1
    assert children == [recent_reviews.REVIEWER]


def test_a_slow_review_holds_up_neither_the_saving_nor_the_exit(
    start, game, home, tmp_path, monkeypatch
):
    (tmp_path / "sleeper.py").write_text("import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(recent_reviews, "REVIEWER", "sleeper")
    engine = start()
    send(game, at_podium(Story()))
    child = until(lambda: engine._after_match._podium._child)
    until(lambda: engine.snapshot.session)
    assert (stored(home), engine.snapshot.card) == ({GUID: "forfeit"}, None)
    engine.stop()
    until(lambda: child.process.poll() is not None)


def test_older_matches_are_reviewed_in_the_background(start, home):
    with History(home) as history:
        history.save(make_record("from the last release"))
    assert unreviewed(home)
    start()
    until(lambda: not unreviewed(home))


def test_the_podium_card_needs_no_database(start, game, home):
    home.root.mkdir()
    home.database.write_bytes(b"not a database" * 100)
    engine = start()
    game.play(simulate_match(1)[:-1])
    until(lambda: engine.snapshot.card)
    assert "damaged" in str(until(lambda: engine.snapshot.notices)[0])


def test_a_review_that_fails_does_not_cost_the_match(start, game, home, monkeypatch):
    monkeypatch.setattr(recent_reviews, "REVIEWER", "no_such_module")
    engine = start()
    send(game, at_podium(Story()))
    until(lambda: engine.snapshot.matches_stored)
    assert stored(home) == {GUID: "forfeit"}
    assert "carries on" in str(until(lambda: engine.snapshot.notices)[0])
    until(lambda: not unreviewed(home))  # by the catch-up


def test_what_a_killed_run_left_in_the_journal_is_stored_at_the_start(start, home):
    journal.Journal(home).keep(make_record("left behind"))
    engine = start()
    until(lambda: engine.snapshot.matches_stored)
    assert stored(home) == {"left behind": "played"}


def test_a_lost_connection_hides_the_match_and_its_result_is_still_told(home, monkeypatch):
    reader, lines = LineReader(), []
    with contextlib.ExitStack() as running, StandInGame() as game:
        engine = Engine(home, Settings(), [GameFeed(Ports(game.port, None))], RunOptions())
        engine.subscribe(lambda now: lines.extend(reader.new_lines(now)))
        engine.start()
        running.callback(engine.stop)
        assert game.wait_for_client()
        send(game, Story().start().run_to(290))
        until(lambda: lines[-1].get("clock") == 290)
        after_the_game = running.pop_all()
    with after_the_game:
        monkeypatch.setattr(live_upkeep, "HIDE_AFTER_SECONDS", 0)
        until(lambda: engine.snapshot.status.code == "waiting")
        monkeypatch.setattr(live_upkeep, "GIVE_UP_AFTER_SECONDS", 0)
        until(lambda: lines[-1]["type"] == "result")
    assert (lines[-2]["code"], lines[-1]["ending"]) == ("waiting", "void")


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
    assert "carries on" in str(until(lambda: engine.snapshot.notices)[0])


@contextlib.contextmanager
def full_disk(home, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    def open_with_no_room(home):
        db = database.open_database(home)
        db.execute("PRAGMA max_page_count = 1")
        return db

    History(home).close()
    monkeypatch.setattr(live_upkeep, "RETRY_SECONDS", 1000)
    with monkeypatch.context() as disk:
        disk.setattr(journal, "write_atomically", full)
        disk.setattr(queries, "open_database", open_with_no_room)
        yield


def play_until_refused(engine, game):
    game.play(simulate_match(1))
    until(lambda: "is full" in "".join(map(str, engine.snapshot.notices)))


@pytest.mark.parametrize("way_out", ["stop", "request_stop", "abandon"])
def test_room_made_just_before_the_exit_saves_the_match(start, game, home, monkeypatch, way_out):
    with full_disk(home, monkeypatch):
        play_until_refused(engine := start(), game)
    getattr(engine, way_out)()
    engine.wait()
    assert len(stored(home)) == 1


def test_a_match_in_memory_alone_is_tried_again_soon(start, game, home, monkeypatch):
    monkeypatch.setattr(live_upkeep, "CATCH_UP_SECONDS", 1000)
    with full_disk(home, monkeypatch):
        monkeypatch.setattr(live_upkeep, "RETRY_SECONDS", 0.05)
        play_until_refused(start(), game)
    assert until(lambda: stored(home))


def test_an_exit_that_loses_a_match_says_so(start, game, home, monkeypatch):
    with full_disk(home, monkeypatch):
        play_until_refused(engine := start(), game)
        engine.stop()
    with pytest.raises(RlprobError, match=r"are lost: 1\. .*No space left"):
        engine.wait()


def test_a_held_match_reaches_the_journal_though_the_database_stays_unusable(
    start, game, home, monkeypatch
):
    with full_disk(home, monkeypatch):
        play_until_refused(engine := start(), game)
        home.database.write_bytes(b"not a database" * 100)
    engine.stop()
    engine.wait()
    assert len(list(journal.Journal(home).entries())) == 1


def test_a_damaged_earlier_match_is_named_and_the_new_one_counts(start, game, home):
    with History(home) as history:
        history.save(make_record("spoilt", account="Steam|10|0", at=time.time() - 600))
    sql(home, "UPDATE matches SET ending = 'plaxed'")
    engine = start()
    send(game, at_podium(Story()))
    until(lambda: engine.snapshot.session)
    assert "left out: spoilt" in str(engine.snapshot.notices[0])
    assert (engine.snapshot.session.wins, engine.unsaved) == (1, False)


def test_a_match_is_followed_by_a_backup(start, game, home):
    start()
    send(game, at_podium(Story()))
    (backup,) = until(lambda: rolling_backups(home))
    assert [record.info.id for record in matches_in_backup(backup)] == [GUID]


@pytest.mark.parametrize(("real_game", "waits"), [(True, 1), (False, 2)])
def test_training_uses_goal_replays_only_in_the_demo(start, game, monkeypatch, real_game, waits):
    held = []
    monkeypatch.setattr(Trainer, "set_ball_live", lambda _, live: held.append(live))
    engine = start(real_game=real_game)
    send(game, at_podium(Story()))
    until(lambda: engine.snapshot.result)
    assert (sum(hold for hold, _ in itertools.groupby(held)), held[-1]) == (waits, False)
