"""Following the running game."""

import math
import time
import uuid
from functools import partial

from rlprob.engine.intake import Intake
from rlprob.engine.runner import Conductor
from rlprob.game.connection import GameConnection, Ports
from rlprob.game.messages import Message
from rlprob.match.events import RANKED_PLAYLISTS
from rlprob.pipeline.pipeline import Pipeline
from rlprob.recordings.recording import LOBBY_EVENT, LobbyLine, recording_line
from rlprob.setup.install import game_ports
from rlprob.setup.log import GameLog

# A drop is over within a second, so the overlay sits one out. A match waits longer for its game.
HIDE_AFTER_SECONDS = 4.0
GIVE_UP_AFTER_SECONDS = 60.0
_CHECKPOINT_SECONDS = 15.0
_CHORES_SECONDS = 60.0
_BACKED_UP = 200


class LiveFeed:
    """With no `ports`, those of the game's ini are used."""

    def __init__(self, ports: Ports | None = None, log: GameLog | None = None) -> None:
        self._fixed_ports = ports
        self._ports = ports or Ports(*game_ports())
        self._log = log or GameLog()
        self._intake = Intake()
        self._connection: GameConnection | None = None
        self._began = time.monotonic()
        self._dropped_at = math.inf
        self._heard_at = 0.0
        self._chores_at = 0.0
        self._checkpoint: tuple[float, object] = (0.0, None)
        self._lobbies: dict[str, bytes] = {}

    @property
    def skipped(self) -> int:
        too_large = self._connection.frames_too_large if self._connection else 0
        return self._intake.framer.skipped + too_large

    def recent_lines(self) -> list[bytes]:
        return [*self._lobbies.copy().values(), *self._intake.recent_lines()]

    def run(self, conductor: Conductor) -> None:
        mailbox = conductor.mailbox
        conductor.scout.log = self._log
        pipeline = conductor.pipeline = Pipeline(
            "live",
            uuid.uuid4().hex[:16].upper(),
            lambda _: time.time(),
            conductor.scout.brief,
            conductor.sensitivity,
        )

        def on_received(chunk: bytes) -> None:
            backed_up = mailbox.backlog > _BACKED_UP
            if messages := self._intake.read(chunk, self._now(), backed_up=backed_up):
                mailbox.post(lambda: self._take(conductor, pipeline, messages))

        def on_connected(connected: bool) -> None:
            self._intake.framer.finish()
            mailbox.post(lambda: self._note_connection(conductor, pipeline, connected))

        conductor.show()
        mailbox.attempt(lambda: self._resume(conductor, pipeline))
        mailbox.attempt(lambda: self._do_chores(conductor, pipeline))
        conductor.keeper.learn()  # whatever the last run was closed too soon for
        self._connection = GameConnection(lambda: self._ports, on_received, on_connected)
        self._connection.start()
        try:
            while not mailbox.closed:
                mailbox.run_next(1.0 if pipeline.match or self._dropped_at < math.inf else 10.0)
                if not mailbox.backlog:
                    mailbox.attempt(lambda: self._watch_the_clock(conductor, pipeline))
        finally:
            self._connection.stop()
            self._save_progress(conductor, pipeline)

    def _now(self) -> float:
        return round(time.monotonic() - self._began, 4)

    def _resume(self, conductor: Conductor, pipeline: Pipeline) -> None:
        if record := conductor.keeper.journal.resumable(time.time()):
            pipeline.resume(record, self._now())

    def _take(self, conductor: Conductor, pipeline: Pipeline, messages: list[Message]) -> None:
        self._heard_at = self._now()
        for message in messages:
            if conductor.mailbox.closed:
                return
            if message.event == "MatchCreated":
                self._read_log(conductor, pipeline)
            elif message.event == "RoundStarted" and pipeline.match:
                conductor.scout.read_log(pipeline.match)
            conductor.mailbox.attempt(partial(conductor.feed, message))

    def _note_connection(self, conductor: Conductor, pipeline: Pipeline, connected: bool) -> None:
        self._dropped_at = math.inf if connected else min(self._dropped_at, self._now())
        if connected and not conductor.connected:
            conductor.connected = True
            self._read_log(conductor, pipeline)
            conductor.show()

    def _watch_the_clock(self, conductor: Conductor, pipeline: Pipeline) -> None:
        now, match = self._now(), pipeline.match
        if now - self._dropped_at > HIDE_AFTER_SECONDS:
            self._dropped_at, conductor.connected = math.inf, False
            conductor.show()
        if self._fixed_ports is None and not conductor.connected:
            self._ports = Ports(*game_ports())  # set-up can change them while we wait
        waiting_out_a_pause = conductor.connected and match and match.state.phase == "paused"
        following = match or pipeline.router.no_number
        if following and not waiting_out_a_pause and now - self._heard_at > GIVE_UP_AFTER_SECONDS:
            conductor.cut_off()
        elif match and not match.state.result and conductor.connected:
            saved_at, saved_as = self._checkpoint
            if now - saved_at > _CHECKPOINT_SECONDS or saved_as != (match, match.state.score):
                self._checkpoint = (now, (match, match.state.score))
                self._save_progress(conductor, pipeline)
        elif now - self._chores_at > _CHORES_SECONDS:
            self._do_chores(conductor, pipeline)

    def _save_progress(self, conductor: Conductor, pipeline: Pipeline) -> None:
        record = pipeline.checkpoint(conductor.t)
        if record is None:
            return
        line = recording_line(0, LOBBY_EVENT, LobbyLine(record.info.id, record.lobby))
        self._lobbies = dict([*self._lobbies.items()][-2:]) | {record.info.id: line}
        # A match with no id cannot be known again, and may be about to get one.
        if conductor.options.save and pipeline.router.match_has_id:
            conductor.keeper.checkpoint(record)

    def _do_chores(self, conductor: Conductor, pipeline: Pipeline) -> None:
        self._chores_at = self._now()
        self._read_log(conductor, pipeline)
        if conductor.keeper.unsaved:
            conductor.keeper.store()
        else:
            conductor.keeper.refresh_session()

    def _read_log(self, conductor: Conductor, pipeline: Pipeline) -> None:
        facts, keeper = self._log.read(), conductor.keeper
        pipeline.router.account = facts.account
        own_mmr = {mode: facts.own_mmr(playlist) for mode, playlist in RANKED_PLAYLISTS.items()}
        switched = facts.account not in ("", keeper.account)
        keeper.account, keeper.own_mmr = facts.account or keeper.account, own_mmr
        if switched:
            keeper.refresh_session()
