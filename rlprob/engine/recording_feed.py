"""Running recordings in place of the game."""

import time
from collections.abc import Sequence
from pathlib import Path

from rlprob.engine.runner import Conductor
from rlprob.game.messages import Message
from rlprob.pipeline.pipeline import Pipeline
from rlprob.pipeline.snapshot import Status
from rlprob.recordings.recording import Recording
from rlprob.stream.lines import status_line
from rlprob.text import Text

# Look-ups have deadlines of their own; this only bounds them all.
_LOOKUP_SECONDS = 60.0
_LONGEST_SILENCE_SECONDS = 30.0
_NO_MATCH = Status("no_number", Text("No forecast: the recording shows no match being played"))


class Playback:
    """At full speed unless given one. A missing file is refused before any is played."""

    def __init__(self, paths: Sequence[Path], speed: float | None = None) -> None:
        self._recordings = [Recording(path) for path in paths]
        self._speed = speed

    @property
    def skipped(self) -> int:
        return sum(recording.skipped for recording in self._recordings)

    def recent_lines(self) -> list[bytes]:
        return []

    def run(self, conductor: Conductor) -> None:
        conductor.connected = True
        conductor.keeper.learns_at_once = False
        if self._speed is None:
            conductor.scout.patience = None  # so that the same file gives the same forecasts
        try:
            for recording in self._recordings:
                self._play(recording, conductor)
        finally:
            if conductor.options.save and not conductor.mailbox.closed:
                conductor.keeper.store(wait=None)
                conductor.keeper.finish_learning()
                conductor.mailbox.run_for(0)

    def _play(self, recording: Recording, conductor: Conductor) -> None:
        mailbox, scout = conductor.mailbox, conductor.scout
        scout.recorded_lobbies.clear()
        conductor.pipeline = Pipeline(
            "recording",
            recording.fingerprint,
            lambda _: time.time(),
            scout.brief,
            conductor.sensitivity,
        )
        due, previous, recognised = time.monotonic(), None, False
        for item in recording:
            if not isinstance(item, Message):
                scout.recorded_lobbies[item.match] = item.lobby
                continue
            if self._speed and previous is not None:
                due += min(max(item.t - previous, 0), _LONGEST_SILENCE_SECONDS) / self._speed
            previous = item.t
            mailbox.run_for(due - time.monotonic())
            if mailbox.closed:
                return
            conductor.feed(item)
            recognised |= conductor.display.snapshot.status.code in ("match", "no_number")
            if self._speed is None:
                self._wait_for_lookups(conductor)
        conductor.cut_off()
        if not recognised:
            conductor.display.tell(status_line(_NO_MATCH))

    @staticmethod
    def _wait_for_lookups(conductor: Conductor) -> None:
        """At full speed a whole match would be over before the first reply."""
        give_up = time.monotonic() + _LOOKUP_SECONDS
        while not conductor.scout.lookups_done(0.05) and not conductor.mailbox.closed:
            conductor.mailbox.run_for(0)
            if time.monotonic() > give_up:
                conductor.scout.use_tracker(None)
        conductor.mailbox.run_for(0)
