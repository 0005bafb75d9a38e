"""`rlprob watch`: follow the game with no window."""

from typing import Any

import click

from rlprob.cli.options import engine_options, json_option, port_options
from rlprob.cli.running import Printer, live_feed, read_settings, run_without_windows
from rlprob.engine.engine import Engine
from rlprob.engine.options import RunOptions
from rlprob.home import Home
from rlprob.stream.lines import Line


@click.command("watch")
@json_option
@click.option("--matches", type=click.IntRange(1), help="Exit after this many results.")
@port_options
@engine_options
def command(
    as_json: bool, matches: int | None, port: int | None, web_port: int | None, **chosen: Any
) -> None:
    """Follow the game with no window, and save its matches."""
    home = Home.default()
    engine = Engine(home, read_settings(home), live_feed(port, web_port), RunOptions(**chosen))
    printer = Printer(engine, as_json, statuses=("waiting", "connected", "no_number"))
    results = 0

    def count(line: Line) -> None:
        nonlocal results
        results += line["type"] == "result"
        if results == matches and not printer.silenced:
            printer.silenced = True
            engine.request_stop()

    engine.subscribe_to_lines(count)
    run_without_windows(engine)
