"""What gives another mode away in the play itself, where playlist and arena do not."""

import math

from rlprob.game import messages as wire
from rlprob.match.play_reader import is_unplayed, score_of
from rlprob.match.playlists import mode_of_pickup, mode_of_statfeed

# Where a Heatseeker kickoff is played, mirrored to either side: nine of nine in one real replay.
_HEATSEEKER_SPOT, _REACH = (1000.0, 2270.0), 250.0
# A larger change of the clock is an admin's edit, or the real clock after a provisional one.
_LONGEST_TICK = 5


class ModeClues:
    """Watches one match's messages. `earlier` is what the play showed before a rejoin."""

    def __init__(self, earlier: str | None = None) -> None:
        self._shown = earlier
        self._seen_start = False
        self._clocks: dict[str, int] = {}  # by event, as states can trail the ticks
        self._counts_up = self._timed = False
        self._untouched = self._awaiting_kickoff = False

    @property
    def mode(self) -> str | None:
        """A key of `playlists.NO_NUMBER`, or `None` while the play looks standard."""
        return self._shown or ("unlimited_time" if self._counts_up and not self._timed else None)

    def read(self, message: wire.Message) -> bool:
        """Take in a message; true if `mode` changed."""
        before = self.mode
        match data := message.data:
            case wire.UpdateState():
                self._read_state(data)
            case wire.ClockUpdated():
                self._awaiting_kickoff = False
                self._read_clock(message.event, data.time_seconds, data.overtime)
            case wire.Statfeed():
                self._shown = self._shown or mode_of_statfeed(data.event_name)
            case wire.BallHit():
                spot = (abs(data.ball.location.x), abs(data.ball.location.y))
                if self._awaiting_kickoff and math.dist(spot, _HEATSEEKER_SPOT) < _REACH:
                    self._shown = self._shown or "heatseeker"
                self._awaiting_kickoff = False
            case _ if message.event == "RoundStarted":
                self._awaiting_kickoff = self._untouched  # it is also sent again after a drop
        return self.mode != before

    def _read_state(self, state: wire.UpdateState) -> None:
        game = state.game
        if not self._seen_start and is_unplayed(game):
            # Whatever came before was the last match's teardown under this one's id.
            self._seen_start, self._shown, self._counts_up = True, None, False
        for row in state.players:
            if row.pickup_class:
                self._shown = self._shown or mode_of_pickup(row.pickup_class)
        self._untouched = game.ball.team_num == wire.NO_TEAM
        at_zero = game.time_seconds == 0 and score_of(game) == (0, 0)
        if at_zero and self._untouched and not self._clocks:
            self._counts_up = True  # no timed match begins at 0:00
        if game.time_seconds != wire.MISSING:
            self._read_clock("UpdateState", game.time_seconds, game.overtime)

    def _read_clock(self, event: str, seconds: int, overtime: bool) -> None:
        step = seconds - self._clocks.get(event, seconds)
        self._clocks[event] = seconds
        self._counts_up |= 0 < step <= _LONGEST_TICK
        # A 0 comes before every ending.
        self._timed |= overtime or (-_LONGEST_TICK <= step < 0 and seconds > 0)
