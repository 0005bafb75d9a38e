"""`rlprob setup`."""

import sys
from pathlib import Path

import click

from rlprob.errors import RlprobError
from rlprob.setup.doctor import RESTART_THE_GAME, examine_game
from rlprob.setup.ini import read_stats_api, turn_on
from rlprob.setup.install import find_games, game_inis, remember_ini


@click.command("setup")
@click.option("--ini", type=click.Path(path_type=Path), help="The ini to edit, if not found.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before editing.")
def command(ini: Path | None, yes: bool) -> None:
    """Find the game and turn its Stats API on."""
    games = [] if ini else find_games()
    inis = [ini] if ini else game_inis(games)
    if not inis:
        cause = "has no Stats API ini yet" if games else "was not found"
        raise RlprobError(
            f"Rocket League {cause}. Update it and start it once, or name its TAStatsAPI.ini "
            "or DefaultStatsAPI.ini with --ini PATH."
        )
    faults = []
    for path in inis:
        try:
            _set_up(path, yes)
        except RlprobError as error:
            faults.append(str(error))
    if faults:
        raise RlprobError("\n".join(faults))
    if ini:
        try:
            remember_ini(ini)
        except RlprobError as error:
            click.echo(error, err=True)  # the API is on, which is what was asked
    for finding in examine_game(games, False, ini):
        if finding.check == "fullscreen" and finding.level == "problem":
            click.echo(f"{finding.title}. {finding.detail}")


def _set_up(path: Path, yes: bool) -> None:
    api = read_stats_api(path)
    values = f"rate {api.rate:g}, TCP port {api.port or 'off'}, web port {api.web_port or 'off'}"
    if api.on:
        click.echo(f"The Stats API is already on in {path} ({values}). Nothing was changed.")
        return
    changes = ", ".join(f"{key}={value}" for key, value in api.changes.items())
    if not yes and not _agrees(f"Set {changes} in {path}, keeping a backup?"):
        raise RlprobError("Nothing was changed. Answer yes, or add --yes, to turn the API on.")
    backup = turn_on(path)
    click.echo(f"The Stats API is now on in {path} ({values}).")
    click.echo(f"The old file is kept as {backup}.")
    click.echo(RESTART_THE_GAME)


def _agrees(question: str) -> bool:
    try:
        # Only a person can take the default: a blank line in a pipe is not consent.
        return click.confirm(question, default=sys.stdin.isatty())
    except click.Abort:
        click.echo()
        return False
