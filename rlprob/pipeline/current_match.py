"""The match being played: its events, what is known of its players, and its forecasts."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from rlprob.forecast.factors_player import Past
from rlprob.forecast.goal_cause import goal_line
from rlprob.forecast.live import LiveForecaster
from rlprob.forecast.live_model import LiveModel
from rlprob.forecast.prematch import PrematchModel, forecast_prematch
from rlprob.forecast.types import CurvePoint, Forecast, Prematch
from rlprob.match import events as ev
from rlprob.match.clock import seconds_played
from rlprob.match.lobby import Lobby, Met, PlayerStats, Strength
from rlprob.match.state import MatchState, standing
from rlprob.pipeline.pacing import STILL_SECONDS, Pacer
from rlprob.pipeline.record import MatchRecord, Source
from rlprob.pipeline.snapshot import IN_MATCH, SIDE_UNKNOWN, Snapshot
from rlprob.settings import Sensitivity
from rlprob.text import Text, say

# An hour of real play is about 7,000. Past this only what decides the match is kept.
MAX_KEPT = 50_000
_MAX_SAMPLES = 10 * 3600
# A smaller move between events is shown, and not worth storing.
_CURVE_STEP = 0.03
_EARLIER_GAMES = say("earlier games")


class Briefing(msgspec.Struct, frozen=True, kw_only=True):
    """What is known from outside the match. Players go by id, as seats can still move."""

    started_at: float
    utc_offset: int = 0
    stats: dict[str, PlayerStats] = {}
    own_mmr: float | None = None
    party_size: int | None = None
    recorded: bool = False  # whether the fields above came with a recording
    past: Past | None = None
    met: Met = {}
    strengths: dict[str, Strength] = {}
    notes: dict[str, str] = {}
    prematch_model: PrematchModel | None = None
    live_model: LiveModel | None = None


def facts_of(lobby: Lobby, players: Sequence[ev.Player]) -> dict[str, Any]:
    """A stored lobby as arguments for `CurrentMatch.brief`."""
    facts = msgspec.structs.asdict(lobby)
    facts["stats"] = {p.id: lobby.stats[p.seat] for p in players if p.seat in lobby.stats}
    # A lobby without them must not wipe those that the history has given.
    if strengths := facts.pop("strengths"):
        facts["strengths"] = {p.id: strengths[p.seat] for p in players if p.seat in strengths}
    return facts


class CurrentMatch:
    """Folds one match's events into its forecasts, its snapshot and its record."""

    def __init__(
        self, first: ev.Lineup, source: Source, briefing: Briefing, sensitivity: Sensitivity
    ) -> None:
        self.briefing, self._source = briefing, source
        self._events: list[ev.Event] = []
        self._samples: list[ev.Sample] = []
        self._curve: list[CurvePoint] = []
        self._scored: dict[ev.Goal, int] = {}  # with the seconds played
        self._goals: list[tuple[int, int]] = []
        self._swing: float | None = None
        self._story: Text | None = None
        self._pacer = Pacer()
        self._only_ticks = False  # whether nothing else has happened since the last forecast
        self._before_goal: float | None = None
        self._kickoff_info: ev.MatchInfo | None = None
        self.clubs = ev.USUAL_CLUBS
        self.shots = [0, 0]
        self.own_prematch = Prematch(0.5, (0.5, 0.5))  # as it would be outside a series
        self._start: Prematch | None = None
        self._forecaster = LiveForecaster(first.info, self.own_prematch, sensitivity)

    @property
    def state(self) -> MatchState:
        return self._forecaster.state

    @property
    def info(self) -> ev.MatchInfo:
        return self.state.info

    @property
    def events(self) -> Sequence[ev.Event]:
        return self._events

    @property
    def prematch(self) -> Prematch:
        return self._forecaster.prematch

    @property
    def lobby(self) -> Lobby:
        known, players = self.briefing, self.info.players
        strengths = {p.seat: known.strengths[p.id] for p in players if p.id in known.strengths}
        return Lobby(
            started_at=known.started_at,
            utc_offset=known.utc_offset,
            stats={p.seat: known.stats[p.id] for p in players if p.id in known.stats},
            own_mmr=known.own_mmr,
            party_size=known.party_size,
            strengths=strengths or msgspec.UNSET,
        )

    def set_sensitivity(self, sensitivity: Sensitivity) -> None:
        self._forecaster.sensitivity = sensitivity

    def brief(self, **facts: Any) -> None:
        """Add to the briefing. What arrives after the end is no pre-match knowledge."""
        if self.state.result:
            return
        known = self.briefing = replace(self.briefing, **facts)
        self.own_prematch = forecast_prematch(
            self._kickoff_info or self.info, self.lobby, known.past, known.prematch_model
        )
        self.begin_from(self._start)
        if known.live_model is not None:
            self._forecaster.model = known.live_model

    def begin_from(self, start: Prematch | None) -> None:
        """Take the chance at kickoff, its range and its reasons from a series, or else our own."""
        self._start, prematch = start, self.own_prematch
        if start:
            prematch = replace(prematch, win=start.win, interval=start.interval, why=start.why)
        if prematch != self._forecaster.prematch:
            self._forecaster.prematch, self._only_ticks = prematch, False

    def carry_on_from(self, record: MatchRecord, shift: float) -> None:
        """Take up an earlier part of this match, whose clock was `shift` behind ours."""
        for event in record.observations():
            if not isinstance(event, ev.Ended):
                self.apply(replace(event, t=round(event.t + shift, 3)))
        self._curve = [replace(point, t=point.t + shift) for point in record.curve]
        self._before_goal = None
        self.brief(**facts_of(record.lobby, record.info.players))

    def apply(self, event: ev.Observation) -> None:
        before = self.info
        self._forecaster.apply(event)
        self._only_ticks &= isinstance(event, ev.Clock | ev.Sample)
        if isinstance(event, ev.Sample):
            if len(self._samples) < _MAX_SAMPLES:
                self._samples.append(event)
        elif len(self._events) < MAX_KEPT or isinstance(event, ev.Ended):
            self._events.append(event)
        match event:
            case ev.Lineup():
                if _viewpoint(self.info) != _viewpoint(before):
                    self._kickoff_info = None
                if self.info.team != before.team:
                    self._curve, self._pacer.shown = (
                        [_mirrored(point) for point in self._curve],
                        None,
                    )
                self.brief()
            case ev.Board():
                before_edit = self._goals
                self._list_goals()
                if self._goals[-1:] != before_edit[-1:]:
                    self._swing = self._before_goal = self._story = None
            case ev.Goal():
                self._scored[event] = self._played()
                self._list_goals()
                cause = self._forecaster.last_goal
                self._story = goal_line(self.info, event.team, cause.how) if cause else None
                # From the calm number: the shot that went in is part of what the goal was worth.
                # Both ends are as the curve stores them, so that the review finds the same worth.
                shown = self._pacer.shown and self._curve
                self._before_goal = self._curve[-1].calm_win if shown else None
            case ev.Stat(kind="shot"):
                self.shots[event.team == 1] += 1
            case ev.Kickoff() | ev.Resumed():
                self._swing = self._before_goal = self._story = None
                # Who comes, goes or changes sides from now on does not rewrite the pre-match.
                if self._kickoff_info is None and _is_full(before) and not before.late_join:
                    self._kickoff_info = before

    def forecast(self, t: float) -> None:
        """Make the forecast for now, and remember it as shown. An unknown side gets none."""
        if not self._side_is_sure():
            self._pacer.shown = self._before_goal = None
            return
        # The states decide when the play moves the number, so a tick adds only the clock.
        held = self._pacer.shown if self._only_ticks and self._pacer.states_flow(t) else None
        self._show(self._forecaster.forecast(t, held), on_curve=True)

    def follow_state(self, t: float) -> bool:
        """Forecast after a sample, and show it only if it has moved. Returns whether it has."""
        if not self._pacer.worth_a_look(t):
            return False
        if now := self._pacer.noticeable(self._forecaster.forecast(t)):
            self._show(now, on_curve=abs(now.win - self._curve[-1].win) >= _CURVE_STEP)
        return now is not None

    def still_until(self, t: float) -> float:
        """Until when, from `t`, a state that only brings new speeds will change nothing shown."""
        if self._pacer.shown is None or self.info.doubts or self.state.phase == "prematch":
            return t
        return self._pacer.next_look if self.state.phase == "live" else t + STILL_SECONDS

    def _show(self, now: Forecast, on_curve: bool) -> None:
        if self._start:
            now = replace(now, words=now.words | {"players_met": _EARLIER_GAMES})
        self._pacer.show(now)
        self._only_ticks = True
        if self._before_goal is not None:
            self._swing, self._before_goal = 100 * (round(now.win, 4) - self._before_goal), None
        own, their = now.chance_3s[now.team], now.chance_3s[1 - now.team]
        shown = (round(p, 4) for p in (now.win, *now.interval, now.calm_win, own, their))
        if on_curve and len(self._curve) < MAX_KEPT:
            self._curve.append(CurvePoint(round(now.t, 3), self._played(), *shown))

    def snapshot(self) -> Snapshot:
        state = self.state
        return Snapshot(
            status=IN_MATCH if self._side_is_sure() else SIDE_UNKNOWN,
            phase=state.phase,
            info=state.info,
            prematch=self.prematch,
            forecast=self._pacer.shown,
            result=state.result,
            curve=tuple(self._curve),
            goals=tuple(self._goals),
            swing=self._swing,
            story=self._story,
            teams=self.clubs,
        )

    def record(self, now: float) -> MatchRecord:
        if self.briefing.recorded:  # it ended as long after its recorded start as it lasted
            now = self.briefing.started_at + max(self._events[-1].t - self._events[0].t, 0.0)
        # A result is nobody's win or loss if the side never became known.
        nobodys = self.state.result is not None and not self._has_a_side()
        return MatchRecord(
            info=replace(self.info, spectating=True) if nobodys else self.info,
            source=self._source,
            ended_at=now,
            result=self.state.result,
            lobby=self.lobby,
            prematch=self.prematch,
            events=tuple(self._events),
            samples=tuple(self._samples),
            curve=tuple(self._curve),
        )

    def _list_goals(self) -> None:
        goals = standing(list(self._scored), self.state.score)
        self._goals = [(self._scored[goal], goal.team) for goal in goals]

    def _has_a_side(self) -> bool:
        """Whether there is a side to forecast for. Nobody's replay is told from blue's."""
        return self.info.side_known or self._source == "replay"

    def _side_is_sure(self) -> bool:
        """A filling roster's teams are provisional, which matters once one of them leads."""
        return self._has_a_side() and not (self.info.filling and self.state.lead)

    def _played(self) -> int:
        return seconds_played(self.state.clock, self.state.overtime)


def _viewpoint(info: ev.MatchInfo) -> object:
    return info.mode, info.team, info.local_seat


def _is_full(info: ev.MatchInfo) -> bool:
    return info.headcount(0) == info.headcount(1) == ev.TEAM_SIZE[info.mode]


def _mirrored(p: CurvePoint) -> CurvePoint:
    win, low, high, calm = 1 - p.win, 1 - p.high, 1 - p.low, 1 - p.calm_win
    return CurvePoint(p.t, p.played, win, low, high, calm, p.their_chance, p.own_chance)
