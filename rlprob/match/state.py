"""Where a match stands, folded from its events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rlprob.match import events as ev

Phase = Literal["prematch", "countdown", "live", "goal", "replay", "paused", "ended"]


@dataclass(slots=True)
class MatchState:
    """A match's roster, score, clock and phase. The first countdown counts as `prematch`."""

    info: ev.MatchInfo
    score: ev.Score = (0, 0)
    clock: int = ev.REGULATION_SECONDS
    overtime: bool = False
    phase: Phase = "prematch"
    result: ev.Ended | None = None

    @classmethod
    def after(cls, info: ev.MatchInfo, events: Iterable[ev.Observation]) -> "MatchState":
        state = cls(info)
        for event in events:
            state.apply(event)
        return state

    def apply(self, event: ev.Observation) -> None:
        match event:
            case ev.Sample():  # first, as most are
                pass
            case ev.Clock():
                self.clock, self.overtime = event.seconds, event.overtime
            case ev.Lineup():
                self.info = event.info
            case ev.Board():
                self.score, self.clock, self.overtime = event.score, event.clock, event.overtime
                if self.phase == "prematch" and (self.clock < ev.REGULATION_SECONDS or self.lead):
                    self.phase = "countdown"
            case ev.Countdown():
                if event.overtime and not self.overtime:
                    self.clock, self.overtime = 0, True
                if self.phase != "prematch":
                    self.phase = "countdown"
            case ev.Kickoff() | ev.Resumed():
                self.phase = "live"
            case ev.Paused():
                self.phase = "paused"
            case ev.Goal():
                self.score, self.phase = event.score, "goal"
            case ev.GoalReplay():
                self.phase = "replay"
            case ev.Ended():
                self.score, self.phase, self.result = event.score, "ended", event

    @property
    def lead(self) -> int:
        """Blue's goals minus orange's."""
        return self.score[0] - self.score[1]


def standing(goals: Sequence[ev.Goal], score: ev.Score) -> list[ev.Goal]:
    """The goals that `score` still holds. An admin who lowers it takes off a side's latest."""
    room, kept = list(score), []
    for goal in reversed(goals):
        if goal.score[goal.team] <= room[goal.team]:
            room[goal.team] = goal.score[goal.team] - 1
            kept.append(goal)
    return kept[::-1]
