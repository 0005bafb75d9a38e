"""What the pages need that one snapshot does not hold: the last game, and how this one has gone."""

import math

from msgspec.structs import replace

from rlprob.forecast.pressure import LivePressure
from rlprob.match.events import Ended
from rlprob.pipeline.snapshot import SeriesScore, Snapshot

Swings = dict[tuple[int, int], float]  # by the goal, as `Snapshot.goals` has it


class Stage:
    """Follows every snapshot, cheaply, so that a page can be complete whenever it opens."""

    def __init__(self) -> None:
        self.now = Snapshot()
        self.pressure = LivePressure()
        self.finished: Snapshot | None = None  # the last game, until the next kicks off
        self.fresh_result: Ended | None = None  # whoever has the clock clears it
        self.casting = False  # whether the operator is showing other people's games
        self._swings: Swings = {}
        self._finished_swings: Swings = {}

    @property
    def playing(self) -> Snapshot | None:
        now = self.now
        return now if now.forecast and now.phase and not now.result else None

    @property
    def latest(self) -> Snapshot | None:
        """The game to look back on."""
        return self.finished or self.playing

    @property
    def latest_swings(self) -> Swings:
        return self._finished_swings if self.finished else self._swings

    def follow(self, now: Snapshot) -> None:
        if now.forecast and not math.isfinite(now.forecast.win + now.forecast.calm_win):
            now = replace(now, forecast=self.now.forecast)
        old, self.now = self.now, now
        self.pressure.follow(now.phase, now.forecast)
        if (casting := _sign_of_casting(old, now)) is not None:
            self.casting = casting
        if not now.goals:
            self._swings = {}
        elif now.swing is not None:
            self._swings[now.goals[-1]] = now.swing

        if now.result and now.forecast:
            if not (self.finished and self.finished.result is now.result):
                self.fresh_result = now.result
            self.finished, self._finished_swings = now, self._swings
        elif now.phase not in (None, "prematch") or now.in_another_mode:
            self.finished = self.fresh_result = None
        elif self.finished:
            self.finished = _brought_up_to(self.finished, now)


def under_way(series: SeriesScore | None) -> bool:
    return series is not None and series.winner is None and any(series.games)


def _sign_of_casting(old: Snapshot, now: Snapshot) -> bool | None:
    """True for a match that is watched or set up at the desk, and false for one that is played."""
    if (now.info and now.info.spectating) or (now.forecast and "spectating" in now.forecast.labels):
        return True
    if now.phase:
        # Until both teams are in the lobby, a spectator is sent just what a player is.
        return False if now.forecast and now.phase != "prematch" else None
    if _set_up(now) - _set_up(old):
        return True
    if now.last_result and now.last_result is not old.last_result:
        return now.last_result[0].spectating
    return None


def _set_up(now: Snapshot) -> set[int | str | None]:
    return {now.casting.best_of, *(team.name for team in now.casting.teams)} - {None}


def _brought_up_to(finished: Snapshot, now: Snapshot) -> Snapshot:
    """A finished game with its review, and with what the caster has corrected since."""
    if now.last_result is finished.last_result:
        finished = replace(finished, recap=now.recap)
    was, series = finished.series, now.series
    # The next game may have the sides changed, and what is typed after a series is for the next.
    moved_on = now.phase or now.casting.swapped != finished.casting.swapped
    if moved_on or (was and was.winner is not None and not under_way(series)):
        show, hide = now.casting.show_names, now.casting.hide_names
        casting = replace(finished.casting, show_names=show, hide_names=hide)
        return replace(finished, casting=casting)
    return replace(finished, casting=now.casting, series=series)
