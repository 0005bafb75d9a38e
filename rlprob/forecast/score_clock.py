"""The chance of winning from score and clock alone: remaining goals are Poisson."""

import math
from functools import lru_cache

from rlprob.match.events import REGULATION_SECONDS, Mode
from rlprob.match.pitch import clamp
from rlprob.settings import Sensitivity

GOALS_PER_MATCH: dict[Mode, float] = {"1v1": 10.3, "2v2": 6.8, "3v3": 4.7}
RATE_FACTOR: dict[Sensitivity, float] = {"cautious": 1.3, "normal": 1.0, "volatile": 0.75}

# At 0:00 play goes on until the ball lands, and 5-12% of matches see a goal then: at the usual
# rates, that is about this much more play.
SECONDS_AT_ZERO = 3.0

# An assumption, as too few known matches have a leaver: a side's odds of scoring the next goal
# are multiplied by (its players / theirs) to this power.
SHORT_HANDED_POWER = 2.0

# Nothing is certain before the end.
LEAST_CHANCE = 1e-4

_MOST_STEPS = 60


def goal_rate(mode: Mode, sensitivity: Sensitivity = "normal") -> float:
    """Goals a second, both teams together."""
    return GOALS_PER_MATCH[mode] * RATE_FACTOR[sensitivity] / REGULATION_SECONDS


@lru_cache(maxsize=256)
def _poisson(mean: float) -> tuple[float, ...]:
    masses = [math.exp(-mean)]
    while len(masses) <= mean or masses[-1] > 1e-12:
        masses.append(masses[-1] * mean / len(masses))
    return tuple(masses)


def _margin_chance(ours: tuple[float, ...], theirs: tuple[float, ...], margin: int) -> float:
    """P(our goals - their goals = margin)."""
    if margin < 0:
        ours, theirs, margin = theirs, ours, -margin
    return sum(map(float.__mul__, ours[margin:], theirs))


def _chance_of_at_least(ours: tuple[float, ...], theirs: tuple[float, ...], margin: int) -> float:
    total, tail = 0.0, 1.0 - sum(ours[: max(margin, 0)])
    for conceded, mass in enumerate(theirs):
        total += mass * tail
        if 0 <= conceded + margin < len(ours):
            tail -= ours[conceded + margin]
    return total


@lru_cache(maxsize=1024)
def win_chance(
    rate: float,
    share: float,
    lead: int,
    seconds_left: float,
    overtime: bool,
    seconds_at_zero: float = SECONDS_AT_ZERO,
) -> float:
    """P(ahead at the end) + P(level) × `share`, for the side that scores `share` of the goals.

    After the clock's last second there is room for one more goal, which ends the play.
    """
    if overtime:
        return share if lead == 0 else float(lead > 0)
    ours = _poisson(rate * share * seconds_left)
    theirs = _poisson(rate * (1 - share) * seconds_left)
    late_goal = 1 - math.exp(-rate * seconds_at_zero)
    pegged_back = late_goal * (1 - share) * (1 - share)
    return (
        _chance_of_at_least(ours, theirs, 2 - lead)
        + _margin_chance(ours, theirs, 1 - lead) * (1 - pegged_back)
        + _margin_chance(ours, theirs, -lead) * share
        + _margin_chance(ours, theirs, -1 - lead) * late_goal * share * share
    )


@lru_cache(maxsize=256)
def solve_share(
    rate: float,
    prematch: float,
    seconds: float = REGULATION_SECONDS,
    seconds_at_zero: float = SECONDS_AT_ZERO,
) -> float:
    """The share of the goals at which 0-0 at kickoff gives back `prematch`."""
    if prematch == 0.5:
        return 0.5
    # False position (Illinois), which takes a quarter of bisection's steps.
    older, older_miss, share, miss = 0.0, -prematch, 1.0, 1 - prematch
    for _ in range(_MOST_STEPS):
        guess = share - miss * (share - older) / (miss - older_miss)
        guess_miss = win_chance(rate, guess, 0, seconds, False, seconds_at_zero) - prematch
        if abs(guess_miss) < 1e-13:
            return guess
        crossed = (guess_miss > 0) != (miss > 0)
        older, older_miss = (share, miss) if crossed else (older, older_miss / 2)
        share, miss = guess, guess_miss
    return share


def headcount_edge(ours: int, theirs: int) -> float:
    """The factor on our odds of a goal. An empty side counts as half a player, who may rejoin."""
    return math.pow(max(ours, 0.5) / max(theirs, 0.5), SHORT_HANDED_POWER)


def times_odds(chance: float, factor: float) -> float:
    return chance if factor == 1 else chance * factor / (chance * factor + 1 - chance)


def never_certain(chance: float) -> float:
    return clamp(chance, LEAST_CHANCE, 1 - LEAST_CHANCE)


def odds(
    mode: Mode,
    lead: int,
    clock: float,
    *,
    prematch: float = 0.5,
    overtime: bool = False,
    sensitivity: Sensitivity = "normal",
) -> float:
    """The what-if calculator."""
    rate = goal_rate(mode, sensitivity)
    return never_certain(win_chance(rate, solve_share(rate, prematch), lead, clock, overtime))
