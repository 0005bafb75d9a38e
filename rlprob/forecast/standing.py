"""The forecast whatever the ball is doing: from score, clock, headcount and the match so far."""

import math
from typing import NamedTuple

from rlprob.forecast import score_clock
from rlprob.forecast.headcount import Headcount
from rlprob.forecast.live_win import Race
from rlprob.forecast.match_words import headcount_words, score_words, stats_words
from rlprob.forecast.refine import MatchStats, Refinement, Tempo
from rlprob.forecast.types import Label, Pair, Prematch, Reason
from rlprob.match.events import REGULATION_SECONDS
from rlprob.match.pitch import attack_sign
from rlprob.match.state import MatchState
from rlprob.settings import Sensitivity
from rlprob.text import Text

# An assumption: the play that was missed could have moved the odds of a goal by this factor.
_LATE_JOIN_DOUBT = 1.1


class Facts(NamedTuple):
    """All that a `Standing` rests on besides the match's state."""

    prematch: Prematch
    sensitivity: Sensitivity
    tempo: Tempo
    refinement: Refinement | None
    stats: MatchStats
    missed_play: bool
    ours: Headcount
    theirs: Headcount
    seconds: float  # left, less the lull after a kickoff


class Standing(NamedTuple):
    """From the viewer's side. `win` is the calm forecast, and `ends` are its interval's."""

    race: Race
    lead: int
    win: float
    ends: Pair
    win_after_goal: float
    why: tuple[Reason, ...]
    words: dict[str, Text]
    labels: tuple[Label, ...]


def standing_of(state: MatchState, facts: Facts) -> Standing:
    info, tempo, prematch = state.info, facts.tempo, facts.prematch
    ours, theirs, refinement = facts.ours, facts.theirs, facts.refinement
    lead = state.lead * attack_sign(info.team)
    rate = tempo.rate(info.mode, prematch.level) * score_clock.RATE_FACTOR[facts.sensitivity]
    whole, at_zero = tempo.useful_seconds(REGULATION_SECONDS, 0.0), tempo.seconds_at_zero[info.mode]

    def race_from(start: float, edge: float) -> Race:
        share = score_clock.solve_share(rate, start, whole, at_zero)
        return Race(rate, score_clock.times_odds(share, edge), state.overtime, at_zero)

    def win_of(race: Race) -> float:
        if state.phase in ("goal", "replay", "ended"):
            return race.win_from_kickoff(lead, facts.seconds)
        return race.win(lead, facts.seconds)

    # What the headcount, and then the play so far, multiply our odds of the next goal by.
    numbers = score_clock.headcount_edge(ours.playing, theirs.playing)
    tilt = refinement.tilt(info.mode, facts.stats.gaps) if refinement else 0.0
    edge = numbers * math.exp(tilt * attack_sign(info.team))

    race = race_from(prematch.win, edge)
    win = win_of(race)
    steps = {"score_and_clock": win_of(race_from(prematch.win, 1.0))}
    words = {"score_and_clock": score_words(state)}
    if numbers != 1:
        steps["short_handed"] = win_of(race_from(prematch.win, numbers))
        short, short_by = ours if numbers < 1 else theirs, abs(ours.playing - theirs.playing)
        words["short_handed"] = headcount_words(info, short.team, short_by, bool(short.idle))
    if edge != numbers and refinement:
        steps["match_stats"] = win
        words["match_stats"] = stats_words(info, facts.stats, refinement, facts.missed_play)
    flags: dict[Label, bool] = {
        "late_join": info.late_join,
        "spectating": info.spectating,
        "assumes_standard_rules": info.assumes_standard_rules,
        "short_handed": numbers < 1,
        "opponents_short_handed": numbers > 1,
        "idle_teammate": numbers < 1 and bool(ours.idle) and not info.spectating,
    }
    doubt = _LATE_JOIN_DOUBT if info.late_join else 1.0
    low, high = prematch.interval
    return Standing(
        race,
        lead,
        win,
        (win_of(race_from(low, edge / doubt)), win_of(race_from(high, edge * doubt))),
        race.win_from_kickoff(lead + 1, tempo.useful_seconds(state.clock, 0.0)),
        prematch.why + _reasons(prematch.win, steps),
        words,
        tuple(dict.fromkeys([*prematch.labels, *filter(flags.get, flags)])),
    )


def _reasons(start: float, steps: dict[str, float]) -> tuple[Reason, ...]:
    """The Why lines of the steps: each factor's points are what it adds to those before it."""
    before = (start, *steps.values())
    return tuple(
        Reason(factor, 100 * (after - earlier))
        for (factor, after), earlier in zip(steps.items(), before, strict=False)
    )
