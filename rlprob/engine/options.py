"""What the command line can ask of one run of the engine."""

from dataclasses import dataclass

from rlprob.forecast.series import BestOf
from rlprob.settings import Sensitivity


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """How one run differs from the settings. Each of the first three overrides one."""

    sensitivity: Sensitivity | None = None
    tracker_url: str | None = None
    stream_port: int | None = None
    best_of: BestOf | None = None
    save: bool = True
    # Recordings ignore the look-up and stream settings: their players are not in a lobby now, and
    # the running app may have the stream's port.
    live: bool = True
    # With no pace to keep, a recording waits for the history and the look-ups, so that the same
    # file always gives the same forecasts.
    full_speed: bool = False
    windows: bool = False  # whether anything shows the podium card
    # With no game to slow down, background work may use the lobby and the goal replays too.
    real_game: bool = True
