"""The real app with its windows offscreen, and all that it talks to, on loopback."""

import contextlib
import os
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

import psutil
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from rlprob.settings_file import SettingsFile
from rlprob.simulator.game import StandInGame, frame
from rlprob.simulator.tracker import StandInTracker
from rlprob.stream.phone.key import current_key
from tests.support.processes import PATIENCE_SECONDS, free_port, until
from tests.support.survival.checks import undone
from tests.support.survival.reporting import PHONE_HOST, PORT, Reports

_QUEUE_SECONDS = 30


class Rig(contextlib.ExitStack):
    """`temp` is the app's folder for temporary files, and `pages` counts what each was sent."""

    def __init__(self, home):
        super().__init__()
        self.home, self.pages, self.app, self._t = home, Counter(), None, 0.0
        self.temp = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.reports = self.enter_context(contextlib.closing(Reports()))
        self.tracker = self.enter_context(StandInTracker())
        self._stderr = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._life = self.enter_context(contextlib.ExitStack())

    def start(self, *, lookups):
        self._life.close()
        self.game = self._life.enter_context(StandInGame())
        stream, phone = free_port(), free_port()
        SettingsFile(self.home).update(first_run_done=True, phone=True, phone_port=phone)
        key = current_key(self.home)
        command = [sys.executable, "-m", "tests.support.survival.app_probe"]
        command += ["--port", str(self.game.port), "--stream-port", str(stream)]
        command += ["--tracker-url", self.tracker.url] if lookups else []
        environment = os.environ | {
            "RLPROB_HOME": str(self.home.root),
            "QT_QPA_PLATFORM": "offscreen",
            "PYTHONPATH": str(Path(__file__).parents[3]),
            PORT: str(self.reports.port),
            **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.temp)),
        }
        self.app = psutil.Popen(command, env=environment, stderr=self._stderr)
        self._life.callback(self.kill, family=True)
        assert self.game.wait_for_client(PATIENCE_SECONDS), self.complaints()
        self._open_page("stream", f"ws://127.0.0.1:{stream}/scene")
        self._open_page("phone", f"ws://{PHONE_HOST}:{phone}/screen?key={key}")

    def send(self, sent, drop_after=lambda: False):
        """Unpaced, each with its time. They follow a queue if they begin with `MatchCreated`."""
        if sent and sent[0][1] == "MatchCreated":
            self._began = self._t + _QUEUE_SECONDS - sent[0][0]
        waiting = []
        for t, event, payload in sent:
            self._t = self._began + t
            waiting.append(self._line(event, payload))
            if drop_after():
                self.game.send(b"".join(waiting))
                self.game.drop()
                assert self.game.wait_for_client(PATIENCE_SECONDS)
                guid = {"MatchGuid": payload["MatchGuid"]}  # as the game does after a drop
                waiting = [self._line(each, guid) for each in ("MatchCreated", "MatchInitialized")]
        self.game.send(b"".join(waiting))

    def rest(self):
        """Leave the app alone until its background work is done. Returns what it never did."""
        give_up = time.monotonic() + 10 * PATIENCE_SECONDS
        while (
            waiting := self.reports.under_way or undone(self.home)
        ) and time.monotonic() < give_up:
            time.sleep(0.5)
        return [f"{each} is never done" for each in waiting]

    def kill(self, *, family):
        """With its `family` at once, as on Windows, where the children are in the app's job."""
        if self.app.poll() is None:
            for process in [self.app, *(self.app.children(recursive=True) if family else ())]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        self.app.wait()

    def quit(self):
        self.app.terminate()
        return self.app.wait(PATIENCE_SECONDS)

    def complaints(self):
        """The errors and tracebacks in the log and on standard error."""
        self._stderr.seek(0)
        written = [self._stderr.read(), *map(Path.read_bytes, self.home.logs.glob("*"))]
        texts = (each.decode(errors="replace") for each in written)
        return [text for text in texts if "Traceback" in text or " ERROR " in text]

    def _line(self, event, payload):
        return b"%.3f %b\n" % (self._t, frame(event, payload))

    def _open_page(self, name, url):
        def opened():
            with contextlib.suppress(ConnectionError):
                return connect(url, proxy=None, ping_interval=None)
            return None

        def read(page):
            with contextlib.suppress(WebSocketException), page:
                for _ in page:
                    self.pages[name] += 1

        threading.Thread(target=read, args=(until(opened),), daemon=True).start()
