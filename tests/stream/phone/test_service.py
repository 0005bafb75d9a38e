"""Who may read the phone's page, where it listens, and what happens as networks change."""

import contextlib
import json
import logging
import socket
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from rlprob.engine.engine import Engine
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.options import RunOptions
from rlprob.errors import RlprobError
from rlprob.game.connection import Ports
from rlprob.settings import Settings
from rlprob.simulator.game import StandInGame
from rlprob.stream.phone.key import current_key
from rlprob.stream.phone.networks import Network
from tests.support.processes import until
from tests.support.snapshots import kickoff, moment

UPGRADE = (
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
)
HOST = "Host: {host}"


def key_of(url):
    return url.partition("key=")[2]


def call(url, source="127.0.0.1"):
    place = urlsplit(url)
    return socket.create_connection((place.hostname, place.port), 30, (source, 0))


def ask(url, path, *headers):
    """The status, and all that was sent with a refusal."""
    request = "\r\n".join((f"GET {path} HTTP/1.1", *headers, "", ""))
    with call(url) as connection:
        connection.sendall(request.format(host=urlsplit(url).netloc, key=key_of(url)).encode())
        reply = connection.recv(1 << 16)
    return int(reply.split()[1]), reply


def viewer(url):
    return connect(url.replace("http", "ws", 1).replace("/?", "/screen?"), proxy=None)


def listening():
    ours = psutil.Process().net_connections()
    return {tuple(each.laddr) for each in ours if each.status == psutil.CONN_LISTEN}


def test_it_listens_only_while_it_is_on_and_only_on_the_chosen_address(service, settings, home):
    before = listening()
    service.apply(Settings())
    assert (service.url, listening(), home.phone_key.exists()) == (None, before, False)
    service.apply(settings)
    until(lambda: service.url)
    assert listening() - before == {("127.0.0.2", settings.phone_port)}
    service.apply(replace(settings, phone=False))
    until(lambda: listening() == before)


@pytest.mark.parametrize(
    ("path", "upgrade", "welcome"), [("/", (), 200), ("/screen", UPGRADE, 101)]
)
def test_only_the_key_from_the_pages_own_host_and_origin_is_let_in(phone, path, upgrade, welcome):
    phone.show(kickoff())
    url, key = phone.url, key_of(phone.url)
    assert ask(url, path + "?key={key}", HOST, "Origin: http://{host}", *upgrade)[0] == welcome
    wrong_keys = ("", key[:-1], key + "A", key.swapcase(), "%ff%00%C3%A9", "x&key={key}")
    for query, *headers in [
        ("", HOST),
        *((f"?key={wrong}", HOST) for wrong in wrong_keys),
        ("?key={key}",),
        ("?key={key}", "Host: other.test"),
        ("?key={key}", f"Host: localhost:{urlsplit(url).port}"),
        ("?key={key}", HOST, "Host: other.test"),
        ("?key={key}", HOST, "Origin: http://other.test"),
        ("?key={key}", HOST, "Origin: null"),
    ]:
        status, reply = ask(url, path + query, *headers, *upgrade)
        assert status == 403 and len(reply) < 300 and key.encode() not in reply, (query, headers)


@pytest.mark.parametrize("path", ["/feed", "/scene", "/bar", "/favicon.ico", "/../phone.key"])
def test_the_streams_routes_are_not_on_the_home_network(phone, path):
    assert ask(phone.url, path, HOST, *UPGRADE)[0] == 403
    assert ask(phone.url, path + "?key={key}", HOST, *UPGRADE)[0] == 404


def test_the_key_is_long_private_kept_and_never_logged(service, settings, home, caplog):
    caplog.set_level(logging.DEBUG)
    service.apply(settings)
    key = key_of(url := until(lambda: service.url))
    _, reply = ask(url, "/?key={key}", HOST)
    assert b"Referrer-Policy: no-referrer" in reply and b"Cache-Control: no-store" in reply
    assert len(key) == 32 and current_key(home) == key and key not in caplog.text
    assert [path for path in home.root.rglob("*") if path.is_file()] == [home.phone_key]
    assert sys.platform == "win32" or home.phone_key.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("stored", [b"", b"1234", b"\xff" * 32, b"a" * 33])
def test_a_key_file_that_was_tampered_with_gives_a_new_key(home, stored):
    home.root.mkdir(parents=True)
    home.phone_key.write_bytes(stored)
    assert len(key := current_key(home)) == 32 and current_key(home) == key


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_that_an_editor_has_saved_again_is_the_same_key(home, encoding):
    key = current_key(home)
    home.phone_key.write_bytes(f"{key}\r\n".encode(encoding))
    assert current_key(home) == key


