"""The live forecast: one match's events in, a `Forecast` out."""

from functools import lru_cache

import numpy as np

from rlprob.ball.belief import Belief
from rlprob.forecast import chance
from rlprob.forecast.chance import NO_CHANCES, Chances
from rlprob.forecast.chance_words import chance_words
from rlprob.forecast.features import features
from rlprob.forecast.goal_cause import GoalCause, goal_cause
from rlprob.forecast.headcount import headcount
from rlprob.forecast.live_model import LiveModel, shipped_model
from rlprob.forecast.refine import match_stats
from rlprob.forecast.run_of_play import RunOfPlay
from rlprob.forecast.score_clock import never_certain, times_odds
from rlprob.forecast.standing import Facts, Standing, standing_of
from rlprob.forecast.types import Forecast, Odds, Pair, Prematch, Reason
from rlprob.match.clock import seconds_played
from rlprob.match.events import Clock, Goal, MatchInfo, Observation, Sample
from rlprob.match.state import MatchState
from rlprob.network import Features, Network
from rlprob.settings import Sensitivity
from rlprob.text import Text

# The cars need about two seconds to reach the ball.
_STRETCHES_TO_REACH_BALL = 2

_LONGEST_TICK = 3  # seconds; a clock that jumps further has hidden some play


class LiveForecaster:
    """Follows one match's events, and gives its forecast at any moment.

    `prematch`, `sensitivity` and `model` may be replaced at any moment. `forecast` changes nothing.
    A `model` of `None` means the shipped one. `last_goal` is how the latest goal came about.
    """

    def __init__(
        self,
        info: MatchInfo,
        prematch: Prematch,
        sensitivity: Sensitivity = "normal",
        model: LiveModel | None = None,
    ) -> None:
        self.state = MatchState(info)
        self.prematch = prematch
        self.sensitivity = sensitivity
        self.model = model or shipped_model()
        self.play = RunOfPlay()
        self.stats = match_stats(self.play)
        self.last_goal: GoalCause | None = None
        self._missed_play = False
        self._stood: tuple[object, Standing] | None = None
        self._seen: tuple[float, Network | None, Belief, Features] | None = None

    def apply(self, event: Observation) -> None:
        self._seen = None
        if isinstance(event, Sample):  # most of a match, and no news to the score or the clock
            self.play.apply(event, self.state.phase == "live")
            return
        if isinstance(event, Goal):
            self.last_goal = goal_cause(self.play, self.state.info, event)
        played = seconds_played(self.state.clock, self.state.overtime)
        self.state.apply(event)
        skipped = seconds_played(self.state.clock, self.state.overtime) - played
        self._missed_play |= skipped > _LONGEST_TICK
        self.play.apply(event, self.state.phase == "live")
        # Not on touches, so that the calm forecast holds still through them.
        if isinstance(event, Clock | Goal):
            self.stats = match_stats(self.play)

    def forecast(self, t: float, held: Forecast | None = None) -> Forecast:
        """With `held`, an earlier forecast of the same flight, `win` rests on its chances."""
        state, info, standing = self.state, self.state.info, self._standing(t)
        win, why, words = standing.win, standing.why, standing.words.copy()
        chances, odds = NO_CHANCES, None
        if state.phase == "live" and self.model.chances and self.play.round.contacts:
            odds, chances, win, words["chances"] = self._read_the_play(standing, t, held)
            why += (Reason("chances", 100 * (win - standing.win)),)
        elif state.phase == "live":
            left = chance.seconds_left(self.play, state, t)
            chances = self._usual_chances(standing.race.share, left)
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
            interval=_interval(win, standing.win, standing.ends),
            prematch=self.prematch.win,
            chance_3s=_by_colour(chances.soon, info.team),
            chance_20s=_by_colour(chances.later, info.team),
            why=why,
            words=words,
            labels=standing.labels,
            calm_win=standing.win,
            win_after_goal=standing.win_after_goal,
            odds=odds,
        )

    def _standing(self, t: float) -> Standing:
        """Worked out again only if something that it rests on has changed: about once a second."""
        state, info, play, tempo = self.state, self.state.info, self.play, self.model.tempo
        facts = Facts(
            self.prematch,
            self.sensitivity,
            tempo,
            self.model.refinement,
            self.stats,
            self._missed_play,
            headcount(play, state, info.team),
            headcount(play, state, 1 - info.team),
            tempo.useful_seconds(state.clock, play.since_kickoff(play.now(t))),
        )
        grounds = (state.clock, state.score, state.overtime, state.phase, info, facts)
        if self._stood is None or self._stood[0] != grounds:
            self._stood = (grounds, standing_of(state, facts))
        return self._stood[1]

    def _usual_chances(self, share: float, left: float) -> Chances:
        """Our side's chances, whatever the play."""
        rate = self.model.tempo.rate(self.state.info.mode, self.prematch.level)
        round_ = self.play.round
        waiting = _STRETCHES_TO_REACH_BALL if round_.from_kickoff and not round_.contacts else 0
        return _steady_chances(rate, waiting, left, share)

    def _read_the_play(
        self, standing: Standing, t: float, held: Forecast | None
    ) -> tuple[Odds, Chances, float, Text]:
        """Our side's odds and chances as play stands, its chance of winning given them, and why."""
        state, play, net = self.state, self.play, self.model.chances
        assert net is not None
        race, lead, calm = standing.race, standing.lead, standing.win
        left = chance.seconds_left(play, state, t)
        usual = self._usual_chances(race.share, left)
        we_touched = play.round.contacts[-1].team == state.info.team

        def odds_given(row: Features) -> Odds:
            odds = np.exp(np.minimum(chance.log_odds(net, net.row(row))[0], chance.SUREST)).tolist()
            return odds[not we_touched], odds[we_touched]

        def outlook(odds: Odds) -> tuple[Chances, float]:
            chances = chance.first_goal(*odds, left, race.share)
            return chances, race.win_given(chances, usual, lead, state.clock)

        belief, row = self._look(t)
        chances, win = outlook(odds := odds_given(row))
        if held and held.odds:
            _, win = outlook(odds := held.odds)
        words = chance_words(
            play, state.info, belief, row, win - calm, lambda r: outlook(odds_given(r))[1] - calm
        )
        return odds, chances, win, words

    def _look(self, t: float) -> tuple[Belief, Features]:
        """Kept for the moment, as a trial asks several models about the same one."""
        seen, heading = self._seen, self.model.heading
        if seen is None or seen[0] != t or seen[1] is not heading:
            belief = self.play.belief(heading, t)
            seen = self._seen = (t, heading, belief, features(self.play, self.state, belief))
        return seen[2:]


def _by_colour(pair: Pair, team: int) -> Pair:
    return pair[team], pair[1 - team]


@lru_cache(maxsize=16)
def _steady_chances(rate: float, goalless_stretches: int, left: float, share: float) -> Chances:
    odds = (0.0,) * goalless_stretches + chance.steady_odds(rate)[goalless_stretches:]
    return chance.first_goal(odds, odds, left, share)


def _interval(win: float, calm: float, calm_ends: Pair) -> Pair:
    """The calm interval, its ends moved by as many log-odds as the chances move the forecast."""
    factor = win * (1 - calm) / (calm * (1 - win))
    low = never_certain(times_odds(calm_ends[0], factor))
    high = never_certain(times_odds(calm_ends[1], factor))
    return min(win, low, high), max(win, low, high)
