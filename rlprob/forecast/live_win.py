"""From goal rates and scoring chances to the chance of winning."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from rlprob.forecast.chance import LATER, SOON, Chances
from rlprob.forecast.score_clock import never_certain, times_odds, win_chance


class Race(NamedTuple):
    """The rest of the match, for the side that scores `share` of the goals."""

    rate: float
    share: float
    overtime: bool
    seconds_at_zero: float

    def win(self, lead: int, seconds: float) -> float:
        return never_certain(
            win_chance(self.rate, self.share, lead, seconds, self.overtime, self.seconds_at_zero)
        )

    def win_from_kickoff(self, lead: int, seconds: float) -> float:
        """The chance with the ball dead: at 0:00 only a level score gets another kickoff."""
        return (self._replace(overtime=True) if seconds <= 0 else self).win(lead, seconds)

    def win_given(self, chances: Chances, usual: Chances, lead: int, clock: int) -> float:
        """Each goal that may come next, times what it would be worth, plus the rest for none.

        The same sum for the `usual` chances ought to equal `win`. Dividing by its odds makes
        that exact, although goals are placed in two stretches only and sensitivity scales the rate.
        """
        calm, goalless, swings = _stakes(self, lead, clock)

        def odds(chances: Chances) -> float:
            (us, them), (us_later, them_later) = chances
            masses = (us, them, us_later - us, them_later - them)
            win = never_certain(goalless + sum(map(mul, masses, swings)))
            return win / (1 - win)

        return never_certain(times_odds(calm, odds(chances) / odds(usual)))


@lru_cache(maxsize=16)
def _stakes(race: Race, lead: int, clock: int) -> tuple[float, float, tuple[float, ...]]:
    """The chance now; with no goal in 20 s; and what each side's goal, soon or later, adds."""
    late = clock - (SOON + min(LATER, max(clock, SOON))) / 2
    goalless = race.win_from_kickoff(lead, max(clock - LATER, 0))
    swings = tuple(
        race.win_from_kickoff(lead + goal, max(seconds, 0)) - goalless
        for seconds in (clock - 1, late)
        for goal in (1, -1)
    )
    return race.win(lead, clock), goalless, swings
