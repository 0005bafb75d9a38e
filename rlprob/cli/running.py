"""What `run`, `demo`, `watch` and `play` share: running an engine, with windows or with text."""

import pkgutil
import signal
import sys
from collections.abc import Sequence

import click

from rlprob.engine.engine import Engine
from rlprob.engine.feed import Feed
from rlprob.engine.game_feed import GameFeed
from rlprob.engine.options import RunOptions
from rlprob.game.connection import Ports
from rlprob.home import Home
from rlprob.logs import start_logging
from rlprob.settings_file import SettingsFile
from rlprob.setup.log import GameLog


def live_engine(port: int | None, web_port: int | None, options: RunOptions) -> Engine:
    feed = GameFeed(Ports(port, web_port) if port or web_port else None)
    return new_engine([feed], options, GameLog())


def new_engine(feeds: Sequence[Feed], options: RunOptions, log: GameLog | None = None) -> Engine:
    home = Home.default()
    file = SettingsFile(home)
    if file.problem and not options.windows:  # the windows say it themselves
        click.echo(file.problem, err=True)
    return Engine(home, file.settings, feeds, options, log)


def run_windows(engine: Engine, *, demo: bool = False, only_overlay: bool = False) -> None:
    start_logging(engine.home)
    run = pkgutil.resolve_name("rlprob.ui.app:run")
    if code := run(engine, demo=demo, only_overlay=only_overlay):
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
