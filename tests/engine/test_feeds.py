"""A feed needs no engine."""

import math
import threading

from rlprob.engine import game_feed, intake
from rlprob.engine.feed import Idle, Link
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.recording_feed import RecordingFeed
from rlprob.game.connection import Ports
from rlprob.simulator.game import StandInGame, frame
from tests.support.processes import free_port, until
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


def test_a_state_with_no_news_waits_for_the_next_message_while_the_number_is_still(monkeypatch):
    monkeypatch.setattr(intake, "_STATE_GAP_SECONDS", 0)
    story, wakes = Story().start().run_to(290), []
    story.state()
    state = frame("UpdateState", story.payloads()[-1])
    with StandInGame() as game:
        feed = GameFeed(Ports(game.port, None))
        items = feed.read(lambda: wakes.append(None))
        until(lambda: next(items) == Link(up=True))
        assert game.wait_for_client()

        def wakes_for(message):
            before = len(wakes)
            game.send(message)
            until(lambda: not isinstance(next(items), Idle))
            game.send(b" ")  # once this is being read, the reader has dealt with the message
            until(lambda: spaces.acquire(blocking=False))
            return len(wakes) - before

        spaces, read = threading.Semaphore(0), intake.Intake.read

        def counting(self, chunk, *args, **named):
            if chunk == b" ":
                spaces.release()
            return read(self, chunk, *args, **named)

        monkeypatch.setattr(intake.Intake, "read", counting)
        assert [wakes_for(state), wakes_for(state)] == [1, 1]
        feed.still_until = math.inf
        story.run_to(289).state()
        tick = frame("UpdateState", story.payloads()[-1])
        event = frame("CountdownBegin", {})
        assert [wakes_for(each) for each in (state, tick, tick, event)] == [0, 1, 0, 1]
        items.close()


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
