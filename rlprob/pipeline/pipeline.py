"""The one way from messages to forecasts and records. It does no I/O and reads no clock."""

from collections.abc import Callable, Iterable

from rlprob.forecast.types import Forecast
from rlprob.game.messages import Message
from rlprob.match import events as ev
from rlprob.match.lobby import Lobby
from rlprob.match.router import MatchRouter
from rlprob.match.state import MatchState
from rlprob.pipeline.current_match import Briefing, CurrentMatch, facts_of
from rlprob.pipeline.record import MatchRecord, Source
from rlprob.settings import Sensitivity

Output = Forecast | MatchRecord


class Pipeline:
    """`date_of` gives the epoch time of a message's `t`.

    `on_lineup` is called before the forecast that follows each `Lineup`: the moment to brief it.
    """

    def __init__(
        self,
        source: Source,
        run_id: str,
        date_of: Callable[[float], float],
        on_lineup: Callable[[CurrentMatch], None],
        sensitivity: Sensitivity = "normal",
    ) -> None:
        self.source = source
        self.router = MatchRouter(run_id)
        self.match: CurrentMatch | None = None
        self.sensitivity = sensitivity
        self._date_of = date_of
        self._on_lineup = on_lineup
        self._unfinished: tuple[MatchRecord, float] | None = None

    def resume(self, record: MatchRecord, t: float) -> None:
        """If `record`'s match turns up again after a restart at time `t`, carry on with it."""
        events = [event for event in record.events if not isinstance(event, ev.Ended)]
        self.router.expect(MatchState.after(record.info, events))
        since = max(self._date_of(t) - record.ended_at, 0.0)
        self._unfinished = (record, t - since - record.events[-1].t)

    def feed(self, message: Message) -> list[Output]:
        return self._digest(self.router.feed(message), message.t)

    def cut_off(self, t: float) -> list[Output]:
        return self._digest(self.router.cut_off(t), t)

    def checkpoint(self, t: float) -> MatchRecord | None:
        """The match in progress, as far as it has got."""
        if self.match is None or self.match.state.result:
            return None
        return self.match.record(self.source, self._date_of(t))

    def _digest(self, events: list[ev.Event], t: float) -> list[Output]:
        outputs: list[Output] = []
        owed = False
        for event in events:
            if isinstance(event, ev.Lineup) and (self.match is None or self.match.state.result):
                self.match = self._begin(event)
            match = self.match
            assert match is not None
            if isinstance(event, ev.Ended):
                if owed:
                    outputs.append(match.forecast(t))
                match.apply(event)
                record = match.record(self.source, self._date_of(t))
                if event.winner is None:
                    self._unfinished = (record, 0.0)
                outputs.append(record)
            else:
                match.apply(event)
                if isinstance(event, ev.Lineup):
                    self._on_lineup(match)
            owed = not isinstance(event, ev.Ended)
        if not self.router.in_match:
            self.match = None
        elif owed and self.match:
            outputs.append(self.match.forecast(t))
        return outputs

    def _begin(self, first: ev.Lineup) -> CurrentMatch:
        match = CurrentMatch(first, Briefing(started_at=self._date_of(first.t)), self.sensitivity)
        match.samples = self.router.samples
        if self._unfinished and self._unfinished[0].info.id == first.info.id:
            match.carry_on_from(*self._unfinished)
            self._unfinished = None
        return match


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

    pipeline = Pipeline(source, f"{started_at:.0f}", lambda t: started_at + t, brief)
    pipeline.router.account = account
    outputs, t = [], 0.0
    for message in messages:
        t = message.t
        outputs += pipeline.feed(message)
    return [output for output in outputs + pipeline.cut_off(t) if isinstance(output, MatchRecord)]
