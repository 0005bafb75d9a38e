"""The overlay's memory: what the player asked for, and what has already been said."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QScreen

from rlprob.forecast.pressure import LivePressure
from rlprob.pipeline.snapshot import Snapshot
from rlprob.scene.compose import Attention, compose
from rlprob.scene.podium import StayingPodium
from rlprob.scene.types import Hints, Scene, TextCard, Why
from rlprob.settings import Settings
from rlprob.text import Text

from ..i18n import tr
from .sample import SAMPLE
from .window import OverlayWindow

ANNOUNCE_MS = 7000
PREVIEW_MS = 3000
_LOOK = ("layout", "scale", "fit_monitor", "opacity", "colour_blind", "monitor", "position")


class Overlay(QObject):
    """Gives the window its scenes.

    `switched` tells of `hidden`, `unlocked`, `why_open` and `podium_up`.
    """

    switched = Signal()

    def __init__(
        self, settings: Settings, forbidden: Callable[[QScreen], bool] = lambda _: False
    ) -> None:
        super().__init__()
        self.window = OverlayWindow(settings, forbidden)
        self.window.lock_requested.connect(lambda: self.set_unlocked(False))
        self.hidden = False
        self.unlocked = False
        self._settings = settings
        self._snapshot = Snapshot()
        self._why: bool | None = None
        self._why_held = False
        self._pressure = LivePressure()
        self._podium = StayingPodium()
        self._keys = ("", "")
        self._ranks_shown: set[str] = set()  # by player id, in this match
        self._lobby_news = False
        self._told: list[Text] = []
        self._switches = (False, False, False, False)
        self._announcement = QTimer(self, singleShot=True, interval=ANNOUNCE_MS)
        self._announcement.timeout.connect(self._refresh)
        self._preview = QTimer(self, singleShot=True, interval=PREVIEW_MS)
        self._preview.timeout.connect(self._refresh)

    @property
    def why_open(self) -> bool:
        return any(isinstance(card, Why) for card in self.window.scene.cards)

    @property
    def podium_up(self) -> bool:
        """Whether a result that can be dismissed is on the screen."""
        return self.window.isVisible() and any(
            isinstance(c, Hints) for c in self.window.scene.cards
        )

    def name_keys(self, review: str, dismiss: str) -> None:
        """Give the hotkeys that work, for the podium to name."""
        self._keys = (review, dismiss)
        self._refresh()

    def dismiss_podium(self) -> None:
        self._podium.dismiss()
        self._announcement.stop()
        self._refresh()

    def show_snapshot(self, snapshot: Snapshot) -> None:
        old, self._snapshot = self._snapshot, snapshot
        self._podium.follow(snapshot)
        if snapshot.phase != old.phase:
            if snapshot.phase in (None, "prematch"):
                self._ranks_shown = set()
            self._lobby_news = snapshot.phase == "replay" and bool(
                self._ranked() - self._ranks_shown
            )
            closed_by_hand = self._why is False and snapshot.phase != "goal"
            if closed_by_hand or snapshot.phase in (None, "prematch", "live", "ended"):
                self._why = None
            if snapshot.phase == "live":
                self._announcement.stop()
        self._pressure.follow(snapshot.phase, snapshot.forecast)
        if self._has_news(old):
            self._announcement.start()
        self._refresh()
        if snapshot.phase != old.phase:
            # A game that has just taken the screen may have come in front.
            self.window.come_to_front()

    def _has_news(self, old: Snapshot) -> bool:
        """Whether there is something to announce. A notice waits until it can be read."""
        new = self._snapshot
        self._told = [notice for notice in self._told if notice in new.notices]
        if new.phase == "live" or self.window.withheld:
            return False
        untold = [notice for notice in new.notices if notice not in self._told]
        self._told += untold
        no_number = new.status.code == "no_number"
        if no_number and self._settings.show != "always":
            return False
        return bool(untold) or (no_number and new.status != old.status)

    def apply_settings(self, settings: Settings) -> None:
        """Take new settings. Outside a match, a new look shows on a sample for a few seconds."""
        old, self._settings = self._settings, settings
        if any(getattr(old, name) != getattr(settings, name) for name in _LOOK):
            self._preview.start()
        self.window.apply_settings(settings)
        self._refresh()

    def rehearse(self) -> None:
        self.window.rehearse(self._sample())

    def announce(self) -> None:
        """Show the status line for a few seconds."""
        self._announcement.start()
        self._refresh()

    def set_hidden(self, hidden: bool) -> None:
        self.hidden, self._why = hidden, None
        if hidden:
            self.set_unlocked(False)
        else:
            self.announce()

    def set_unlocked(self, unlocked: bool) -> None:
        self.unlocked = unlocked
        self.hidden = self.hidden and not unlocked
        self._preview.stop()
        self.window.set_unlocked(unlocked)
        self._refresh()

    def toggle_why(self) -> None:
        if self._snapshot.forecast is None or self._snapshot.phase is None:
            self.set_hidden(False)
            return
        self._why = not self.why_open
        self._refresh()

    def hold_why(self, held: bool) -> None:
        self._why_held = held
        self._refresh()

    def _ranked(self) -> set[str]:
        return {row.player.id for row in self._snapshot.lobby if row.rank}

    def _scene(self) -> Scene:
        snapshot, why = self._snapshot, self._why_held or self._why
        if self.hidden and not why:
            return Scene()
        if not (why and snapshot.phase):
            snapshot = self._podium.shown_for(snapshot, self._settings)
        queuing = snapshot.phase is not None and self._snapshot.phase is None
        attention = Attention(
            why=None if queuing else why,
            announcing=self._announcement.isActive(),
            pressure=self._pressure.cue.level,
            happening=self._pressure.cue.words,
            behind_pressure=self._pressure.cue.agreed,
            lobby_news=self._lobby_news,
            queuing=queuing,
            review_keys=self._keys[0],
            dismiss_keys=self._keys[1],
        )
        scene = compose(snapshot, self._settings, attention)
        previewing = self._preview.isActive() and snapshot.phase is None
        if scene.headline is None and (self.unlocked or previewing):
            scene = self._sample()
        if not self.unlocked:
            return scene
        hint = TextCard(tr("Drag to move, double-click to lock"))
        return Scene(scene.headline, (*scene.cards, hint))

    def _sample(self) -> Scene:
        return compose(SAMPLE, replace(self._settings, show="always"), Attention())

    def _refresh(self) -> None:
        self.window.set_scene(self._scene())
        if self.why_open:
            self._ranks_shown |= self._ranked()
        switches = (self.hidden, self.unlocked, self.why_open, self.podium_up)
        if switches != self._switches:
            self._switches = switches
            self.switched.emit()
