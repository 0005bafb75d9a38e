"""What `run`, `demo`, `watch` and `play` share: running an engine, with windows or with text."""

import contextlib
import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Callable

import click
import msgspec

from rlprob.engine.engine import Engine
from rlprob.engine.game_feed import LiveFeed
from rlprob.game.connection import Ports
from rlprob.home import Home
from rlprob.logs import start_logging
from rlprob.match.clock import clock_text
from rlprob.settings import Settings
from rlprob.settings_file import SettingsFile
from rlprob.stream.lines import Line


def live_feed(port: int | None, web_port: int | None) -> LiveFeed:
    return LiveFeed(Ports(port, web_port) if port or web_port else None)


def read_settings(home: Home) -> Settings:
    file = SettingsFile(home)
    if file.problem:
        click.echo(file.problem, err=True)
    return file.settings


def run_windows(
    make_engine: Callable[[Settings], Engine],
    home: Home,
    *,
    demo: bool = False,
    quit_when: threading.Event | None = None,
) -> None:
    start_logging(home)
    run = pkgutil.resolve_name("rlprob.ui.app:run")
    if code := run(make_engine, home, demo=demo, quit_when=quit_when):
        sys.exit(code)


def run_without_windows(engine: Engine) -> None:
    start_logging(engine.home)
    signal.signal(signal.SIGTERM, lambda *_: engine.request_stop())
    engine.start()
    try:
        engine.wait()
    except KeyboardInterrupt:
        engine.request_stop()
        engine.wait()
    if skipped := engine.skipped_messages:
        click.echo(f"Unreadable or unknown messages skipped: {skipped}.", err=True)


class Printer:
    """Prints an engine's lines as JSON, or as a short commentary. Notices go to standard error."""

    def __init__(self, engine: Engine, as_json: bool, statuses: tuple[str, ...]) -> None:
        self._engine, self._as_json, self._statuses = engine, as_json, statuses
        self._commented_on: object = None
        self.silenced = False
        engine.subscribe_to_lines(self._print)

    def _print(self, line: Line) -> None:
        kind = line["type"]
        if kind == "notice":
            click.echo(line["message"], err=True)
        elif self.silenced or kind == "session":
            return
        elif kind != "status" or line["code"] in self._statuses:
            text = msgspec.json.encode(line).decode() if self._as_json else self._comment(line)
            if text:
                self._write(text)

    def _write(self, text: str) -> None:
        try:
            print(text, flush=True)
        except OSError:
            # Whoever was reading has gone, as `head` does.
            self.silenced = True
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self._engine.request_stop()

    def _comment(self, line: Line) -> str:
        if line["type"] == "status":
            return str(line["reason"])
        ours, theirs = line["score"][line["team"]], line["score"][1 - line["team"]]
        if line["type"] == "result":
            won = "Won" if line["winner"] == line["team"] else "Lost"
            verdict = {"played": won, "forfeit": f"{won} by forfeit", "left": "Left at"}
            return f"{verdict.get(line['ending'], 'Void at')} {ours}-{theirs} ({line['mode']})"
        moment = (line["match"], ours, theirs, line["overtime"], (line["clock"] - 1) // 30)
        if moment == self._commented_on:
            return ""
        self._commented_on = moment
        clock = clock_text(line["clock"], line["overtime"])
        return f"{clock:>5}  {ours}-{theirs}  {min(max(line['win'], 0.01), 0.99):4.0%}"
