"""The live forecast: one match's events in, a `Forecast` out."""

import math

from rlprob.forecast import score_clock
from rlprob.forecast.types import Forecast, Label, Prematch, Reason
from rlprob.match.events import Event, MatchInfo
from rlprob.match.state import MatchState
from rlprob.settings import Sensitivity


class LiveForecaster:
    """`prematch` and `sensitivity` may be replaced at any moment."""

    def __init__(
        self, info: MatchInfo, prematch: Prematch, sensitivity: Sensitivity = "normal"
    ) -> None:
        self.state = MatchState(info)
        self.prematch = prematch
        self.sensitivity = sensitivity

    def apply(self, event: Event) -> None:
        self.state.apply(event)

    def forecast(self, t: float) -> Forecast:
        state, info, prematch = self.state, self.state.info, self.prematch
        rate = score_clock.goal_rate(info.mode, self.sensitivity)
        lead = state.lead * (1 - 2 * info.team)
        ours, theirs = info.headcount(info.team), info.headcount(1 - info.team)
        if state.phase == "prematch":
            ours = theirs

        def chance(start: float, lead: int, ours: int = ours) -> float:
            share = score_clock.solve_share(rate, start)
            share = score_clock.share_with_headcounts(share, ours, theirs)
            return score_clock.never_certain(
                score_clock.win_chance(rate, share, lead, state.clock, state.overtime)
            )

        even, win = chance(prematch.win, lead, theirs), chance(prematch.win, lead)
        why = [*prematch.why, Reason("score_and_clock", 100 * (even - prematch.win))]
        if ours != theirs:
            why.append(Reason("short_handed", 100 * (win - even)))
        flags: dict[Label, bool] = {
            "late_join": info.late_join,
            "spectating": info.spectating,
            "assumes_standard_rules": info.assumes_standard_rules,
            "short_handed": ours < theirs,
            "opponents_short_handed": ours > theirs,
        }
        soon, later = ((1 - math.exp(-rate * s)) / 2 * (state.phase == "live") for s in (3, 20))
        return Forecast(
            t=t,
            match=info.id,
            mode=info.mode,
            ranked=info.ranked,
            team=info.team,
            score=state.score,
            clock=state.clock,
            overtime=state.overtime,
            win=win,
            interval=(chance(prematch.interval[0], lead), chance(prematch.interval[1], lead)),
            prematch=prematch.win,
            chance_3s=(soon, soon),
            chance_20s=(later, later),
            why=tuple(why),
            labels=prematch.labels + tuple(label for label, on in flags.items() if on),
            calm_win=win,
            win_after_goal=chance(prematch.win, lead + 1),
            win_after_conceding=chance(prematch.win, lead - 1),
        )
