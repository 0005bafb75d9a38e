"""Wires the game, the models and the history together, and publishes what they say."""

import threading
from collections.abc import Callable
from typing import Protocol

from rlprob.engine.mailbox import Mailbox
from rlprob.engine.options import RunOptions
from rlprob.engine.publisher import Display
from rlprob.engine.runner import Conductor
from rlprob.home import Home
from rlprob.pipeline.snapshot import Snapshot
from rlprob.settings import Settings
from rlprob.stream.lines import Line
from rlprob.text import say


class Feed(Protocol):
    """Where messages come from: the game's socket, or recordings."""

    @property
    def skipped(self) -> int: ...

    def recent_lines(self) -> list[bytes]: ...

    def run(self, conductor: Conductor) -> None:
        """Send messages, and run the mailbox, until there are no more or it is closed."""


class Engine:
    """Works on its own thread and calls listeners from it. Only `stop` and `wait` block."""

    def __init__(
        self, home: Home, settings: Settings, feed: Feed, options: RunOptions | None = None
    ) -> None:
        self.home = home
        self.finished = threading.Event()
        self._feed = feed
        self._settings = settings
        self._mailbox = Mailbox()
        self._mailbox.on_failure = self._report_failure
        self._display = Display()
        self._conductor = Conductor(home, options or RunOptions(), self._mailbox, self._display)
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, name="engine", daemon=True)

    @property
    def snapshot(self) -> Snapshot:
        return self._display.snapshot

    @property
    def stream_url(self) -> str | None:
        return self._display.stream_url

    @property
    def skipped_messages(self) -> int:
        return self._feed.skipped

    @property
    def unsaved(self) -> bool:
        """Whether a finished match has yet to reach the history."""
        return self._conductor.keeper.unsaved

    def recent_recording(self) -> list[bytes]:
        return self._feed.recent_lines()

    def subscribe(self, listener: Callable[[Snapshot], None]) -> None:
        self._display.snapshot_listeners.append(listener)

    def subscribe_to_lines(self, listener: Callable[[Line], None]) -> None:
        self._display.line_listeners.append(listener)

    def start(self) -> None:
        self._thread.start()

    def request_stop(self) -> None:
        self._mailbox.closed = True
        self._mailbox.post(lambda: None)

    def stop(self) -> None:
        """Deal with what has already arrived, then stop."""
        self._mailbox.close()
        if self._thread.ident is not None:
            self._thread.join()

    def wait(self) -> None:
        """Block until the engine has stopped, and raise what stopped it."""
        while not self.finished.wait(0.5):  # an endless wait would not see Ctrl+C on Windows
            pass
        if self._error:
            raise self._error

    def apply_settings(self, settings: Settings) -> None:
        self._mailbox.post(lambda: self._conductor.apply_settings(settings))

    def end_session(self) -> None:
        self._mailbox.post(self._conductor.keeper.end_session)

    def history_changed(self) -> None:
        self._mailbox.post(self._conductor.keeper.history_changed)

    def retry_lookups(self) -> None:
        self._mailbox.post(self._conductor.scout.retry_lookups)

    def _run(self) -> None:
        try:
            try:
                self._conductor.apply_settings(self._settings)
                self._feed.run(self._conductor)
            finally:
                self._conductor.close()
        except Exception as error:
            self._error = error
        finally:
            self.finished.set()

    def _report_failure(self) -> None:
        text = say(
            "Something failed unexpectedly, and rlprob carries on. The log in {folder} says what.",
            folder=str(self.home.logs),
        )
        self._display.notice("engine", text)
