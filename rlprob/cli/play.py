"""`rlprob play`: run recordings."""

from pathlib import Path
from typing import Any

import click

from rlprob.cli.options import Finite, engine_options, json_option
from rlprob.cli.printer import Printer
from rlprob.cli.running import read_settings, run_windows, run_without_windows
from rlprob.engine.engine import Engine
from rlprob.engine.options import RunOptions
from rlprob.engine.recording_feed import RecordingFeed
from rlprob.errors import RlprobError
from rlprob.home import Home
from rlprob.settings import Settings


@click.command("play")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@json_option
@click.option("--save", is_flag=True, help="Store the matches and learn from them.")
@click.option("--overlay", is_flag=True, help="Show the overlay. Best with --speed.")
@click.option("--speed", type=Finite(0.01), help="1 is real time. The default is full speed.")
@engine_options
def command(
    files: tuple[Path, ...],
    as_json: bool,
    save: bool,
    overlay: bool,
    speed: float | None,
    **chosen: Any,
) -> None:
    """Run recordings of the game's messages."""
    home, feeds = Home.default(), [RecordingFeed(path, speed) for path in files]
    options = RunOptions(save=save, windows=overlay, live=False, full_speed=not speed, **chosen)
    engines = []

    def make_engine(settings: Settings) -> Engine:
        engine = Engine(home, settings, feeds, options)
        Printer(engine, as_json, statuses=("no_number",))
        engines.append(engine)
        return engine

    if overlay:
        run_windows(make_engine, home, only_overlay=True)
    else:
        run_without_windows(make_engine(read_settings(home)))
    for engine in engines:
        engine.wait()
        if save and engine.unsaved:
            raise RlprobError("Not every match reached the history: see the reason above.")
