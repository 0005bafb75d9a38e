"""A parsed replay as a match's record: played through the pipeline, with its MMRs and its truth."""

import time

from msgspec.structs import replace

from rlprob.forecast.factors_player import CASUAL_LIST
from rlprob.history.packing import pack, pack_record
from rlprob.match import events as ev
from rlprob.match.lobby import Lobby, PlayerStats, PlaylistStats
from rlprob.match.playlists import NO_NUMBER, Rules, rules_for
from rlprob.pipeline.pipeline import records_from
from rlprob.pipeline.record import MatchRecord
from rlprob.pipeline.truth import Trail, Truth
from rlprob.recordings.replay_messages import replay_messages, seats_in
from rlprob.recordings.replay_types import Replay
from rlprob.text import Text, say

_LARGEST_MATCH = 97_000  # bytes, which leaves its row and the packing's slack within 100 KB
_COARSER = (1.25, 1.5, 2.0, 3.0)  # any more, and playback would mislead

NO_MATCH = say("It shows no standard 1v1, 2v2 or 3v3 match.")


def other_mode_of(replay: Replay) -> Text | None:
    """Why the replay is refused, if it is not of a standard match."""
    rules = rules_for(replay.playlist, replay.arena, replay.other_mode)
    return say("{why}.", why=NO_NUMBER[rules]) if isinstance(rules, str) else None


def played_match(replay: Replay, started_at: float, account: str) -> MatchRecord | None:
    """The match that the replay's messages make, or `None` if it shows no play."""
    lobby = Lobby(started_at=started_at, utc_offset=time.localtime(started_at).tm_gmtoff)
    records = records_from(
        replay_messages(replay, account),
        started_at=started_at,
        source="replay",
        lobby=lobby,
        account=account,
    )
    played = (r for r in records if any(isinstance(event, ev.Touch) for event in r.events))
    return next(played, None)


def record_of(replay: Replay, started_at: float, account: str) -> MatchRecord | None:
    """The replay's match as it is stored, with its MMRs and its true ball and cars."""
    record = played_match(replay, started_at, account)
    if record is None:
        return None
    record = replace(record, lobby=replace(record.lobby, stats=ratings_in(replay, record)))
    if replay.truth is None:
        return record
    cars: list[tuple[Trail, ...]] = [() for _ in record.info.players]
    for seat, trails in zip(seats_in(replay, record.info), replay.truth.cars, strict=True):
        if seat is not None:
            cars[seat] += trails
    return replace(record, truth=_fitted(Truth(replay.truth.ball, tuple(cars)), record))


def ratings_in(replay: Replay, record: MatchRecord) -> dict[int, PlayerStats]:
    """The MMRs that the file holds, by seat, as if each had been looked up at kickoff."""
    rules = rules_for(replay.playlist, replay.arena)
    lists = {"ranked": ev.RANKED_PLAYLISTS[record.info.mode], "casual": CASUAL_LIST}
    if not isinstance(rules, Rules) or rules.kind not in lists:
        return {}  # there is no knowing which of a player's MMRs it would be
    return {
        seat: PlayerStats(
            status="found",
            fetched_at=record.lobby.started_at,
            playlists={lists[rules.kind]: PlaylistStats(mmr=player.mmr)},
        )
        for seat, player in zip(seats_in(replay, record.info), replay.players, strict=True)
        if seat is not None and player.mmr is not None
    }


def _fitted(truth: Truth, record: MatchRecord) -> Truth:
    """The truth, as fine as the rest of the match leaves room for."""
    room = _LARGEST_MATCH - len(pack_record(record))
    fitted = truth
    for factor in _COARSER:
        if len(pack(fitted)) <= room:
            break
        fitted = truth.coarser(factor)
    return fitted
