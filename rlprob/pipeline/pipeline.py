"""The one way from messages to snapshots and records. It does no I/O and reads no clock."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rlprob.game.messages import Message
from rlprob.match import events as ev
from rlprob.match.lobby import Lobby
from rlprob.match.playlists import NO_NUMBER
from rlprob.match.router import MatchRouter
from rlprob.match.state import MatchState
from rlprob.pipeline.current_match import Briefing, CurrentMatch, facts_of
from rlprob.pipeline.pacing import STILL_SECONDS
from rlprob.pipeline.record import MatchRecord, Source
from rlprob.pipeline.series_tracker import SeriesTracker
from rlprob.pipeline.snapshot import CONNECTED, Snapshot, Status
from rlprob.settings import Sensitivity

# A snapshot follows whatever changes what is shown. A finished match's record comes before the
# snapshot that announces it, so that it can be made safe first.
Output = Snapshot | MatchRecord


class Pipeline:
    """Turns one stream of messages into snapshots, and a record for each match that ends.

    `date_of` gives the epoch time of a message's `t`. `on_lineup` is called before the forecast
    that follows each `Lineup`: the moment to brief the match. `unfinished` is a match from before
    a restart, to carry on with if it turns up again. `run_id` and `account` are the router's.
    `series` may go on from one pipeline to the next.
    """

    def __init__(
        self,
        source: Source,
        run_id: str,
        date_of: Callable[[float], float],
        on_lineup: Callable[[CurrentMatch], None],
        *,
        sensitivity: Sensitivity = "normal",
        account: Callable[[], str] = str,
        unfinished: MatchRecord | None = None,
        series: SeriesTracker | None = None,
    ) -> None:
        self.match: CurrentMatch | None = None
        self._source, self._date_of, self._on_lineup = source, date_of, on_lineup
        self._sensitivity = sensitivity
        self._series = series or SeriesTracker()
        self._t = 0.0
        self._recorded_lobbies: dict[str, Lobby] = {}
        self._last_result: tuple[ev.MatchInfo, ev.Ended] | None = None
        self._unfinished: tuple[MatchRecord, float] | None = None  # and how far its clock is behind
        expected = None
        if unfinished and unfinished.events:
            events = (event for event in unfinished.events if not isinstance(event, ev.Ended))
            expected = MatchState.after(unfinished.info, events)
            since = max(date_of(0.0) - unfinished.ended_at, 0.0)
            self._unfinished = (unfinished, -since - unfinished.events[-1].t)
        self._router = MatchRouter(run_id, account, expected)

    @property
    def busy(self) -> bool:
        """Whether the game is in a match, with a number or without."""
        return bool(self.match or self._router.no_number)

    @property
    def match_has_id(self) -> bool:
        return self._router.match_has_id

    @property
    def other_mode_id(self) -> str:
        """The id of the match being played, if it is not standard: a checkpoint of it must go."""
        return self._router.other_mode_id

    @property
    def still_until(self) -> float:
        """Before this `t`, a state that only brings new speeds can wait for the next message."""
        if self.match:
            return self.match.still_until(self._t)
        return self._t + STILL_SECONDS if self._router.no_number else self._t

    def feed(self, message: Message) -> list[Output]:
        self._t, before = message.t, self._router.no_number
        return self._outputs(self._router.feed(message), before)

    def cut_off(self) -> list[Output]:
        """End the match as `void`, as nothing more of it will come."""
        before = self._router.no_number
        return self._outputs(self._router.cut_off(self._t), before)

    def add_recorded_lobby(self, match_id: str, lobby: Lobby) -> None:
        self._recorded_lobbies[match_id] = lobby

    def set_sensitivity(self, sensitivity: Sensitivity) -> list[Output]:
        changed, self._sensitivity = sensitivity != self._sensitivity, sensitivity
        if not (changed and self.match):
            return []
        self.match.set_sensitivity(sensitivity)
        return self.forecast_again(self.match)

    def forecast_again(self, match: CurrentMatch) -> list[Output]:
        """Forecast after news from outside the game, if `match` is still being played."""
        if match is not self.match or match.state.result:
            return []
        self._forecast(match)
        return [self.snapshot()]

    def series_changed(self) -> list[Output]:
        """Show a change that was made to the series from outside."""
        return (self.forecast_again(self.match) if self.match else []) or [self.snapshot()]

    def snapshot(self) -> Snapshot:
        self._series.follow(self.match)
        if self.match:
            snapshot = self.match.snapshot()
        else:
            reason = self._router.no_number
            status = Status("no_number", NO_NUMBER[reason]) if reason else CONNECTED
            snapshot = Snapshot(status=status)
        return self._series.shown_in(replace(snapshot, last_result=self._last_result))

    def checkpoint(self) -> MatchRecord | None:
        """The match in progress, as far as it has got."""
        if self.match is None or self.match.state.result:
            return None
        return self.match.record(self._date_of(self._t))

    def _outputs(self, events: list[ev.Observation], no_number_before: str | None) -> list[Output]:
        outputs: list[Output] = []
        match_before, forecast_due = self.match, False
        for event in events:
            if isinstance(event, ev.Lineup) and (self.match is None or self.match.state.result):
                if outputs:  # the result of the match before
                    outputs.append(self.snapshot())
                self.match = self._begin(event)
            assert self.match is not None
            if isinstance(event, ev.Ended):
                outputs += self._end(self.match, event, forecast_due)
                forecast_due = False
                continue
            self.match.apply(event)
            if isinstance(event, ev.Lineup):
                self._brief(self.match)
            forecast_due |= not isinstance(event, ev.Sample)
        if self._router.in_match and self.match and self.match.clubs != self._router.clubs:
            self.match.clubs = self._router.clubs
            forecast_due |= not self.match.state.result
        if not self._router.in_match:
            self.match = None
        elif forecast_due and self.match:
            self._forecast(self.match)
        elif events and self.match and not self.match.state.result:
            forecast_due = self.match.follow_state(self._t)
        changed = self.match is not match_before or self._router.no_number != no_number_before
        if outputs or forecast_due or changed:
            outputs.append(self.snapshot())
        return outputs

    def _forecast(self, match: CurrentMatch) -> None:
        self._series.follow(match)
        match.forecast(self._t)

    def _begin(self, first: ev.Lineup) -> CurrentMatch:
        briefing = Briefing(started_at=self._date_of(first.t))
        match = CurrentMatch(first, self._source, briefing, self._sensitivity)
        if self._unfinished and self._unfinished[0].info.id == first.info.id:
            if not self._router.restarted:
                match.carry_on_from(*self._unfinished)
            self._unfinished = None
        return match

    def _brief(self, match: CurrentMatch) -> None:
        if lobby := self._recorded_lobbies.get(match.info.id):
            match.brief(**facts_of(lobby, match.info.players), recorded=True)
        self._on_lineup(match)

    def _end(self, match: CurrentMatch, ended: ev.Ended, forecast_due: bool) -> list[Output]:
        outputs: list[Output] = []
        if forecast_due:
            self._forecast(match)
            outputs.append(replace(self.snapshot(), phase="goal"))  # play has stopped
        self._series.finish(match, ended.winner)
        match.apply(ended)
        record = match.record(self._date_of(self._t))
        self._last_result = (record.info, ended)
        if ended.winner is None:
            self._unfinished = (record, 0.0)
        return [*outputs, record]


def records_from(
    messages: Iterable[Message],
    *,
    started_at: float,
    source: Source = "recording",
    lobby: Lobby | None = None,
    account: str = "",
) -> list[MatchRecord]:
    """Run messages, whose `t` is 0 at `started_at`, through the shipped models."""

    def brief(match: CurrentMatch) -> None:
        if lobby:
            match.brief(**facts_of(lobby, match.info.players))

    pipeline = Pipeline(
        source, f"{started_at:.0f}", lambda t: started_at + t, brief, account=lambda: account
    )
    records = [
        output
        for message in messages
        for output in pipeline.feed(message)
        if isinstance(output, MatchRecord)
    ]
    return records + [output for output in pipeline.cut_off() if isinstance(output, MatchRecord)]
