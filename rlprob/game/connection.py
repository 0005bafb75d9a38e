"""The client of the game's socket. It only ever reads: the game can freeze if a client stops."""

import contextlib
import logging
import socket
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rlprob.game.framing import MAX_MESSAGE_BYTES

_HOST = "127.0.0.1"
# Windows takes two seconds to refuse a connection, even on loopback.
_CONNECT_SECONDS = 0.25
_HANDSHAKE_SECONDS = 2.0
# After this long the game is closed rather than dropping us, and it takes a while to start.
CLOSED_AFTER_SECONDS = 30.0
_READ_BYTES = 1 << 16  # a larger buffer would be mapped and unmapped for every read
# A larger frame costs the connection, as it cannot be skipped without being held in memory.
_LARGEST_FRAME = 16 * MAX_MESSAGE_BYTES
# What only the game would send: another program can hold either port.
_MARK = b'"Event"'
# Menus are silent too, so a quiet port is kept, and the other is listened to as well.
_QUIET_SECONDS = 5.0
# For the port that spoke last, which spares a game in mid-match a second client.
_HEAD_START_SECONDS = 0.25

_log = logging.getLogger(__name__)


class Ports(NamedTuple):
    tcp: int | None
    web: int | None


@dataclass(eq=False)
class _Transport:
    port_of: Callable[[Ports], int | None]
    read: Callable[["_Transport", socket.socket], None]
    wanted: socket.socket | None = None  # until we hang up on it
    tail: bytes = b""  # a read can end inside the mark

    def hang_up(self) -> None:
        """End the read that its thread is waiting in."""
        opened, self.wanted = self.wanted, None
        if opened:
            with contextlib.suppress(OSError):
                opened.shutdown(socket.SHUT_RDWR)
            if sys.platform == "win32":  # where only this ends it
                opened.close()


def retry_seconds(gone_for: float) -> float:
    if gone_for < 5:
        return 0.1
    return 0.4 if gone_for < CLOSED_AFTER_SECONDS else 2.5


class GameConnection:
    """Reads the game on threads of its own, which call back in turn: callbacks must never wait.

    It listens on both ports until the game speaks on one, and then closes the other. `ports` is
    asked again now and then, because set-up can change them. Each port has a thread that waits in
    `recv`, since an event loop would cost more than all else that a stale state does.
    """

    def __init__(
        self,
        ports: Callable[[], Ports],
        on_received: Callable[[bytes], None],
        on_connected: Callable[[bool], None],
    ) -> None:
        self._ports = ports
        self._on_received = on_received
        self._on_connected = on_connected
        self.frames_too_large = 0
        self._transports = (
            _Transport(lambda ports: ports.tcp, self._read_tcp),
            _Transport(lambda ports: ports.web, self._read_web),
        )
        self._lock = threading.Lock()  # over what the two threads share, and the callbacks
        self._line_free = threading.Condition(self._lock)
        self._stopped = threading.Event()
        self._connected: set[_Transport] = set()
        self._speaking: _Transport | None = None
        self._spoke_last = self._transports[0]
        self._last_seen = time.monotonic()
        self._threads = [
            threading.Thread(target=self._keep_trying, args=[each], name="game reader", daemon=True)
            for each in self._transports
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        with self._lock:
            self._stopped.set()
            self._line_free.notify_all()
            for transport in self._transports:
                transport.hang_up()
        for thread in self._threads:
            thread.join()

    def _keep_trying(self, transport: _Transport) -> None:
        while self._wait_for_turn(transport):
            try:
                if port := transport.port_of(self._ports()):
                    self._call(transport, port)
            except Exception:
                _log.exception("The game's connection failed")
            self._stopped.wait(retry_seconds(time.monotonic() - self._last_seen))

    def _wait_for_turn(self, transport: _Transport) -> bool:
        """Wait while the game is speaking on the other port. False once stopped."""
        while True:
            if transport is not self._spoke_last:
                self._stopped.wait(_HEAD_START_SECONDS)
            with self._lock:
                until_quiet = self._last_seen + _QUIET_SECONDS - time.monotonic()
                if self._stopped.is_set() or not self._speaking or until_quiet <= 0:
                    return not self._stopped.is_set()
                self._line_free.wait(until_quiet)

    def _call(self, transport: _Transport, port: int) -> None:
        with socket.socket() as opened, contextlib.suppress(OSError):
            opened.settimeout(_CONNECT_SECONDS)
            opened.connect((_HOST, port))
            # The game's ports are in the range lent to clients, so we can be lent the very port
            # that we call. Holding on to it would keep the game from listening.
            if opened.getsockname() == opened.getpeername():
                return
            with self._lock:
                if self._stopped.is_set():
                    return
                transport.wanted = opened
            try:
                transport.read(transport, opened)
            finally:
                self._set_connected(transport, False)

    def _set_connected(self, transport: _Transport, connected: bool) -> None:
        with self._lock:
            before = bool(self._connected)
            (self._connected.add if connected else self._connected.discard)(transport)
            if not connected:
                transport.wanted = None
            if transport is self._speaking:
                self._speaking = None
                self._line_free.notify_all()
            if bool(self._connected) != before:
                self._last_seen = time.monotonic()
                self._on_connected(connected)

    def _receive(self, transport: _Transport, chunk: bytes) -> None:
        with self._lock:
            if transport.wanted is None:  # it was on its way as we hung up
                return
            if transport is self._speaking or _MARK in transport.tail + chunk:
                self._speaking = self._spoke_last = transport
                self._last_seen = time.monotonic()
                for other in self._transports:
                    if other.wanted and other is not transport:
                        other.hang_up()
            else:
                transport.tail = (transport.tail + chunk[-len(_MARK) :])[1 - len(_MARK) :]
            self._on_received(chunk)

    def _read_tcp(self, transport: _Transport, opened: socket.socket) -> None:
        opened.settimeout(None)
        self._set_connected(transport, True)
        while chunk := opened.recv(_READ_BYTES):
            self._receive(transport, chunk)

    def _read_web(self, transport: _Transport, opened: socket.socket) -> None:
        from websockets.client import ClientProtocol
        from websockets.frames import DATA_OPCODES, CloseCode, Frame
        from websockets.uri import parse_uri

        address = parse_uri(f"ws://{_HOST}:{opened.getpeername()[1]}")
        protocol = ClientProtocol(address, max_size=_LARGEST_FRAME)
        protocol.send_request(protocol.connect())
        opened.settimeout(_HANDSHAKE_SECONDS)
        while True:
            for reply in protocol.data_to_send():  # the handshake, a pong or a goodbye
                opened.sendall(reply)
            if protocol.close_sent or protocol.handshake_exc:
                _log.debug("No WebSocket there: %s", protocol.close_sent or protocol.handshake_exc)
                return
            if not (chunk := opened.recv(_READ_BYTES)):
                return
            protocol.receive_data(chunk)
            for event in protocol.events_received():
                if isinstance(event, Frame):
                    if event.opcode in DATA_OPCODES:
                        self._receive(transport, bytes(event.data))
                elif not protocol.handshake_exc:
                    opened.settimeout(None)
                    self._set_connected(transport, True)
            if protocol.close_sent and protocol.close_sent.code == CloseCode.MESSAGE_TOO_BIG:
                self.frames_too_large += 1
