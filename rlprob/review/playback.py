"""A match as it is played back: what stands where at any time, with the stoppages cut out."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace

from rlprob.arrays import Array
from rlprob.ball.path import BallPath
from rlprob.forecast.types import CurvePoint
from rlprob.match import events as ev
from rlprob.match.pitch import Vector, clamp
from rlprob.pipeline.record import MatchRecord
from rlprob.pipeline.truth import Truth
from rlprob.review.story import CurveStory
from rlprob.review.types import Review

TRAIL_SECONDS = 4.0
GOAL_HOLD = 1.2  # the picture rests on a goal for this long
SURE = 0.5

_TRUE_STEP = 0.05
_LONGEST_STEP = 0.25  # between two points of one path
_KICKOFF_WAIT = 1.0  # of a ball at rest is enough, where no cars are seen driving to it
_SHORT_FLIGHT = 0.4  # too short to stray far, however unsure its direction
_SHORTEST_CLIP = 2.0
_STALE_BOOST = 1.5
_GLIDE = (0.0, 0.05, 0.1, 0.15, 0.2)  # the chance is the mean of its values this long ago
_GOAL_SLACK = 1.2  # a goal is learned from the next state, after the true ball's trail has ended


@dataclass(frozen=True, slots=True)
class Clip:
    start: float
    end: float

    def __contains__(self, t: float) -> bool:
        return self.start <= t <= self.end


@dataclass(frozen=True, slots=True, eq=False)
class Flight:
    """The ball from a touch by `team` to the next, as rows of t, x, y, z."""

    points: Array
    team: int | None
    sure: bool


@dataclass(frozen=True, slots=True)
class Car:
    seat: int
    place: Vector
    facing: float  # radians from +X to +Y


@dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    """One instant. `touches` index the review's, and are those along the `trail`.

    `t` stands still once a goal is in, while `since_goal` runs on. `win` is 0-1, for the record's
    side. `boosts` are by seat, and lack whoever the game said nothing of.
    """

    t: float
    clock: int
    overtime: bool
    score: ev.Score
    win: float
    ball: Vector
    trail: tuple[Flight, ...]
    touches: range
    cars: tuple[Car, ...]
    boosts: dict[int, int]
    goal: ev.Goal | None
    since_goal: float

    @property
    def sure(self) -> bool:
        return self.trail[-1].sure


@dataclass(frozen=True, slots=True, eq=False)
class _Play:
    """Unbroken live play. `cars` are (points, seats, 4): the place, then the facing."""

    ball: Array
    cars: Array | None
    clip: Clip
    goal: ev.Goal | None


def with_curve(record: MatchRecord, review: Review) -> MatchRecord:
    """The record, with the review's curve if none was stored."""
    if record.curve:
        return record
    wins = ((point, point.win / 100) for point in review.curve)
    curve = tuple(CurvePoint(p.t, p.played, win, win, win, win, 0, 0) for p, win in wins)
    return replace(record, curve=curve)


class Playback:
    """All times are the record's own. With no `plays` there is nothing to show."""

    def __init__(self, record: MatchRecord, review: Review, path: BallPath) -> None:
        self.info, self._samples = record.info, record.samples
        self._story = CurveStory(with_curve(record, review))
        self._touch_times = [touch.t for touch in review.touches]
        self._touch_teams = [touch.team for touch in review.touches]
        self._clocks = [e for e in record.events if isinstance(e, ev.Clock | ev.Board)]
        goals = [event for event in record.events if isinstance(event, ev.Goal)]
        truth = record.truth
        self.true = truth is not UNSET and bool(truth.ball)
        courses = _true_courses(truth) if truth is not UNSET and self.true else _courses(path)
        self._plays = _plays(courses, goals)
        self.plays = tuple(play.clip for play in self._plays)
        self._sure = [self.true or sure for sure in _sureness(self._touch_times, path)]
        self._decided = next((goal for goal in goals if self._story.in_overtime(goal.t)), None)

    def play_at(self, t: float) -> Clip:
        """The stretch of play that holds `t`; in a stoppage, the one before."""
        return self._play_at(t).clip

    def shows_goal(self, t: float) -> bool:
        """Whether the ball can be seen going in at `t`, which it cannot during a gap."""
        return any(play.goal and play.goal.t == t for play in self._plays)

    def live(self, t: float) -> float:
        """`t` if it is in play, else the next time that is, or the very end."""
        return next((max(t, p.start) for p in self.plays if t <= p.end), self.plays[-1].end)

    def advance(self, t: float, seconds: float) -> float:
        """The time after that many seconds of playing, or before if negative."""
        number = self.plays.index(self.play_at(t))
        lengths = [play.end - play.start for play in self.plays]
        along = sum(lengths[:number]) + clamp(t - self.plays[number].start, 0, lengths[number])
        along = max(along + seconds, 0)
        for play, length in zip(self.plays, lengths, strict=True):
            if along <= length:
                return min(play.start + along, play.end)
            along -= length
        return self.plays[-1].end

    def clip(self, t: float, since: float, until: float) -> Clip:
        """From `since` to `until`, within the play at `t`. It runs on to a goal just after."""
        play = self._play_at(t)
        whole = play.clip
        if play.goal and until >= play.goal.t - GOAL_HOLD:
            until = whole.end
        end = clamp(until, whole.start, whole.end)
        return Clip(clamp(since, whole.start, max(end - _SHORTEST_CLIP, whole.start)), end)

    def frame(self, t: float) -> Frame:
        play = self._play_at(t)
        asked = clamp(t, play.clip.start, play.clip.end)
        goal = play.goal if play.goal and asked >= play.goal.t else None
        t = goal.t if goal else asked
        since = max(t - TRAIL_SECONDS, play.clip.start)
        touches = range(bisect_right(self._touch_times, since), bisect_right(self._touch_times, t))
        trail = self._trail(play, since, t, touches)
        _, x, y, z = trail[-1].points[-1].tolist()
        overtime = self._story.in_overtime(t)
        return Frame(
            t=t,
            clock=self._clock(t, overtime),
            overtime=overtime,
            score=self._story.score_at(t),
            win=self._win(asked),
            ball=(x, y, z),
            trail=trail,
            touches=touches,
            cars=_cars(play, t),
            boosts=self._boosts(t),
            goal=goal,
            since_goal=asked - t,
        )

    def _play_at(self, t: float) -> _Play:
        return self._plays[max(bisect_right(self.plays, t, key=lambda clip: clip.start) - 1, 0)]

    def _trail(self, play: _Play, since: float, t: float, touches: range) -> tuple[Flight, ...]:
        cuts = [since, *(self._touch_times[n] for n in touches), t]
        flights = []
        for n, (start, end) in enumerate(pairwise(cuts), touches.start - 1):
            points = _between(play.ball, start, end)
            if n >= 0 and self._touch_times[n] >= play.clip.start:
                flights.append(Flight(points, self._touch_teams[n], self._sure[n]))
            else:  # at rest before a kickoff, or flying with nothing known of where from
                flights.append(Flight(points, None, self.true or not np.ptp(points[:, 1:3])))
        return tuple(flights)

    def _clock(self, t: float, overtime: bool) -> int:
        count = bisect_right(self._clocks, t, key=lambda event: event.t)
        if not count or self._clocks[count - 1].overtime != overtime:
            return 0 if overtime else ev.REGULATION_SECONDS
        last = self._clocks[count - 1]
        return last.seconds if isinstance(last, ev.Clock) else last.clock

    def _win(self, t: float) -> float:
        if self._decided and t >= self._decided.t:
            return float(self._decided.team == self.info.team)
        story = self._story
        return sum(story.curve[story.index_at(t - ago)].win for ago in _GLIDE) / len(_GLIDE)

    def _boosts(self, t: float) -> dict[int, int]:
        count = bisect_right(self._samples, t, key=lambda sample: sample.t)
        if not count or t - self._samples[count - 1].t > _STALE_BOOST:
            return {}
        return {seat: boost for seat, boost, _ in self._samples[count - 1].cars}


