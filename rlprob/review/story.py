"""What a stored curve has to tell: its goals, big chances and largest swings."""

from bisect import bisect_left, bisect_right
from itertools import groupby, pairwise
from typing import Literal

from msgspec import Struct

from rlprob.forecast.types import CurvePoint
from rlprob.match.clock import overtime_began
from rlprob.match.events import Board, Goal, Lineup, Score
from rlprob.pipeline.record import MatchRecord
from rlprob.review.labels import BIG_CHANCE, CHANCE_SECONDS

SMALLEST_SWING = 0.02
MOST_SWINGS = 5

# A curve's times are rounded to the millisecond, and its events' are not.
_SAME_INSTANT = 0.001


class Highlight(Struct, frozen=True, kw_only=True):
    """A goal, wasted chance or leaver of `team`. `before` and `after` are the local side's."""

    kind: Literal["goal", "chance", "left"]
    index: int  # into the curve
    team: int
    before: float
    after: float
    seat: int | None = None
    score: Score | None = None

    @property
    def swing(self) -> float:
        return self.after - self.before


class CurveStory:
    def __init__(self, record: MatchRecord) -> None:
        self.record = record
        self.curve = record.curve
        self._times = [point.t for point in self.curve]
        self._scores = [event for event in record.events if isinstance(event, Goal | Board)]
        self.positions = _positions(self.curve)
        self.overtime_from = overtime_began(record.events)
        found = [*self._goals(), *self._chances(), *self._departures()] if self.curve else []
        self.moments = sorted(found, key=lambda moment: moment.index)

    def index_at(self, t: float) -> int:
        """The forecast in force at `t`."""
        return max(bisect_right(self._times, t + _SAME_INSTANT) - 1, 0)

    def score_at(self, t: float) -> Score:
        known = (event for event in reversed(self._scores) if event.t <= t + _SAME_INSTANT)
        return next((event.score for event in known), (0, 0))

    def in_overtime(self, t: float) -> bool:
        return self.overtime_from is not None and t + _SAME_INSTANT >= self.overtime_from

    def largest_swings(self) -> list[Highlight]:
        ranked = sorted(self.moments, key=lambda moment: -abs(moment.swing))
        return [each for each in ranked[:MOST_SWINGS] if abs(each.swing) >= SMALLEST_SWING]

    def _across(self, t: float) -> tuple[int, float, float]:
        """The index at `t`, and the calm forecast on each side: a goal keeps its build-up."""
        first = bisect_left(self._times, t - _SAME_INSTANT)
        index = max(min(first, len(self.curve) - 1), self.index_at(t))
        before = self.curve[max(first - 1, 0)]
        return index, before.calm_win, self.curve[index].calm_win

    def _goals(self) -> list[Highlight]:
        goals = []
        for goal in self.record.events:
            if isinstance(goal, Goal):
                index, before, after = self._across(goal.t)
                if self.in_overtime(goal.t):
                    after = float(goal.team == self.record.info.team)
                goals.append(
                    Highlight(
                        kind="goal",
                        index=index,
                        team=goal.team,
                        before=before,
                        after=after,
                        seat=goal.scorer,
                        score=goal.score,
                    )
                )
        return goals

    def _chances(self) -> list[Highlight]:
        """The peak of each spell of danger that did not end in a goal."""
        chances = []
        own = self.record.info.team
        for team in (own, 1 - own):
            danger = [p.own_chance if team == own else p.their_chance for p in self.curve]
            scored = [e.t for e in self._scores if isinstance(e, Goal) and e.team == team]
            spells: list[list[int]] = []
            for index, chance in enumerate(danger):
                if chance >= BIG_CHANCE / 100:
                    if not spells or self._gap(spells[-1][-1], index) > CHANCE_SECONDS:
                        spells.append([])
                    spells[-1].append(index)
            for spell in spells:
                start, end = self._times[spell[0]], self._times[spell[-1]] + CHANCE_SECONDS
                if not any(start - _SAME_INSTANT <= t <= end for t in scored):
                    peak = max(spell, key=danger.__getitem__)
                    point = self.curve[peak]
                    chances.append(
                        Highlight(
                            kind="chance",
                            index=peak,
                            team=team,
                            before=point.win,
                            after=point.calm_win,
                        )
                    )
        return chances

    def _gap(self, earlier: int, later: int) -> float:
        return self._times[later] - self._times[earlier]

    def _departures(self) -> list[Highlight]:
        departures = []
        lineups = [event for event in self.record.events if isinstance(event, Lineup)]
        for old, new in pairwise(lineups):
            for was, now in zip(old.info.players, new.info.players, strict=False):
                if was.present and not now.present and new.t - _SAME_INSTANT <= self._times[-1]:
                    index, before, after = self._across(new.t)
                    departures.append(
                        Highlight(
                            kind="left",
                            index=index,
                            team=now.team,
                            before=before,
                            after=after,
                            seat=now.seat,
                        )
                    )
        return departures


def _positions(curve: tuple[CurvePoint, ...]) -> list[float]:
    """Seconds played, never falling, with the forecasts of one second spread across it."""
    positions: list[float] = []
    for played, group in groupby(curve, key=lambda point: point.played):
        count = len(list(group))
        floor = positions[-1] if positions else 0.0
        positions += [max(played + step / count, floor) for step in range(count)]
    return positions
