"""The words for matches, sessions and ranks, the same in the list, on a page and on a picture."""

from PySide6.QtCore import QDate, QDateTime, QLocale

from rlprob.career.ladder import Place
from rlprob.career.played import MmrChange
from rlprob.career.rank_progress import RankStanding
from rlprob.career.session import Session
from rlprob.history.summary import Mark, MatchSummary
from rlprob.players.ranks import NUMERALS

from .. import formats
from ..i18n import tr
from .look import Ink, team_ink


def result(match: MatchSummary) -> tuple[str, Ink]:
    if match.outcome == "undecided":
        return tr("Left early") if match.ending == "left" else tr("No result"), "muted"
    if match.watched and match.winner is not None:
        return tr("{team} won", team=formats.team_name(match.winner)), team_ink(match.winner)
    return (tr("Win"), "good") if match.outcome == "win" else (tr("Loss"), "bad")


def ending(match: MatchSummary) -> str:
    if match.ending == "left" and match.outcome == "loss":
        return tr("Left early")
    return tr("Forfeit") if match.ending == "forfeit" else tr("Overtime") if match.overtime else ""


def kind(match: MatchSummary) -> str:
    if match.source == "replay":
        return tr("Replay")
    return tr("Spectated") if match.spectating else tr("Ranked") if match.ranked else tr("Unranked")


def mark(name: Mark) -> tuple[str, Ink]:
    marks: dict[Mark, tuple[str, Ink]] = {
        "comeback": (tr("Comeback"), "good"),
        "throw": (tr("Throw"), "warning"),
        "upset": (tr("Upset"), "special"),
    }
    return marks[name]


def mmr_change(change: MmrChange) -> str:
    return formats.mmr_points(change.points, sure=change.sure)


def mmr_source() -> str:
    return tr(
        "The game's log gives your MMR each time you queue for one ranked playlist, alone or as "
        "the party's leader. A match gets its change at the next such queue."
    )


def division(standing: RankStanding) -> str:
    number = standing.division
    return "" if number is None else tr("Division {numeral}", numeral=NUMERALS[number])


def known_in(known: int, matches: int) -> str:
    return tr("{known} of {count} matches", known=known, count=matches)


def to_next_rank(place: Place) -> str:
    """The wins still needed. If later matches have changed that, it says so instead."""
    standing = place.standing
    if place.matches_since == 1:
        return tr("Before the last match")
    if place.matches_since:
        return tr("Before the last {count} matches", count=place.matches_since)
    if standing.next_rank is None:
        return ""
    if standing.wins_to_next == 1:
        return tr("1 win from {rank}", rank=standing.next_rank)
    return tr("{count} wins from {rank}", count=standing.wins_to_next, rank=standing.next_rank)


def weekday(time: float) -> str:
    """Today, yesterday, or the date with its day of the week."""
    date = QDateTime.fromSecsSinceEpoch(int(time)).date()
    if 0 <= date.daysTo(QDate.currentDate()) <= 1:
        return formats.recent_day(time)
    return f"{QLocale().toString(date, 'ddd')} {formats.day(time)}"


def long_day(time: float) -> str:
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(int(time)), "dddd d MMMM yyyy")


def hours(session: Session) -> str:
    return f"{formats.hour(session.started_at)}–{formats.hour(session.ended_at)}"
