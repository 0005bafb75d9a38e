"""Passing on the pipeline's snapshots to the publisher, and its records to the after-match job."""

from msgspec.structs import replace

from rlprob.career.lobby_rows import lobby_rows
from rlprob.engine.after_match import AfterMatch
from rlprob.engine.lobby_lookups import LobbyLookups
from rlprob.engine.publisher import Publisher
from rlprob.pipeline.current_match import Briefing
from rlprob.pipeline.pipeline import Output, Pipeline
from rlprob.pipeline.record import MatchRecord
from rlprob.pipeline.snapshot import LobbyRow, Snapshot

# The countdown counts too, so that work has stopped by the time the cars are released.
_BALL_LIVE = ("live", "countdown")
# Training would take a whole core beside the look-ups' browser, and through every goal replay.
_WAITING_TO_PLAY = ("prematch", "goal", "replay")


class Dispatcher:
    """Serves one pipeline. While it is not `connected`, results are told but no match is shown."""

    def __init__(
        self,
        pipeline: Pipeline,
        publisher: Publisher,
        after_match: AfterMatch,
        lookups: LobbyLookups,
        connected: bool,
    ) -> None:
        self.pipeline, self.connected = pipeline, connected
        self.saw_a_match = False
        self._other_mode_id = ""
        self._publisher, self._after_match, self._lookups = publisher, after_match, lookups
        self._lobby: tuple[Briefing | None, tuple[LobbyRow, ...]] = (None, ())

    def dispatch(self, outputs: list[Output]) -> None:
        finished = []
        for output in outputs:
            if isinstance(output, MatchRecord):
                self._after_match.keep(output)
                finished.append(output)
            else:
                self._show(output)
        if self.pipeline.other_mode_id != self._other_mode_id:
            self._other_mode_id = self.pipeline.other_mode_id
            if self._other_mode_id:
                self._after_match.forget(self._other_mode_id)
        for record in finished:  # last, as the overlay is what must not wait
            self._after_match.run(record)
            self._lookups.complete(record)

    def set_connected(self, connected: bool) -> None:
        self.connected = connected
        self.show()

    def show(self) -> None:
        self._show(self.pipeline.snapshot())

    def _show(self, snapshot: Snapshot) -> None:
        self.saw_a_match |= self.pipeline.busy or snapshot.last_result is not None
        match = self.pipeline.match
        playing = not match.state.result if match else snapshot.in_another_mode
        self._lookups.follow_play(playing, ball_live=playing and snapshot.phase == "live")
        if not self.connected:
            snapshot = Snapshot(
                last_result=snapshot.last_result,
                teams=snapshot.teams,
                series=snapshot.series,
                casting=snapshot.casting,
            )
        elif match:
            if self._lobby[0] is not match.briefing:
                rows = lobby_rows(match.info, match.lobby, match.briefing.met, match.briefing.notes)
                self._lobby = (match.briefing, rows)
            snapshot = replace(snapshot, lobby=self._lobby[1], looking_up=self._lookups.under_way)
        # Free play and other modes have no phase, and their ball is live too.
        live = snapshot.phase in _BALL_LIVE or snapshot.unforecast
        self._after_match.set_ball_live(live, hold_training=snapshot.phase in _WAITING_TO_PLAY)
        self._publisher.show_match(snapshot)
