"""Every change of the rating, line by line, for a real match or an imagined one."""

import math
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rlprob.match.events import Mode
from rlprob.rating import elo
from rlprob.rating.changes import rate_match
from rlprob.rating.formulas import formula
from rlprob.rating.types import PART_NAMES, Change, OpponentSource, Performance, RatedMatch
from rlprob.text import Text, say

_OPPONENT_LINES: dict[OpponentSource, Text] = {
    "lookup": say("Opponents: their mean MMR"),
    "partly": say("Opponents: their mean MMR, with some unknown"),
    "own_mmr": say("Opponents: unknown, so rated at your game MMR"),
    "anchor": say("Opponents: unknown, so rated at a fixed anchor"),
    "given": say("Opponents"),
}


class Line(Struct, frozen=True):
    """One step of the sum. A `part` belongs to the modifier; a `total` sums what is above it."""

    text: Text
    value: Text
    kind: Literal["step", "part", "total"] = "step"


class Explanation(Struct, frozen=True):
    lines: tuple[Line, ...]
    adds_up: bool
    check: Text


class WhatIf(Struct, frozen=True, kw_only=True):
    mode: Mode
    rating: float
    opponent: float
    performance: Performance


def what_if(inputs: WhatIf, version: int | None = None) -> Change:
    match = RatedMatch(
        match="",
        started_at=0.0,
        mode=inputs.mode,
        own_mmr=None,
        opponents=(inputs.opponent,),
        performance=inputs.performance,
    )
    return replace(rate_match(inputs.rating, match, formula(version)), opponent_source="given")


def explain(change: Change) -> Explanation:
    lines = (
        Line(say("Rating before"), _plain(change.before)),
        Line(_OPPONENT_LINES[change.opponent_source], _plain(change.opponent)),
        Line(
            say(
                "Expected score: 1 / (1 + 10^(({opponent:.0f} − {own:.0f}) / 400))",
                opponent=change.opponent,
                own=change.before,
            ),
            say("{score:.3f}", score=change.expected),
        ),
        Line(say("K for ratings {band}", band=elo.k_band(change.before)), say("{k}", k=change.k)),
        Line(
            say(
                "{outcome}: {k} × ({result} − {expected:.3f})",
                outcome=say("The win") if change.result else say("The loss"),
                k=change.k,
                result=change.result,
                expected=change.expected,
            ),
            _signed(change.elo_change),
            "total",
        ),
        *(Line(PART_NAMES[part.name], _signed(part.points), "part") for part in change.parts),
        Line(
            say("Performance modifier, at most ±{cap:g}", cap=change.cap),
            _signed(change.modifier),
            "total",
        ),
        Line(say("Change"), _signed(change.change), "total"),
        Line(say("Rating after"), _plain(change.after), "total"),
    )
    adds_up = _adds_up(change)
    check = say(
        "{before:.1f} {elo:+.1f} {modifier:+.1f} = {after:.1f}: {verdict}",
        before=change.before,
        elo=change.elo_change,
        modifier=change.modifier,
        after=change.after,
        verdict=say("the parts add up.") if adds_up else say("the parts do not add up."),
    )
    return Explanation(lines, adds_up, check)


def _adds_up(change: Change) -> bool:
    """Check the sum from its inputs, not from the stored subtotals."""
    expected = elo.expected_score(change.before, change.opponent)
    total = change.k * (change.result - expected) + sum(part.points for part in change.parts)
    return math.isclose(change.before + total, change.after, abs_tol=1e-6)


def _plain(points: float) -> Text:
    return say("{points:.1f}", points=float(points))


def _signed(points: float) -> Text:
    return say("{points:+.1f}", points=float(points))
