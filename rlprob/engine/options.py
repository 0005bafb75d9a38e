"""What the command line can ask of one run of the engine."""

from dataclasses import dataclass

from rlprob.settings import Sensitivity


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """Each of the first three overrides a setting for this run."""

    sensitivity: Sensitivity | None = None
    tracker_url: str | None = None
    stream_port: int | None = None
    save: bool = True
    # Recordings ignore the look-up and stream settings: their players are not in a lobby now, and
    # the running app may have the stream's port.
    live: bool = True
    windows: bool = False  # whether anything shows the podium card
