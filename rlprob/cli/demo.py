"""`rlprob demo`: the real app against a stand-in game and tracker."""

import logging
import os
from typing import Any

import click

from rlprob.cli.options import Finite, engine_options
from rlprob.cli.running import new_engine, run_windows
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.options import RunOptions
from rlprob.files import scratch_folder
from rlprob.home import Home
from rlprob.settings_file import SettingsFile
from rlprob.simulator.demo import running_demo


@click.command("demo")
@click.option("--speed", type=Finite(0.1, 100), default=1.0, help="1 is real time.")
@engine_options
def command(speed: float, tracker_url: str | None, **chosen: Any) -> None:
    """Try it all on made-up matches. Needs no game or network, and keeps nothing."""
    with scratch_folder() as folder:
        home = Home(folder)
        os.environ["RLPROB_HOME"] = str(folder)
        SettingsFile(home).update(first_run_done=True)
        with running_demo(home, speed) as demo:
            options = RunOptions(
                windows=True, real_game=False, tracker_url=tracker_url or demo.tracker_url, **chosen
            )
            engine = new_engine([GameFeed(demo.ports)], options)
            demo.fill_history(engine.history_changed)
            try:
                run_windows(engine, demo=True)
            finally:
                logging.shutdown()  # Windows cannot remove a log that is open