def test_a_key_that_cannot_be_read_for_now_is_not_replaced(home, monkeypatch):
    def held(*_):
        raise PermissionError(13, "Permission denied")

    key = current_key(home)
    with monkeypatch.context() as patch, pytest.raises(RlprobError, match="could not be read"):
        patch.setattr(type(home.phone_key), "open", held)
        current_key(home)
    assert current_key(home) == key


def test_renewing_drops_the_open_pages_and_the_old_key(phone, home):
    old = phone.url
    with viewer(old) as page, pytest.raises(ConnectionClosed):
        page.recv(30)
        phone.renew()
        for _ in range(30):
            page.recv(30)
    new = until(lambda: phone.url)
    assert key_of(old) != key_of(new) == current_key(home)
    assert [ask(url, "/?key={key}", HOST)[0] for url in (old, new)] == [403, 200]


def test_a_key_that_cannot_be_saved_closes_the_page_and_says_why(phone, home, problems):
    home.phone_key.unlink()
    home.phone_key.mkdir()
    phone.renew()
    # Windows refuses a folder as it does a file that is held open.
    cause = "in use by another program" if sys.platform == "win32" else "could not be saved"
    assert cause in str(until(lambda: problems)[0]) and phone.url is None


def test_it_follows_the_network_as_it_comes_changes_and_goes(
    service, settings, networks, problems, monkeypatch
):
    monkeypatch.setattr("rlprob.stream.phone.service.RECHECK_SECONDS", 0.01)
    networks.clear()
    service.apply(settings)
    assert "not on a home network" in str(until(lambda: problems)[0])
    service.show(moment(win=0.64))
    networks.append(Network("Wi-Fi", "127.0.0.2"))
    key = key_of(until(lambda: service.url))
    networks[0] = Network("Wi-Fi", "127.0.0.3")
    until(lambda: service.url == f"http://127.0.0.3:{settings.phone_port}/?key={key}")
    with viewer(service.url) as page:
        assert json.loads(page.recv(30))["headline"]["percent"] == 64
    service.apply(replace(settings, phone_network="Ethernet"))
    until(lambda: len(problems) == 3)
    assert problems[1] is None and "“Ethernet” is not connected" in str(problems[2])
    assert service.url is None


def test_a_page_that_speaks_is_hung_up_on_and_the_number_of_pages_is_limited(phone, monkeypatch):
    monkeypatch.setattr("rlprob.stream.host.MAX_CLIENTS", 1)
    with viewer(phone.url) as first:
        first.recv(30)
        with pytest.raises(InvalidStatus, match="503"), viewer(phone.url):
            pass
        first.send("{}")
        until(lambda: phone.viewers == 0)


def test_idle_connections_cost_only_the_device_that_holds_them(phone, monkeypatch):
    monkeypatch.setattr("rlprob.stream.host.MAX_CALLERS", 4)
    with contextlib.ExitStack() as stack:
        page = stack.enter_context(viewer(phone.url))
        slow = stack.enter_context(call(phone.url, "127.0.0.3"))
        slow.sendall(f"GET /?key={key_of(phone.url)} HTTP/1.1\r\n".encode())
        idle = [stack.enter_context(call(phone.url, "127.0.0.4")) for _ in range(20)]
        assert [each.recv(1) for each in idle[:17]] == [b""] * 17
        slow.sendall(f"Host: {urlsplit(phone.url).netloc}\r\n\r\n".encode())
        assert b" 200 " in slow.recv(20)
        phone.show(moment(win=0.31))
        until(lambda: '"percent":31' in page.recv(30))


def test_a_connection_that_asks_nothing_is_closed(service, settings, monkeypatch):
    monkeypatch.setattr("rlprob.stream.host.ASKING_SECONDS", 0.05)
    service.apply(settings)
    with call(until(lambda: service.url)) as idle:
        assert idle.recv(1) == b""


def test_the_engine_serves_it_and_names_a_busy_port_without_the_address(home, settings, caplog):
    with StandInGame() as game:
        feed = GameFeed(Ports(game.port, None))
        engine = Engine(home, settings, [feed], RunOptions(save=False))
        try:
            with socket.create_server(("127.0.0.2", settings.phone_port)):
                engine.start()
                [notice] = until(lambda: engine.snapshot.notices)
            assert "is in use" in str(notice) and "127.0.0.2" not in caplog.text
            engine.apply_settings(settings)
            with viewer(url := until(lambda: engine.phone.url)) as page:
                until(lambda: json.loads(page.recv(30)).get("cards") == [])
            assert engine.stream_url is None
        finally:
            engine.stop()
    with pytest.raises(ConnectionRefusedError):
        call(url)
