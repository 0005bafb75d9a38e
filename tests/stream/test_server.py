import json
import socket
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest
from msgspec.structs import replace
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from rlprob.errors import RlprobError
from rlprob.pipeline.snapshot import CONNECTED, Snapshot, Status
from rlprob.settings import Settings
from rlprob.stream.page import page_url
from rlprob.stream.server import StreamServer
from rlprob.text import Text
from tests.support.snapshots import SESSION, moment, podium

UPGRADE = (
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
)


def port_of(server):
    return urlsplit(server.url).port


def client(server, **options):
    return connect(f"ws://127.0.0.1:{port_of(server)}/feed", proxy=None, **options)


def ask(server, path, *headers):
    connection = socket.create_connection(("127.0.0.1", port_of(server)), timeout=30)
    request = "\r\n".join((f"GET {path} HTTP/1.1", *headers, "", ""))
    connection.sendall(request.format(port=port_of(server)).encode())
    return connection


def status(server, path, *headers):
    with ask(server, path, *headers) as connection:
        return int(connection.recv(4096).split()[1])


def lines_for_a_new_client(server, now):
    server.show(now)
    with client(server) as connection:
        lines = [json.loads(connection.recv(30))]
        server.show(replace(now, status=Status("match", Text("mark"))))
        while lines[-1].get("reason") != "mark":
            lines.append(json.loads(connection.recv(30)))
    return [line["type"] for line in lines[:-1]]


def test_each_line_is_one_text_frame_and_stopping_loses_none(server):
    now = moment(win=np.float64(1 / 3))
    with client(server, max_queue=None) as connection:
        connection.recv(30)
        for t in range(1000):
            server.show(replace(now, status=Snapshot().status, forecast=replace(now.forecast, t=t)))
        server.stop()
        frames = list(connection)
    assert all(isinstance(frame, str) for frame in frames)
    lines = map(json.loads, frames)
    assert [(line["t"], line["win"]) for line in lines] == [(t, 1 / 3) for t in range(1000)]


def test_a_client_that_comes_at_the_podium_gets_the_last_forecast_as_it_was_sent(server):
    with client(server) as early:
        early.recv(30)
        server.show(playing := moment("live"))
        server.show(replace(podium(), forecast=playing.forecast))
        _, forecast, result = (early.recv(30) for _ in range(3))
    with client(server) as late:
        assert [late.recv(30) for _ in range(4)][2:] == [forecast, result]


def test_a_new_client_gets_only_what_still_holds(server):
    ended = podium(notices=(Text("The disk is full"),))
    assert lines_for_a_new_client(server, ended) == ["status", "session", "forecast", "result"]
    after = Snapshot(status=CONNECTED, session=SESSION, last_result=ended.last_result)
    assert lines_for_a_new_client(server, after) == ["status", "session"]
    playing = replace(moment(), last_result=ended.last_result)
    assert lines_for_a_new_client(server, playing) == ["status", "forecast"]


@pytest.mark.parametrize(
    ("path", "upgrade", "welcome"), [("/?calm=1", (), 200), ("/feed", UPGRADE, 101)]
)
@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        (["Host: 127.0.0.1:{port}"], True),
        (["Host: LOCALHOST:{port}", "Origin: http://localhost:{port}"], True),
        (["Host: 127.0.0.1:{port}", "Origin: http://127.0.0.1:{port}"], True),
        ([], False),
        (["Host: other.test:{port}"], False),
        (["Host: 127.0.0.1.other.test:{port}"], False),
        (["Host: 127.0.0.1:{port}", "Host: other.test"], False),
        (["Host: 127.0.0.1:{port}", "Origin: https://other.test"], False),
        (["Host: 127.0.0.1:{port}", "Origin: http://127.0.0.1:1"], False),
        (["Host: 127.0.0.1:{port}", "Origin: null"], False),
    ],
)
def test_host_and_origin_are_checked(server, path, upgrade, welcome, headers, allowed):
    assert status(server, path, *headers, *upgrade) == (welcome if allowed else 403)


@pytest.mark.parametrize("path", ["/page.js", "/../server.py", "/feed/x"])
def test_nothing_else_is_served(server, path):
    assert status(server, path, "Host: 127.0.0.1:{port}") == 404


def test_it_listens_on_loopback_only(server):
    listening = [each.laddr for each in psutil.Process().net_connections() if not each.raddr]
    assert [each.ip for each in listening if each.port == port_of(server)] == ["127.0.0.1"]


def test_a_client_that_stops_reading_is_dropped_and_holds_up_nobody(server, monkeypatch):
    monkeypatch.setattr("rlprob.stream.server.MAX_BACKLOG", 20)
    padding, count = "x" * 100_000, 300
    with ask(server, "/feed", "Host: 127.0.0.1:{port}", *UPGRADE) as slow, client(server) as quick:
        assert b" 101 " in slow.recv(20)
        quick.recv(30)
        for t in range(count):
            server.show(Snapshot(status=Status("match", Text(f"{t}{padding}"))))
            assert json.loads(quick.recv(30))["reason"] == f"{t}{padding}"
        received = sum(map(len, iter(lambda: slow.recv(1 << 20), b"")))
    assert received < len(padding) * count / 2


def test_idle_and_rude_clients_neither_make_noise_nor_prevent_a_stop(server, capfd, caplog):
    address = ("127.0.0.1", port_of(server))
    with socket.create_connection(address), socket.create_connection(address) as rude:
        rude.sendall(b"\xff\0 not HTTP\r\n\r\n")
        assert status(server, "/", "Host: 127.0.0.1:{port}") == 200
        server.stop()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(address)
    assert (capfd.readouterr().err, caplog.records) == ("", [])


def test_the_number_of_clients_is_limited(server, monkeypatch):
    monkeypatch.setattr("rlprob.stream.host.MAX_CLIENTS", 1)
    with client(server) as first:
        first.recv(30)
        with pytest.raises(InvalidStatus, match="503"), client(server):
            pass


def test_a_busy_port_is_named(server):
    with pytest.raises(RlprobError, match=f"port {port_of(server)} is in use.*Choose another"):
        StreamServer(port_of(server), Snapshot())


def test_the_address_to_copy_follows_the_settings():
    settings = Settings(calm=True, colour_blind=True)
    assert page_url("http://h/", settings, "fr") == "http://h/?lang=fr&calm=1&palette=colour-blind"
    assert page_url("http://h/", Settings(), "en") == "http://h/?lang=en"
