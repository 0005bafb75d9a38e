"""`rlprob train`: learn from the history now."""

import click

from rlprob.cli.model import show_models
from rlprob.cli.options import json_option
from rlprob.cli.stored import open_history
from rlprob.cli.tables import account_option
from rlprob.history.search import find_account
from rlprob.match.events import MODES, Mode


@click.command()
@json_option
@account_option
@click.option("--mode", type=click.Choice(MODES), help="Only this mode's pre-match model.")
@click.option("--exact", is_flag=True, help="Sample with PyMC. Slow, and needs rlprob[bayes].")
def command(as_json: bool, account: str | None, mode: Mode | None, exact: bool) -> None:
    """Retrain the models, as happens by itself after each ranked match."""
    # Here, so that listing the commands does not load scipy.
    from rlprob.learning.exact import require_pymc
    from rlprob.learning.live_update import update_live_model
    from rlprob.learning.prematch_training import train_prematch

    if exact:
        require_pymc()
        click.echo("Sampling with PyMC. Allow up to a minute for each mode with matches.", err=True)
    with open_history() as history:
        owner = find_account(history, account)
        for each in (mode,) if mode else MODES:
            train_prematch(history, owner, each, exact)
        update_live_model(history, owner)
        show_models(history, owner, as_json)
