"""How the app's processes tell a trial what they are doing: a datagram at each begin and end."""

import functools
import json
import os
import socket
import threading
import time
from collections import Counter

from tests.support.processes import PATIENCE_SECONDS

PORT = "SURVIVAL_PORT"
PHONE_HOST = "127.0.0.2"  # it stands for the home network


def tell(kind, *details, port=None):
    with socket.socket(type=socket.SOCK_DGRAM) as out:
        address = ("127.0.0.1", port or int(os.environ[PORT]))
        out.sendto(json.dumps([kind, *details]).encode(), address)


def report(owner, name, work, when=lambda *_: True):
    """Have each call of the function be told as `work`."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def told(*arguments, **named):
        if not when(*arguments):
            return original(*arguments, **named)
        tell("begin", work)
        outcome = "failed"
        try:
            answer = original(*arguments, **named)
            outcome = "done"
            return answer
        finally:
            tell(outcome, work)

    setattr(owner, name, told)


class Reports:
    """What has been told, over all of the app's lives. `results` are those that it announced."""

    def __init__(self):
        self.begun, self.done, self.failed = Counter(), Counter(), Counter()
        self.results, self.seconds = {}, {}  # the latter by work: how long it last took
        self._open, self._began_at, self._flushes = Counter(), {}, 0
        self._changed = threading.Condition()
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    @property
    def under_way(self):
        with self._changed:
            return set(+self._open)

    def wait(self, condition, seconds=5 * PATIENCE_SECONDS):
        with self._changed:
            assert self._changed.wait_for(condition, seconds), "it never happened"

    def cut_short(self):
        """The work that was under way when the app died."""
        flushes = self._flushes
        tell("flush", port=self.port)
        self.wait(lambda: self._flushes > flushes)
        interrupted, self._open = self.under_way, Counter()
        return interrupted

    def close(self):
        tell("close", port=self.port)
        self._thread.join()
        self._socket.close()

    def _listen(self):
        while (told := json.loads(self._socket.recv(1024))) != ["close"]:
            with self._changed:
                self._take(told)
                self._changed.notify_all()

    def _take(self, told):
        match told:
            case ["flush"]:
                self._flushes += 1
            case ["result", match_id, winner]:
                self.results[match_id] = winner
            case ["begin", work]:
                self.begun[work] += 1
                self._open[work] += 1
                self._began_at[work] = time.monotonic()
            case [outcome, work]:
                (self.done if outcome == "done" else self.failed)[work] += 1
                self._open[work] -= 1
                self.seconds[work] = time.monotonic() - self._began_at[work]
