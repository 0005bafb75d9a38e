"""Runs the pipeline on the engine's thread, and passes what comes out to those who want it."""

from msgspec.structs import replace

from rlprob.career.lobby_rows import lobby_rows
from rlprob.engine.after_match import Keeper
from rlprob.engine.history_thread import Archive
from rlprob.engine.mailbox import Mailbox
from rlprob.engine.options import RunOptions
from rlprob.engine.prematch_inputs import Scout
from rlprob.engine.publisher import Display
from rlprob.game.messages import Message
from rlprob.history.lines import result_line
from rlprob.home import Home
from rlprob.match.playlists import NO_NUMBER
from rlprob.pipeline import snapshot
from rlprob.pipeline.current_match import CurrentMatch
from rlprob.pipeline.pipeline import Output, Pipeline
from rlprob.pipeline.record import MatchRecord
from rlprob.players.lookups import TRACKER_URL
from rlprob.settings import Sensitivity, Settings
from rlprob.stream import lines

# The countdown counts too, so that training has stopped by the time the cars are released.
_NO_TRAINING = ("live", "countdown")


class Conductor:
    """A feed sets `pipeline` and `connected`, and then sends it messages."""

    def __init__(self, home: Home, options: RunOptions, mailbox: Mailbox, display: Display) -> None:
        self.options, self.mailbox, self.display = options, mailbox, display
        self.pipeline: Pipeline | None = None
        self.connected = False
        self.sensitivity: Sensitivity = "normal"
        self.t = 0.0
        self.archive = Archive(home, mailbox, lambda text: display.notice("history", text))
        self.scout = Scout(home, mailbox, display, self.archive, self._forecast_again)
        self.keeper = Keeper(home, mailbox, display, self.archive)
        self._shown: object = None
        self._lobby_of: object = None
        self._lobby: tuple[snapshot.LobbyRow, ...] = ()

    def apply_settings(self, settings: Settings) -> None:
        options = self.options
        if not options.live:
            settings = replace(settings, lookups=False, stream=False)
        self.display.serve_stream(
            options.stream_port or (settings.stream_port if settings.stream else None)
        )
        self.scout.use_tracker(options.tracker_url or (TRACKER_URL if settings.lookups else None))
        sensitivity = options.sensitivity or settings.sensitivity
        if sensitivity != self.sensitivity:
            self.sensitivity = sensitivity
            if self.pipeline:
                self.pipeline.sensitivity = sensitivity
                if match := self.pipeline.match:
                    match.set_sensitivity(sensitivity)
                    self._forecast_again(match)

    def feed(self, message: Message) -> None:
        if self.pipeline:
            self.t = message.t
            self._pass_on(self.pipeline, self.pipeline.feed(message))

    def cut_off(self) -> None:
        if self.pipeline:
            self._pass_on(self.pipeline, self.pipeline.cut_off(self.t))

    def show(self) -> None:
        """Publish a snapshot of where things stand."""
        pipeline = self.pipeline
        match = pipeline.match if pipeline and self.connected else None
        reason = pipeline.router.no_number if pipeline and self.connected else None
        self._shown = (match, reason)
        self.keeper.set_ball_live(match is not None and match.state.phase in _NO_TRAINING)
        if match is None:
            idle = snapshot.CONNECTED if self.connected else snapshot.WAITING
            status = snapshot.Status("no_number", NO_NUMBER[reason]) if reason else idle
            now = self.display.snapshot
            kept = {name: getattr(now, name) for name in ("session", "notices", "matches_stored")}
            self.display.publish(snapshot.Snapshot(status=status, **kept))
            return
        state = match.state
        self.display.show(
            status=snapshot.FOLLOWING,
            phase=state.phase,
            info=state.info,
            prematch=match.prematch,
            forecast=match.latest,
            result=state.result,
            curve=tuple(match.curve),
            goals=tuple(match.goals),
            swing=match.swing,
            lobby=self._lobby_rows(match),
            card=self.display.snapshot.card if state.result else None,
        )

    def close(self) -> None:
        self.scout.use_tracker(None)
        self.keeper.close()
        self.archive.close()
        self.display.serve_stream(None)

    def _lobby_rows(self, match: CurrentMatch) -> tuple[snapshot.LobbyRow, ...]:
        if self._lobby_of is not match.briefing:
            self._lobby_of = match.briefing
            self._lobby = lobby_rows(match.info, match.lobby, self.scout.met)
        return self._lobby

    def _forecast_again(self, match: CurrentMatch) -> None:
        if self.pipeline and match is self.pipeline.match and not match.state.result:
            self._pass_on(self.pipeline, [match.forecast(self.t)])

    def _pass_on(self, pipeline: Pipeline, outputs: list[Output]) -> None:
        match = pipeline.match
        ended = [output for output in outputs if isinstance(output, MatchRecord)]
        if outputs and not ended:
            self.show()  # first, as the overlay is what must not wait
        for output in outputs:
            if isinstance(output, MatchRecord):
                self._conclude(output)
            else:
                phase = match.state.phase if match and not match.state.result else "goal"
                self.display.tell(lines.forecast_line(output, phase))
        if ended or self._shown != (match, pipeline.router.no_number):
            self.show()

    def _conclude(self, record: MatchRecord) -> None:
        result = record.result
        assert result is not None
        if record.info.id in self.scout.recorded_lobbies:
            length = max(result.t - record.events[0].t, 0.0)
            record = replace(record, ended_at=record.lobby.started_at + length)
        if self.options.save:
            self.keeper.keep(record)
        self.display.tell(result_line(record.info, result))
        if self.options.save:
            self.keeper.store(wait=None if self.scout.patience is None else 0)
        if self.options.windows:
            self.keeper.review(record)
