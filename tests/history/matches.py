"""Small hand-built matches for the history and pre-match tests."""

from rlprob.forecast.prematch import forecast_prematch
from rlprob.forecast.types import CurvePoint
from rlprob.match import events as ev
from rlprob.match.lobby import Lobby, PlayerStats, PlaylistStats
from rlprob.pipeline.record import MatchRecord

ME = "Steam|1|0"
ALT = "Epic|alt|0"
EVENING = 1_790_020_800.0  # 20:00 UTC


def make_info(match_id="m", mode="2v2", *, account=ME, names=(), ranked=True, team=0, **more):
    """Seat 0 is the local player, and the first half of the seats their side."""
    size = ev.TEAM_SIZE[mode]
    players = tuple(
        ev.Player(
            seat,
            names[seat] if seat < len(names) else f"Player {seat}",
            f"Epic|p{seat}|0" if seat else account,
            team if seat < size else 1 - team,
        )
        for seat in range(2 * size)
    )
    playlist = ev.RANKED_PLAYLISTS[mode] if ranked else size
    local_seat = None if more.get("spectating") else 0
    return ev.MatchInfo(match_id, mode, playlist, ranked, players, team, local_seat, **more)


def profile(playlist=11, sessions=None, **stats):
    playlists = {playlist: PlaylistStats(**stats)}
    return PlayerStats(status="found", fetched_at=EVENING, playlists=playlists, sessions=sessions)


def make_lobby(mmrs=(), playlist=11, started_at=EVENING, **more):
    stats = {seat: profile(playlist, mmr=mmr) for seat, mmr in enumerate(mmrs) if mmr is not None}
    return Lobby(started_at=started_at, stats=stats, **more)


def make_record(
    match_id="m",
    ending="won",
    *,
    at=EVENING,
    seconds=400,
    source="live",
    chances=(0.5, 0.6),
    own_mmr=None,
    lobby=None,
    **about,
):
    """`ending` is won, lost, left, void, or None for a match in progress."""
    info = make_info(match_id, **about)
    lobby = lobby or Lobby(started_at=at, own_mmr=own_mmr)
    scorer = info.team if ending == "won" else 1 - info.team
    score = (1 - scorer, scorer)
    events = [ev.Lineup(0.0, info), ev.Kickoff(4.0), ev.Goal(30.0, scorer, score)]
    result = None
    if ending:
        decided = ending in ("won", "lost")
        result = ev.Ended(
            float(seconds), score, scorer if decided else None, "played" if decided else ending
        )
        events.append(result)
    return MatchRecord(
        info=info,
        source=source,
        ended_at=lobby.started_at + seconds,
        result=result,
        lobby=lobby,
        prematch=forecast_prematch(info, lobby),
        events=tuple(events),
        samples=(ev.Sample(5.0, 1200, ((0, 33, 1400),)),),
        curve=tuple(
            CurvePoint(10.0 * i, 10 * i, p, p * 0.9, p + (1 - p) * 0.1, p, 0.01, 0.02)
            for i, p in enumerate(chances)
        ),
    )
