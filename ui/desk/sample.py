"""Playing the sample match to the sources. A child process makes its frames, once."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from rlprob.engine.engine import Engine
from rlprob.pipeline.snapshot import Snapshot

from ..child_link import ChildLink

_MAKER = "rlprob.simulator.sample_process"
_FRAME_MS = 200


class Sample(QObject):
    """While it is `on`, the sources show frame `at`. It rests on the last, for the panel."""

    changed = Signal()

    def __init__(self, engine: Engine, parent: QObject) -> None:
        super().__init__(parent)
        self.on = self.failed = False
        self.frames: list[Snapshot] = []
        self.at = 0
        self._engine = engine
        self._link: ChildLink | None = None
        self._shown: Snapshot | None = None
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._advance)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def possible(self) -> bool:
        return bool(self._engine.stream_url) and not self._engine.snapshot.being_played

    @property
    def whole(self) -> bool:
        return bool(self.frames and self.frames[-1].recap)

    def start(self) -> None:
        self.on, self.failed, self.at = True, False, 0
        if not (self.whole or self._link):
            self.frames, self._link = [], ChildLink((_MAKER,), self._take, self._lose)
        self._timer.start()
        self.follow()

    def stop(self) -> None:
        if self._link:
            self._link.close()
        self.on, self._link, self._shown = False, None, None
        self._timer.stop()
        self._engine.show_sample(None)
        self.changed.emit()

    def play_or_pause(self) -> None:
        if self.playing:
            self._timer.stop()
        else:
            self._timer.start()
            self.at = 0 if self.whole and self.at == len(self.frames) - 1 else self.at
        self.follow()

    def go_to(self, frame: int) -> None:
        # The curve labels only the goals that it has been shown.
        goals = {len(f.goals): f for f in self.frames[self.at : frame] if f.swing is not None}
        self.at = frame
        self.follow(*goals.values())

    def skip_to_the_end(self) -> None:
        self._timer.start()  # for the review, if it has yet to come
        self.go_to(len(self.frames) - 1)

    def follow(self, *passed: Snapshot) -> None:
        """Show the frame, with the caster's own names and colours, or give way to a real match."""
        if not self.on:
            return
        if not self.possible:
            self.stop()
            return
        real = self._engine.snapshot.casting
        for frame in (*passed, *self.frames[self.at : self.at + 1]):
            casting = replace(frame.casting, teams=real.teams, show_names=real.show_names)
            if (shown := replace(frame, casting=casting)) != self._shown:
                self._shown = shown
                self._engine.show_sample(shown)
        self.changed.emit()

    def _advance(self) -> None:
        if self.at + 1 < len(self.frames):
            self.at += 1
        elif self.whole:
            self._timer.stop()
        self.follow()

    def _take(self, frames: list[Snapshot]) -> None:
        self.frames += frames
        self.follow()

    def _lose(self) -> None:
        self._link = None
        if not self.whole:
            self.failed = True
            self.stop()
