"""`rlprob report`: accuracy over many matches."""

import time
from statistics import fmean

import click
import msgspec

from rlprob.career.report import Report, build_report
from rlprob.cli.options import json_option
from rlprob.cli.stored import open_history
from rlprob.cli.tables import account_option, percent, print_json, print_table, progress_bar
from rlprob.history.search import find_account
from rlprob.match.events import MODES, Mode
from rlprob.review.types import LIMITS, PHASE_NAMES

_PERIODS = 8


@click.command("report")
@json_option
@account_option
@click.option("--mode", type=click.Choice(MODES), help="Only this mode.")
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N matches.")
def command(as_json: bool, account: str | None, mode: Mode | None, last: int | None) -> None:
    """Show your accuracy over many matches, and the one thing to work on."""
    with open_history() as history, progress_bar("Reviewing") as progress:
        owner = find_account(history, account)
        report = build_report(history, owner, mode=mode, last=last, progress=progress)
    if as_json:
        zones = [msgspec.to_builtins(zone) | {"name": str(zone.name)} for zone in report.zones]
        print_json(msgspec.to_builtins(report) | {"zones": zones, "work_on": str(report.work_on)})
    elif report.matches:
        _show(report)
    else:
        click.echo("No match of yours is stored yet. Play one, or run `rlprob import` on replays.")


def _show(report: Report) -> None:
    click.echo(f"Matches: {report.matches}. Accuracy: {percent(report.accuracy)}.")
    size = max(-(-len(report.over_time) // _PERIODS), 1)
    periods = [report.over_time[at : at + size] for at in range(0, len(report.over_time), size)]
    print_table(
        "Over time",
        ("From", "Accuracy", "Matches"),
        (
            (
                time.strftime("%Y-%m-%d %H:%M", time.localtime(period[0].started_at)),
                percent(fmean(point.accuracy for point in period)),
                len(period),
            )
            for period in periods
        ),
    )
    print_table(
        "By mode",
        ("Mode", "Accuracy", "Matches"),
        ((mode, percent(mean.accuracy), mean.matches) for mode, mean in report.by_mode.items()),
    )
    print_table(
        "By phase",
        ("Phase", "Accuracy", "Matches"),
        ((PHASE_NAMES[key], percent(m.accuracy), m.matches) for key, m in report.by_phase.items()),
    )
    print_table(
        "Win% lost a match",
        ("Where", "You", "Other players", "Touches in all"),
        (
            (z.name, percent(z.lost / report.matches), percent(z.usual / report.matches), z.touches)
            for z in sorted(report.zones, key=lambda zone: -zone.lost)
        ),
    )
    click.echo(f"\n{report.work_on}\n\n{LIMITS}")
