"""Tonight's session, read from the history so that it survives midnight and restarts."""

from collections.abc import Mapping
from itertools import takewhile

import msgspec

from rlprob.errors import saving
from rlprob.files import read_json, write_json
from rlprob.history.store import History
from rlprob.history.summary import MatchFilter, MatchSummary
from rlprob.home import Home
from rlprob.match.events import MODES, Mode
from rlprob.pipeline.snapshot import SessionSummary
from rlprob.text import say

IDLE_SECONDS = 3 * 3600
LONGEST_SESSION = 500  # matches; about three days without a break

_FILE = "session.json"


class _SessionEnd(msgspec.Struct):
    ended_at: float
    version: int = 1


def current_session(
    history: History,
    home: Home,
    account: str,
    now: float,
    own_mmr: Mapping[Mode, float | None] | None = None,
) -> SessionSummary | None:
    """Tonight's record. `own_mmr` is each ranked mode's MMR now, where the log has given it."""
    matches = _tonight(history, account, now, _ended_by_hand(home, now))
    counted = [match for match in matches if match.won is not None]
    if not counted:
        return None
    wins = sum(bool(match.won) for match in counted)
    streak = len(list(takewhile(lambda match: match.won == counted[0].won, counted)))
    return SessionSummary(
        started_at=matches[-1].started_at,
        wins=wins,
        losses=len(counted) - wins,
        streak=streak if counted[0].won else -streak,
        expected_wins=sum(match.prematch for match in counted),
        mmr_change=_mmr_change(matches, own_mmr or {}),
    )


def end_session(home: Home, now: float) -> None:
    """End the session, so that the next match to finish begins a new one."""
    with saving(say("The end of the session"), home.root):
        write_json(home.root / _FILE, _SessionEnd(now))


def _ended_by_hand(home: Home, now: float) -> float:
    ended = read_json(home.root / _FILE, _SessionEnd)
    # If the clock has since been put back, it would hide every match until it caught up.
    return ended.ended_at if ended and ended.ended_at <= now + 60 else 0.0


def _tonight(history: History, account: str, now: float, ended: float) -> list[MatchSummary]:
    """The session's matches, newest first."""
    chosen = MatchFilter(account=account, own_play=True, until=now + IDLE_SECONDS)
    matches: list[MatchSummary] = []
    next_start = now
    for match in history.summaries(chosen, LONGEST_SESSION):
        if next_start - match.ended_at > IDLE_SECONDS or match.ended_at <= ended:
            break
        matches.append(match)
        next_start = match.started_at
    return matches


def _mmr_change(matches: list[MatchSummary], now: Mapping[Mode, float | None]) -> dict[Mode, float]:
    changes = {}
    for mode in MODES:
        readings = [m.own_mmr for m in matches if m.mode == mode and m.own_mmr is not None]
        # The log gives MMR at each queue, so until the next it repeats the last match's.
        if readings and (latest := now.get(mode)) is not None and latest != readings[0]:
            readings.insert(0, latest)
        if len(readings) > 1:
            changes[mode] = readings[0] - readings[-1]
    return changes
