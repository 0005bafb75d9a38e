"""What the after-match commands share: tables, a progress bar and JSON."""

import contextlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence

import click
import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from rlprob.names import one_line

account_option = click.option(
    "--account", metavar="ID_OR_NAME", help="Whose matches. The default played most recently."
)


def printable(value: object) -> str:
    return one_line(str(value), "\ufffd")


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=None, pad_edge=False, show_header=any(headings))
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    if table.row_count:
        click.echo(f"\n{title}" if title else "")
        console = Console()
        if not console.is_terminal:
            console.width = 200
        console.print(table)


def print_json(value: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(value)))


def percent(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


@contextlib.contextmanager
def progress_bar(what: str) -> Iterator[Callable[[int, int], None]]:
    """Show a bar on standard error, if that is a terminal and there is work to do."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(what, visible=False)
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)
