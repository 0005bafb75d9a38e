"""A feed needs no engine."""

import threading

from rlprob.engine import game_feed
from rlprob.engine.feed import Idle, Link
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.recording_feed import RecordingFeed
from rlprob.game.connection import Ports
from rlprob.simulator.game import StandInGame
from tests.support.processes import free_port
from tests.support.story import Story
from tests.support.wire import decode, write_recording


def news(feed):
    """The feed's items, waiting out each `Idle` as an engine would."""
    woken = threading.Semaphore(0)
    for item in feed.read(woken.release):
        if isinstance(item, Idle):
            woken.acquire(timeout=item.seconds)
        else:
            yield item


def test_the_game_feed_gives_its_link_and_messages_until_it_is_stopped():
    with StandInGame() as game:
        feed = GameFeed(Ports(game.port, None))
        items = news(feed)
        assert next(items) == Link(up=True)
        assert game.wait_for_client()
        game.play(Story().start().sent[:1])
        assert next(items).event == "MatchCreated"
        feed.stop()
        assert list(items) == []


def test_the_game_feed_follows_a_change_of_the_inis_ports(monkeypatch):
    with StandInGame() as game:
        ports = iter([Ports(free_port(), None)])
        monkeypatch.setattr(game_feed, "game_ports", lambda: next(ports, Ports(game.port, None)))
        monkeypatch.setattr(game_feed, "_PORTS_SECONDS", 0.01)
        assert next(news(GameFeed())) == Link(up=True)


def test_a_recording_at_full_speed_is_never_idle(tmp_path):
    sent = Story().start().sent
    items = RecordingFeed(write_recording(tmp_path / "a.jsonl", sent)).read(print)
    assert [item.event for item in items] == [message.event for message in decode(sent)]


def test_a_paced_recording_asks_for_its_pauses_and_cuts_long_ones_short(tmp_path):
    sent = [(t, "MatchCreated", {}) for t in (5, 3600)]
    feed = RecordingFeed(write_recording(tmp_path / "a.jsonl", sent), speed=0.1)
    items = feed.read(print)
    assert next(items).t == 5
    assert 200 < next(items).seconds <= 300
    feed.stop()
    assert list(items) == []