def _courses(path: BallPath) -> list[tuple[Array, Array | None]]:
    if not path.strikes:  # the ball would seem to lie on the spot all match
        return []
    breaks = np.flatnonzero(np.diff(path.points[:, 0]) > _LONGEST_STEP) + 1
    courses: list[tuple[Array, Array | None]] = []
    for points in np.split(path.points, breaks):
        moved = np.flatnonzero((points[:, 1:] != points[0, 1:]).any(axis=1))
        if len(moved):
            courses.append((points[points[:, 0] >= points[moved[0], 0] - _KICKOFF_WAIT], None))
    return courses


def _true_courses(truth: Truth) -> list[tuple[Array, Array | None]]:
    courses: list[tuple[Array, Array | None]] = []
    for trail in truth.ball:
        times = np.linspace(trail.start, trail.end, int((trail.end - trail.start) / _TRUE_STEP) + 2)
        cars = np.dstack([truth.cars_at(times), truth.facings_at(times)]) if truth.cars else None
        courses.append((np.column_stack([times, truth.ball_at(times)]), cars))
    return courses


def _plays(courses: list[tuple[Array, Array | None]], goals: list[ev.Goal]) -> list[_Play]:
    plays = []
    starts = [float(ball[0, 0]) for ball, _ in courses] + [np.inf]
    for (ball, cars), (start, next_start) in zip(courses, pairwise(starts), strict=True):
        end = float(ball[-1, 0])
        ending = (goal for goal in goals if abs(goal.t - end) <= _GOAL_SLACK)
        goal = next((each for each in ending if start < each.t < next_start), None)
        if goal:
            end = min(goal.t + GOAL_HOLD, (goal.t + next_start) / 2)
        plays.append(_Play(ball, cars, Clip(start, end), goal))
    return plays


def _sureness(touch_times: list[float], path: BallPath) -> list[bool]:
    return [
        following - t <= _SHORT_FLIGHT or path.strike_at(t).sure >= SURE
        for t, following in pairwise([*touch_times, np.inf])
    ]


def _between(points: Array, start: float, end: float) -> Array:
    """The rows from `start` to `end`, with one worked out for each of those two times."""
    first, last = np.searchsorted(points[:, 0], (start, end))
    near = points[max(first - 1, 0) : last + 1]
    times = np.concatenate([[start], points[first:last, 0], [end]])
    return np.column_stack([times, *(np.interp(times, near[:, 0], axis) for axis in near.T[1:])])


def _cars(play: _Play, t: float) -> tuple[Car, ...]:
    if play.cars is None:
        return ()
    times = play.ball[:, 0]
    n = min(max(int(np.searchsorted(times, t)), 1), len(times) - 1)
    share = clamp((t - times[n - 1]) / (times[n] - times[n - 1]), 0, 1)
    change = play.cars[n] - play.cars[n - 1]
    change[:, 3] = (change[:, 3] + np.pi) % (2 * np.pi) - np.pi  # the short way round
    poses = (play.cars[n - 1] + share * change).tolist()
    return tuple(
        Car(seat, (x, y, z), facing)
        for seat, (x, y, z, facing) in enumerate(poses)
        if not np.isnan(x)
    )
