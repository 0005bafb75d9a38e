"""Printing what an engine says, for `watch` and `play`."""

import contextlib
import math
import os
import sys

import click
import msgspec

from rlprob.engine.engine import Engine
from rlprob.match.clock import clock_text
from rlprob.match.pitch import clamp
from rlprob.pipeline.snapshot import Snapshot
from rlprob.stream.lines import Line, LineReader
from rlprob.text import Text


class Printer:
    """Prints an engine's lines as JSON, or as a short commentary. Notices go to standard error.

    Only the named `statuses` are printed. After so many `results`, it stops the engine.
    """

    def __init__(
        self, engine: Engine, as_json: bool, statuses: tuple[str, ...], results: int | None = None
    ) -> None:
        self._engine, self._as_json, self._statuses = engine, as_json, statuses
        self._results_left = math.inf if results is None else results
        self._reader = LineReader()
        self._notices: tuple[Text, ...] = ()
        self._commented_on: object = None
        engine.subscribe(self._print)

    def _print(self, snapshot: Snapshot) -> None:
        for notice in snapshot.notices:
            if notice not in self._notices:
                click.echo(str(notice), err=True)
        self._notices = snapshot.notices
        for line in self._reader.new_lines(snapshot):
            if self._results_left > 0 and self._wanted(line):
                text = msgspec.json.encode(line).decode() if self._as_json else self._comment(line)
                if text:
                    self._write(text)
                self._results_left -= line["type"] == "result"
        if self._results_left <= 0:
            self._engine.request_stop()

    def _wanted(self, line: Line) -> bool:
        if line["type"] == "status":
            return line["code"] in self._statuses
        return bool(line["type"] != "session")

    def _write(self, text: str) -> None:
        try:
            print(text, flush=True)
        except OSError:
            # Whoever was reading has gone, as `head` does.
            self._results_left = 0
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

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
        return f"{clock:>5}  {ours}-{theirs}  {clamp(line['win'], 0.01, 0.99):4.0%}"
