import contextlib
import itertools

import pytest

from rlprob.engine.intake import Intake
from rlprob.game.connection import GameConnection, Ports
from rlprob.game.framing import MAX_MESSAGE_BYTES
from rlprob.simulator.game import StandInGame, frame
from tests.support.processes import free_port, until
from tests.support.story import Story

GOOD = frame("RoundStarted", {"MatchGuid": "A"})


@contextlib.contextmanager
def connected_to(ports):
    def on_received(chunk):
        client.events += [message.event for message in intake.read(chunk, next(seconds))]

    client = GameConnection(lambda: ports, on_received, lambda up: client.changes.append(up))
    intake, seconds = Intake(), itertools.count()
    client.events, client.changes, client.framer = [], [], intake.framer
    client.start()
    try:
        yield client
    finally:
        client.stop()


@pytest.fixture(params=["tcp", "web"])
def only(request):
    return lambda tcp, web: Ports(tcp, None) if request.param == "tcp" else Ports(None, web)


def test_every_message_arrives_in_order_across_drops(only):
    sent = Story().start().score_for(0).run_to(280).finish(0).sent
    with StandInGame() as game, connected_to(only(game.port, game.web_port)) as client:
        assert game.wait_for_client()
        game.play(sent, drop_after=lambda message: message[1] == "GoalScored")
        until(lambda: "MatchDestroyed" in client.events)
    again = ["MatchCreated", "MatchInitialized"]
    expected = [name for _, event, _ in sent for name in [event, *again * (event == "GoalScored")]]
    assert client.events == expected
    assert client.changes[:5] == [True, False, True, False, True]


def test_it_waits_for_a_game_that_starts_later(only):
    tcp, web = free_port(), free_port()
    with connected_to(only(tcp, web)) as client, StandInGame(tcp, web) as game:
        assert game.wait_for_client()
        game.send(GOOD)
        until(lambda: client.events == ["RoundStarted"])


def test_it_finds_the_websocket_when_tcp_is_off():
    with StandInGame() as game, connected_to(Ports(free_port(), game.web_port)) as client:
        assert game.wait_for_client()
        game.send(GOOD)
        until(lambda: client.events == ["RoundStarted"])


def test_with_both_on_it_reads_one():
    with StandInGame() as game, connected_to(Ports(game.port, game.web_port)) as client:
        assert game.wait_for_client()
        game.send(GOOD)
        game.send(frame("MatchDestroyed", {}))
        until(lambda: "MatchDestroyed" in client.events)
        assert (game.clients, len(client.events)) == (1, 2)


def test_bad_messages_are_counted_and_the_connection_stays(only):
    with StandInGame() as game, connected_to(only(game.port, game.web_port)) as client:
        assert game.wait_for_client()
        for bad in (b"\xff\xfe junk", GOOD[:20], frame("X", {"pad": "x" * 2 * MAX_MESSAGE_BYTES})):
            game.send(bad)
            game.send(GOOD)
        until(lambda: len(client.events) == 3)
        assert (client.framer.skipped, client.changes) == (3, [True])


def test_a_frame_too_large_to_hold_is_counted_and_reading_goes_on():
    with StandInGame() as game, connected_to(Ports(None, game.web_port)) as client:
        assert game.wait_for_client()
        game.send(b"x" * 17 * MAX_MESSAGE_BYTES)
        until(lambda: client.changes == [True, False, True])
        game.send(GOOD)
        until(lambda: client.events)
        assert client.frames_too_large == 1
