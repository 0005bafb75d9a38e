"""What the commands that read the stored matches share."""

import click

from rlprob.cli.tables import printable
from rlprob.history.store import History
from rlprob.history.summary import MatchFilter
from rlprob.home import Home
from rlprob.review.finding import find_account

all_accounts_option = click.option("--all-accounts", is_flag=True, help="Every account's matches.")


def open_history() -> History:
    history = History(Home.default())
    if history.problem:
        click.echo(f"Warning: the latest matches are missing. {history.problem}", err=True)
    return history


def whose(history: History, account: str | None, all_accounts: bool) -> MatchFilter:
    """With neither option: the account that played last, and the matches that have none."""
    if all_accounts:
        if account is not None:
            raise click.UsageError("Give --account or --all-accounts, not both.")
        return MatchFilter()
    chosen = MatchFilter(account=find_account(history, account), with_unowned=account is None)
    if account is None and len(history.accounts()) > 1:
        click.echo(
            f"These are the matches of {printable(chosen.account)}. "
            "For the others, give --account or --all-accounts.",
            err=True,
        )
    return chosen
