"""Ratings from matches, with no I/O."""

from collections.abc import Sequence
from statistics import fmean

from rlprob.rating import elo
from rlprob.rating.formulas import Formula
from rlprob.rating.types import Change, ModeRating, OpponentSource, RatedMatch


def rate_career(matches: Sequence[RatedMatch], formula: Formula) -> ModeRating:
    """The rating after one mode's matches, which are oldest first and at least one."""
    # One failed look-up in the first match must not start a strong player at the anchor.
    start = next((match.own_mmr for match in matches if match.own_mmr is not None), None)
    rating = elo.ANCHOR if start is None else start
    changes = []
    for match in matches:
        changes.append(rate_match(rating, match, formula))
        rating = changes[-1].after
    return ModeRating(
        rating=rating,
        version=formula.version,
        started_from_mmr=start is not None,
        changes=tuple(changes),
    )


def rate_match(before: float, match: RatedMatch, formula: Formula) -> Change:
    opponent, source = _opponent(match)
    expected, k = elo.expected_score(before, opponent), elo.k_factor(before)
    result = int(match.performance.won)
    parts = formula.parts(match.performance, match.mode, k)
    elo_change, modifier = k * (result - expected), sum((part.points for part in parts), 0.0)
    return Change(
        match=match.match,
        started_at=match.started_at,
        mode=match.mode,
        before=before,
        opponent=opponent,
        opponent_source=source,
        expected=expected,
        k=k,
        result=result,
        elo_change=elo_change,
        parts=parts,
        modifier=modifier,
        cap=formula.cap_at(k),
        change=elo_change + modifier,
        after=before + (elo_change + modifier),
        performance=match.performance,
    )


def _opponent(match: RatedMatch) -> tuple[float, OpponentSource]:
    """The opponents' rating. Never the player's own: nothing would pull that to their level."""
    known = [mmr for mmr in match.opponents if mmr is not None]
    if not known:
        return (elo.ANCHOR, "anchor") if match.own_mmr is None else (match.own_mmr, "own_mmr")
    if len(known) == len(match.opponents):
        return fmean(known), "lookup"
    # Matchmaking puts a known opponent nearer the unknown one than any anchor is.
    stand_in = fmean(known) if match.own_mmr is None else match.own_mmr
    return fmean(stand_in if mmr is None else mmr for mmr in match.opponents), "partly"
