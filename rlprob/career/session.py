"""Sessions: one account's matches with no long break. They survive midnight and restarts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

import msgspec

from rlprob.career.played import Played, read_played
from rlprob.errors import saving
from rlprob.files import read_json, write_json
from rlprob.history.store import History
from rlprob.history.summary import MatchFilter, MatchSummary
from rlprob.home import Home
from rlprob.match.events import Mode
from rlprob.pipeline.snapshot import SessionSummary
from rlprob.text import say

IDLE_SECONDS = 3 * 3600
LONGEST_SESSION = 500  # matches; about three days without a break
# How far from a listed match its session is followed.
REACH_SECONDS = 86400

_FILE = "session.json"
_ENDS_KEPT = 1000


class _SessionEnd(msgspec.Struct):
    ended_at: float
    version: int = 1
    earlier: list[float] = []


class Session(msgspec.Struct, frozen=True):
    """Matches that the player played, newest first."""

    matches: tuple[MatchSummary, ...]

    @property
    def started_at(self) -> float:
        return self.matches[-1].started_at

    @property
    def ended_at(self) -> float:
        return self.matches[0].ended_at

    @property
    def wins(self) -> int:
        return sum(match.won is True for match in self.matches)

    @property
    def losses(self) -> int:
        return sum(match.won is False for match in self.matches)

    @property
    def expected_wins(self) -> float:
        return sum(match.prematch for match in self.matches if match.won is not None)


def current_session(
    history: History, home: Home, account: str, now: float
) -> SessionSummary | None:
    """Tonight's record. A match's MMR is in it once `keep_logged_mmr` has found the next queue."""
    chosen = MatchFilter(account=account, own_play=True, until=now + IDLE_SECONDS)
    ends = _ended_by_hand(home, now)
    session = next(_split(history.summaries(chosen, LONGEST_SESSION), ends), None)
    if session is None or now - session.ended_at > IDLE_SECONDS:
        return None
    results = [match.won for match in session.matches if match.won is not None]
    if not results or session.ended_at <= max(ends, default=0):
        return None
    streak = len(list(takewhile(lambda won: won == results[0], results)))
    played = read_played(history, session.matches)
    return SessionSummary(
        started_at=session.started_at,
        wins=session.wins,
        losses=session.losses,
        streak=streak if results[0] else -streak,
        expected_wins=session.expected_wins,
        mmr_change=mmr_by_mode(played),
        match_mmr_changes={p.match.id: p.mmr.points if p.mmr else None for p in played},
        unsure_mmr={p.match.id: p.match.mode for p in played if p.mmr and not p.mmr.sure},
    )


def sessions_of(
    history: History, matches: Iterable[MatchSummary], now: float
) -> dict[str, Session]:
    """The whole session of each match, by id. A watched or imported match is in none."""
    ends, found = _ended_by_hand(history.home, now), dict[str, Session]()
    for match in matches:
        if match.id in found or match.spectating or match.source == "replay":
            continue
        since, until = match.started_at - REACH_SECONDS, match.started_at + REACH_SECONDS
        chosen = MatchFilter(account=match.account, own_play=True, since=since, until=until)
        near = [each for each in history.summaries(chosen) if each.id not in found]
        for session in _split(near, ends):
            if any(each.id == match.id for each in session.matches):
                found |= {each.id: session for each in session.matches}
    return found


def mmr_by_mode(played: Iterable[Played]) -> dict[Mode, float]:
    """The sum of the changes that are known."""
    totals: dict[Mode, float] = {}
    for each in played:
        if each.mmr:
            totals[each.match.mode] = totals.get(each.match.mode, 0.0) + each.mmr.points
    return totals


def end_session(home: Home, now: float) -> None:
    """End the session, so that the next match to finish begins a new one."""
    earlier = _ended_by_hand(home, now)[-_ENDS_KEPT:]
    with saving(say("The end of the session"), home.root):
        write_json(home.root / _FILE, _SessionEnd(now, earlier=earlier))


def _ended_by_hand(home: Home, now: float) -> list[float]:
    ended = read_json(home.root / _FILE, _SessionEnd)
    # If the clock has since been put back, one would hide every match until it caught up.
    return [at for at in (*ended.earlier, ended.ended_at) if at <= now + 60] if ended else []


def _split(matches: Sequence[MatchSummary], ends: Sequence[float]) -> Iterator[Session]:
    """Sessions from matches, both newest first."""
    first = 0
    for place in range(1, len(matches)):
        earlier, later = matches[place], matches[place - 1]
        rested = later.started_at - earlier.ended_at > IDLE_SECONDS
        if rested or any(earlier.ended_at <= at < later.ended_at for at in ends):
            yield Session(tuple(matches[first:place]))
            first = place
    if matches:
        yield Session(tuple(matches[first:]))
