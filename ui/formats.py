"""Numbers, scores, clocks and dates in the player's language."""

from collections.abc import Callable

from PySide6.QtCore import QDate, QDateTime, QLocale

from rlprob.match.clock import clock_text
from rlprob.match.events import REGULATION_SECONDS
from rlprob.scene.formats import MISSING as MISSING
from rlprob.scene.formats import mmr_points as mmr_points
from rlprob.scene.formats import percent as percent
from rlprob.scene.formats import rating as rating
from rlprob.scene.formats import score as score
from rlprob.scene.formats import signed as signed
from rlprob.scene.formats import team_name as team_name

from .i18n import tr


def number(value: float | None, digits: int = 0) -> str:
    return MISSING if value is None else QLocale().toString(float(value), "f", digits)


def chance(share: float) -> str:
    """A percentage that reads 0% or 100% only for a result."""
    if 0 < share < 0.01:
        return "<" + percent(0.01)
    return ">" + percent(0.99) if 0.99 < share < 1 else percent(share)


def span(low: str, high: str) -> str:
    return tr("{low} to {high}", low=low, high=high)


def clock(played: float, overtime: bool = False) -> str:
    """The clock as the game showed it: counting down, then up in overtime."""
    overtime = overtime or played >= REGULATION_SECONDS + 1
    return clock_text(abs(int(played) - REGULATION_SECONDS), overtime)


def _local(time: float) -> QDateTime:
    return QDateTime.fromSecsSinceEpoch(int(time))


def day(time: float) -> str:
    date = _local(time).date()
    this_year = date.year() == QDate.currentDate().year()
    return QLocale().toString(date, "d MMM" if this_year else "d MMM yyyy")


def recent_day(time: float) -> str:
    days = _local(time).date().daysTo(QDate.currentDate())
    return tr("Today") if days == 0 else tr("Yesterday") if days == 1 else day(time)


def hour(time: float) -> str:
    return _local(time).toString("HH:mm")


def full_date(time: float) -> str:
    return QLocale().toString(_local(time), "d MMMM yyyy, HH:mm")


def matches(count: int) -> str:
    return tr("1 match") if count == 1 else tr("{count} matches", count=number(count))


def range_90(write: Callable[[float], str], low: float, high: float) -> str:
    return tr("90% range: {range}", range=span(write(low), write(high)))
