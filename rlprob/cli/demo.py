"""`rlprob demo`: the real app against a stand-in game and tracker."""

import logging
import os
import tempfile
from pathlib import Path
from typing import Any

import click

from rlprob.cli.options import Finite, engine_options
from rlprob.cli.running import run_windows
from rlprob.engine.engine import Engine
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.options import RunOptions
from rlprob.home import Home
from rlprob.settings import Settings
from rlprob.settings_file import SettingsFile
from rlprob.simulator.demo import running_demo


@click.command("demo")
@click.option("--speed", type=Finite(0.1, 100), default=1.0, help="1 is real time.")
@engine_options
def command(speed: float, tracker_url: str | None, **chosen: Any) -> None:
    """Try it all on made-up matches. Needs no game or network, and keeps nothing."""
    with tempfile.TemporaryDirectory(prefix="rlprob-demo-", ignore_cleanup_errors=True) as folder:
        home = Home(Path(folder))
        os.environ["RLPROB_HOME"] = folder
        SettingsFile(home).update(first_run_done=True)
        engines: list[Engine] = []

        def on_stored() -> None:
            for engine in engines:
                engine.history_changed()

        with running_demo(home, speed, on_stored) as demo:
            options = RunOptions(
                windows=True, tracker_url=tracker_url or demo.tracker_url, **chosen
            )

            def make_engine(settings: Settings) -> Engine:
                engines.append(Engine(home, settings, [GameFeed(demo.ports)], options))
                return engines[0]

            try:
                run_windows(make_engine, home, demo=True)
            finally:
                logging.shutdown()  # Windows cannot remove a log that is open
