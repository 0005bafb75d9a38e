"""Matches as training rows: the features at a moment, and what happened after it."""

import bisect
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from rlprob.forecast import chance
from rlprob.forecast.chance import Floats
from rlprob.forecast.run_of_play import RunOfPlay
from rlprob.forecast.touch_features import FEATURE_COUNT, features
from rlprob.learning.examples import Example
from rlprob.match import events as ev
from rlprob.match.pitch import BALL_RADIUS, GOAL_LINE, attack_sign, clamp
from rlprob.match.state import MatchState

# Side lessons. Goals are rare, so the network also learns where play goes next.
HINT_COUNT = 16


@dataclass(frozen=True)
class Rows:
    """Moments to learn from, a row each. Side 0 is the team that touched the ball last."""

    features: Floats
    match: NDArray[np.int32]  # index of the example
    at_touch: NDArray[np.bool_]
    left: Floats  # seconds on the clock
    wait: Floats  # until the next goal; infinite if none came
    scorer: NDArray[np.int8]  # its side
    watched: Floats  # seconds until the match was cut short; infinite if it was played out
    hints: Floats

    def __len__(self) -> int:
        return len(self.match)

    def __getitem__(self, chosen: NDArray[np.bool_] | NDArray[np.intp]) -> "Rows":
        return Rows(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def scored(self, seconds: float) -> NDArray[np.bool_]:
        """Whether each side scored the next goal within `seconds`, as (row, side)."""
        within: NDArray[np.bool_] = (self.scorer[:, None] == (0, 1)) & (self.wait <= seconds)[
            :, None
        ]
        return within

    def outcomes(self) -> tuple[Floats, Floats]:
        """Goals as (row, side, stretch), and as (row, 1, stretch) whether it was reached."""
        edges, wait = np.array(chance.EDGES), self.wait[:, None, None]
        reached = (wait > edges[:-1]) | (edges[:-1] == 0)
        goal = reached & (wait <= edges[1:])
        reached &= goal | (self.watched[:, None, None] >= edges[1:])
        by_side = goal & (self.scorer[:, None] == (0, 1))[:, :, None]
        return by_side.astype(np.float32), reached.astype(np.float32)

    def playable(self) -> Floats:
        """The fraction of each stretch that is played, as (row, 1, stretch)."""
        values, index = np.unique(self.left, return_inverse=True)
        table = np.array([chance.playable(round(float(left), 1)) for left in values], np.float32)
        return table.reshape(-1, chance.STRETCHES)[index, None]


def join(parts: Sequence[Rows]) -> Rows:
    return Rows(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(Rows)))


def as_contact_points(example: Example, rng: random.Random) -> Example:
    """Move each touch from the ball's centre to somewhere on its surface, as the socket does."""

    def moved(touch: ev.Touch) -> ev.Touch:
        x, y, z = (rng.gauss(0, 1) for _ in range(3))
        scale = BALL_RADIUS / math.hypot(x, y, z)
        return replace(touch, x=touch.x + x * scale, y=touch.y + y * scale, z=touch.z + z * scale)

    events = tuple(moved(e) if isinstance(e, ev.Touch) else e for e in example.events)
    return replace(example, events=events)


def rows_of(example: Example, index: int, tick_every: int = 1, tick_phase: int = 0) -> Rows:
    """A row at every touch, and at every `tick_every`th clock tick, shot, save or demolition."""
    state, play = MatchState(example.info), RunOfPlay()
    future = _Future(example.events)
    table, facts, others = [], [], tick_phase
    for position, event in enumerate(example.events):
        state.apply(event)
        play.apply(event, state.phase == "live")
        if state.phase != "live" or not play.round.contacts:
            continue
        at_touch = isinstance(event, ev.Touch)
        others += not at_touch
        if at_touch or (tick_every and others % tick_every == 0):
            table.append(features(play, state, example.level, event.t))
            left = chance.seconds_left(play, state, event.t)
            team = play.round.contacts[-1].team
            facts.append((at_touch, left, *future.after(position, event.t, team)))
    columns = np.array(facts, np.float32).reshape(-1, 5 + HINT_COUNT)
    return Rows(
        features=np.array(table, np.float32).reshape(-1, FEATURE_COUNT),
        match=np.full(len(table), index, np.int32),
        at_touch=columns[:, 0] > 0,
        left=columns[:, 1],
        wait=columns[:, 2],
        scorer=columns[:, 3].astype(np.int8),
        watched=columns[:, 4],
        hints=columns[:, 5:],
    )


class _Future:
    """What followed each moment, up to the end of its round."""

    def __init__(self, events: Sequence[ev.Event]) -> None:
        self._events = events
        self._goals = [n for n, e in enumerate(events) if isinstance(e, ev.Goal)]
        last = events[-1]
        played_out = isinstance(last, ev.Ended) and last.ending == "played"
        self._cut_off = math.inf if played_out else last.t

    def after(self, position: int, t: float, team: int) -> list[float]:
        following = bisect.bisect(self._goals, position)
        goal = self._events[self._goals[following]] if following < len(self._goals) else None
        wait, side = math.inf, 0
        if isinstance(goal, ev.Goal):
            wait, side = goal.t - t, goal.team != team
        return [wait, side, self._cut_off - t, *self._hints(position, t, team)]

    def _hints(self, position: int, t: float, team: int) -> list[float]:
        """Side lessons from 0 to 1: shots and saves to come, the ball's later depth and owner."""
        stats, sign = [0.0] * 6, attack_sign(team)
        marks, path = [0.15, 1.5, 3.0, 5.0, 8.0], []
        for event in self._events[position + 1 : position + 40]:
            ahead = event.t - t
            if isinstance(event, ev.Stat) and event.kind != "demo" and ahead < 8:
                side = event.team != team
                if event.kind == "shot":
                    stats[side + 2 * (ahead > 1.5)] = 1.0
                elif ahead < 4:
                    stats[4 + side] = 1.0
            elif isinstance(event, ev.Touch):
                while marks and marks[0] <= ahead:
                    marks.pop(0)
                    depth = clamp(event.y * sign / GOAL_LINE, -1.0, 1.0)
                    path += [0.5 + 0.45 * depth, float(event.team == team)]
            elif isinstance(event, ev.Goal):
                path += [float(event.team == team)] * 2 * len(marks)
                break
            elif isinstance(event, ev.Countdown):
                break
            if not marks:
                break
        return stats + path + [0.5] * (10 - len(path))
