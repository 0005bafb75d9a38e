"""Where the rating may go if the player keeps playing as lately, by simulation."""

import random
from collections.abc import Sequence
from statistics import quantiles

from msgspec import Struct

from rlprob.rating import elo
from rlprob.rating.formulas import REFERENCE_K
from rlprob.rating.types import Change
from rlprob.text import Text, say

_RECENT = 50
_CAREERS = 400
_MATCHES_AHEAD = 100
# Matchmaking holds most players near 50%, so a short run of results moves the win rate little.
_PRIOR_MATCHES = 40
# Fewer are made up with zeros, so that one lapse is not projected into every match.
_LEAST_MODIFIERS = 10


class ProjectedPoint(Struct, frozen=True):
    """`matches` from now: the median, and the band that holds 90% of the simulated careers."""

    matches: int
    low: float
    rating: float
    high: float


class Projection(Struct, frozen=True):
    points: tuple[ProjectedPoint, ...]
    summary: Text


def project(changes: Sequence[Change], win_rate: float | None = None) -> Projection:
    """Simulate on from the last of `changes`, with the opponents and modifiers seen lately.

    Unless `win_rate` (0-1) is given, each career draws its own from what the results allow.
    """
    recent, draw = changes[-_RECENT:], random.Random(0)
    modifiers = [
        [change.modifier * REFERENCE_K / change.k for change in recent if change.result == result]
        for result in (0, 1)
    ]
    modifiers = [seen + [0.0] * (_LEAST_MODIFIERS - len(seen)) for seen in modifiers]
    opponents = [change.opponent for change in recent[-10:]]
    wins = sum(change.result for change in recent) + _PRIOR_MATCHES / 2
    losses = len(recent) + _PRIOR_MATCHES - wins
    rates = [
        draw.betavariate(wins, losses) if win_rate is None else win_rate for _ in range(_CAREERS)
    ]

    def play(rating: float, rate: float) -> float:
        result = draw.random() < rate
        surprise = result - elo.expected_score(rating, draw.choice(opponents))
        return rating + elo.k_factor(rating) * (
            surprise + draw.choice(modifiers[result]) / REFERENCE_K
        )

    start = recent[-1].after
    ratings, points = [start] * _CAREERS, [ProjectedPoint(0, start, start, start)]
    for played in range(1, _MATCHES_AHEAD + 1):
        ratings = [play(rating, rate) for rating, rate in zip(ratings, rates, strict=True)]
        cuts = quantiles(ratings, n=20)
        points.append(ProjectedPoint(played, cuts[0], cuts[9], cuts[-1]))
    rate, last = wins / (wins + losses) if win_rate is None else win_rate, points[-1]
    summary = say(
        "Winning {rate:.0f}% against such opponents, after {matches} more matches you would be "
        "near {rating:.0f} (90% band: {low:.0f} to {high:.0f}).",
        rate=100.0 * rate,
        matches=_MATCHES_AHEAD,
        rating=last.rating,
        low=last.low,
        high=last.high,
    )
    return Projection(tuple(points), summary)
