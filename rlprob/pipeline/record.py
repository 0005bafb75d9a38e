"""One match as stored. Fields may be added with defaults, but never changed."""

from typing import Literal

from msgspec import Struct

from rlprob.forecast.types import CurvePoint, Prematch
from rlprob.match.events import Ended, Event, MatchInfo, Sample
from rlprob.match.lobby import Lobby

Source = Literal["live", "recording", "replay"]


class MatchRecord(Struct, frozen=True, kw_only=True):
    """`events` begin with a `Lineup`. `result` is `None` only while the match is being played.

    `info`, `prematch` and `curve` are as at the end, all from the side of `info.team`.
    """

    info: MatchInfo
    source: Source
    ended_at: float
    result: Ended | None
    lobby: Lobby
    prematch: Prematch
    events: tuple[Event, ...]
    samples: tuple[Sample, ...] = ()
    curve: tuple[CurvePoint, ...] = ()
