"""What the commands that read the stored matches share."""

import click

from rlprob.history.search import find_account
from rlprob.history.store import History
from rlprob.history.summary import MatchFilter
from rlprob.home import Home

only_account_option = click.option("--account", metavar="ID_OR_NAME", help="Only this account's.")


def open_history() -> History:
    """The history, with whatever a run that was cut short left in the journal."""
    history = History(Home.default())
    if problem := history.try_storing_journal():
        click.echo(f"Warning: the latest matches are missing. {problem}", err=True)
    return history


def whose(history: History, account: str | None) -> MatchFilter:
    return MatchFilter(account=None if account is None else find_account(history, account))
