"""Numbers and labels as the player reads them."""

from collections.abc import Sequence

from rlprob.names import shown_name
from rlprob.pipeline.snapshot import LobbyRow, SessionSummary
from rlprob.text import say

from ..formats import signed
from ..i18n import tr

_RANKS = {
    "Unranked": say("No rank"),
    "Bronze": say("Bronze"),
    "Silver": say("Silver"),
    "Gold": say("Gold"),
    "Platinum": say("Platinum"),
    "Diamond": say("Diamond"),
    "Champion": say("Champion"),
    "Grand Champion": say("Grand Champion"),
    "Supersonic Legend": say("Supersonic Legend"),
}


def percent(probability: float) -> int:
    """A whole percentage, but never 0 or 100: no match is decided before it ends."""
    return min(99, max(1, round(100 * probability)))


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
    if not row.rank:
        return ""
    name = row.rank.rstrip("I").rstrip()
    return tr(_RANKS[name]) + row.rank[len(name) :] if name in _RANKS else shown_name(row.rank)


def facts(row: LobbyRow) -> str:
    parts = [tr(fact) for fact in row.facts]
    if row.together and any(row.together):
        parts.append(tr("together {wins}–{losses}", wins=row.together[0], losses=row.together[1]))
    if row.against and any(row.against):
        parts.append(tr("against {wins}–{losses}", wins=row.against[0], losses=row.against[1]))
    if not row.player.present:
        parts.insert(0, tr("left the match"))
    return " · ".join(parts)


def session_record(session: SessionSummary) -> str:
    return tr("{wins} W – {losses} L", wins=session.wins, losses=session.losses)


def session_details(session: SessionSummary) -> tuple[str, ...]:
    expected = float(session.expected_wins)
    lines = [tr("Won {wins}, expected {expected:.1f}", wins=session.wins, expected=expected)]
    if session.streak > 1:
        lines.append(tr("{count} wins in a row", count=session.streak))
    elif session.streak < -1:
        lines.append(tr("{count} losses in a row", count=-session.streak))
    if session.mmr_change:
        changes = (
            tr("{change} MMR in {mode}", change=signed(change, 0), mode=mode)
            for mode, change in sorted(session.mmr_change.items())
        )
        lines.append(" · ".join(changes))
    return tuple(lines)
