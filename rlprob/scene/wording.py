"""Numbers and labels as the player reads them."""

from collections.abc import Sequence

from rlprob.forecast.types import Forecast
from rlprob.forecast.types import percent as percent
from rlprob.match.events import Mode
from rlprob.names import shown_name
from rlprob.pipeline.snapshot import LobbyRow, SessionSummary, Snapshot
from rlprob.players.ranks import tier_names, tier_text
from rlprob.scene.formats import mmr_points
from rlprob.scene.speech import tr
from rlprob.settings import Settings


def shown_win(forecast: Forecast, settings: Settings) -> float:
    return forecast.calm_win if settings.calm else forecast.win


def bounds(forecast: Forecast, settings: Settings) -> tuple[int, int]:
    win = shown_win(forecast, settings)
    low, high = (bound + win - forecast.win for bound in forecast.interval)
    return percent(min(low, win)), percent(max(high, win))


def curve_percents(snapshot: Snapshot, calm: bool) -> dict[int, float]:
    """The chance at each second played, in order."""
    by_second = {p.played: p.calm_win if calm else p.win for p in snapshot.curve}
    # The second in progress would redraw the whole curve at every touch.
    if snapshot.phase == "live" and len(by_second) > 1:
        del by_second[max(by_second)]
    return {played: round(100 * win, 1) for played, win in sorted(by_second.items())}


def round_to_total(points: Sequence[float], total: int) -> list[int]:
    """Whole points that add up to `total`, each as near its own value as that allows."""
    whole = [round(value) for value in points]
    while whole and (missing := total - sum(whole)):
        step = 1 if missing > 0 else -1
        errors = [step * (value - near) for value, near in zip(points, whole, strict=True)]
        whole[errors.index(max(errors))] += step
    return whole


def rank(row: LobbyRow) -> str:
    """A player's rank, without the division: the MMR beside it says more, in less room."""
    if row.rank in tier_names():
        return tr(tier_text(tier_names().index(row.rank)))
    return shown_name(row.rank) if row.rank else ""


def facts(row: LobbyRow) -> str:
    parts = [] if row.player.present else [tr("left the match")]
    if row.together and any(row.together):
        parts.append(tr("together {wins}–{losses}", wins=row.together[0], losses=row.together[1]))
    if row.against and any(row.against):
        parts.append(tr("against {wins}–{losses}", wins=row.against[0], losses=row.against[1]))
    return " · ".join([*parts, *map(tr, row.facts)])


def session_record(session: SessionSummary) -> str:
    return tr("{wins} W – {losses} L", wins=session.wins, losses=session.losses)


def streak(session: SessionSummary) -> str:
    if session.streak > 1:
        return tr("{count} wins in a row", count=session.streak)
    return tr("{count} losses in a row", count=-session.streak) if session.streak < -1 else ""


def mmr_totals(session: SessionSummary) -> dict[Mode, str]:
    return {
        mode: mmr_points(change, sure=mode not in session.unsure_mmr.values())
        for mode, change in sorted(session.mmr_change.items())
    }


def mmr_tonight(session: SessionSummary, awaited: Mode | None = None) -> str:
    """Tonight's totals. That of the mode `awaited` still lacks the match just played."""
    return " · ".join(
        tr("{change} MMR in {mode} before this match", change=change, mode=mode)
        if mode == awaited
        else tr("{change} MMR in {mode} so far", change=change, mode=mode)
        for mode, change in mmr_totals(session).items()
    )


def session_details(session: SessionSummary, awaited: Mode | None = None) -> tuple[str, ...]:
    expected = float(session.expected_wins)
    won = tr("Won {wins}, expected {expected:.1f}", wins=session.wins, expected=expected)
    return tuple(filter(None, (won, streak(session), mmr_tonight(session, awaited))))
