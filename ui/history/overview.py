"""A match's curve, its "Why" at kickoff, its largest swings and its rosters."""

from PySide6.QtWidgets import QWidget

from rlprob.career.lobby_rows import lobby_rows
from rlprob.forecast.types import Label, Prematch
from rlprob.forecast.why import factor_text
from rlprob.match.events import RANKED_PLAYLISTS
from rlprob.match.lobby import PlaylistStats
from rlprob.pipeline.record import MatchRecord
from rlprob.pipeline.snapshot import LobbyRow
from rlprob.review.story import CurveStory

from .. import formats
from ..i18n import capitalised, tr
from ..overlay.wording import rank as rank_name
from ..widgets import Card, label
from .curve import CurveChart, describe_moment
from .look import Look, sign_ink, team_ink
from .pane import FIRST, stacked
from .parts import Bar, Cell, points_cell, side_by_side, table

SMALLEST_REASON = 0.05  # points; less would read as zero


def overview(look: Look, record: MatchRecord) -> QWidget:
    story = CurveStory(record)
    curve = Card()
    page = stacked(
        curve,
        side_by_side(_why(look, record.prematch), _swings(look, story)),
        _rosters(look, record),
    )
    if not story.curve:
        curve.add(label(tr("No forecast was stored for this match."), "muted"))
        return page
    chart = CurveChart(look, story, 270)
    legend = tr(
        "Chance of winning for {team}, with its 90% range in grey. ◆ is a big chance that did "
        "not go in.",
        team=formats.team_name(record.info.team),
    )
    curve.add(chart, label(legend, "muted"))
    chart.setObjectName(FIRST)
    return page


def _why(look: Look, prematch: Prematch) -> Card:
    card = Card(tr("Why {chance} at kickoff", chance=formats.chance(prematch.win)))
    reasons = [reason for reason in prematch.why if abs(reason.points) >= SMALLEST_REASON]
    reasons.sort(key=lambda reason: -abs(reason.points))
    reach = max([5.0, *(abs(reason.points) for reason in reasons)])
    rows: list[list[str | QWidget]] = [
        [
            capitalised(tr(factor_text(reason))),
            Bar(look, reason.points, (-reach, reach)),
            points_cell(look, reason.points),
        ]
        for reason in reasons
    ]
    caveats: dict[Label, str] = {
        "no_lookups": tr("Players were not looked up."),
        "unknown_players": tr("Some players were unknown."),
        "late_join": tr("The match was joined late."),
        "assumes_standard_rules": tr("Standard rules are assumed."),
    }
    notes = [
        tr("In points, from 50%.") if reasons else tr("Nothing known favoured either side."),
        formats.range_90(formats.chance, *prematch.interval) + ".",
        *(caveats[each] for each in prematch.labels if each in caveats),
    ]
    if prematch.variant == "mmr":
        notes.append(tr("More factors appear once your own matches show that they help."))
    return card.add(table(look, (), rows, wide=1), label(" ".join(notes), "muted"))


def _swings(look: Look, story: CurveStory) -> Card:
    card, names = Card(tr("Largest swings")), look.names(story.record.info)
    rows: list[list[str | QWidget]] = []
    for moment in story.largest_swings():
        point = story.curve[moment.index]
        rows.append(
            [
                Cell(look, formats.clock(point.played, story.in_overtime(point.t)), "muted"),
                describe_moment(moment, story, names),
                f"{formats.chance(moment.before)} → {formats.chance(moment.after)}",
                points_cell(look, 100 * moment.swing, digits=0),
            ]
        )
    if not rows:
        return card.add(label(tr("Nothing moved the forecast much."), "muted"))
    return card.add(table(look, (), rows, wide=1))


def _rosters(look: Look, record: MatchRecord) -> Card:
    headers = (
        *("", tr("Rank"), tr("MMR"), tr("Peak"), tr("Games"), tr("Streak")),
        *(tr("Points"), tr("Goals"), tr("Assists"), tr("Saves"), tr("Shots")),
    )
    names = look.names(record.info)
    rows = [
        _roster_row(look, record, row, names[row.player.seat])
        for row in lobby_rows(record.info, record.lobby, {})
    ]
    note = tr("Rank, MMR, peak, games and streak are as they stood before the match.")
    return Card(tr("Players")).add(table(look, headers, rows), label(note, "muted"))


def _roster_row(look: Look, record: MatchRecord, row: LobbyRow, name: str) -> list[str | QWidget]:
    player = row.player
    stats = record.lobby.stats.get(player.seat)
    playlist = stats.playlists.get(RANKED_PLAYLISTS[record.info.mode]) if stats else None
    then = playlist or PlaylistStats()
    totals = record.result.totals if record.result else ()
    line: list[int | None] = [None] * 5
    if player.seat < len(totals):
        own = totals[player.seat]
        line = [own.points, own.goals, own.assists, own.saves, own.shots]
    rank = rank_name(row) if row.rank else tr(row.facts[0]) if row.facts else formats.MISSING
    streak = formats.signed(then.streak, 0) if then.streak else formats.MISSING
    return [
        Cell(look, name, team_ink(player.team), bold=row.local, shrinks=True),
        Cell(look, rank, "text" if row.rank else "muted", figure=True),
        formats.rating(row.mmr),
        formats.rating(then.peak or then.season_peak),
        formats.number(then.games),
        Cell(look, streak, sign_ink(then.streak) if then.streak else "text", figure=True),
        *map(formats.rating, line),
    ]
