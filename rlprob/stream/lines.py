"""The JSON lines of `watch`, `play` and the stream's feed."""

from typing import Any

from rlprob.forecast.types import Forecast
from rlprob.match.state import Phase
from rlprob.pipeline.snapshot import SessionSummary, Status
from rlprob.text import Text

Line = dict[str, Any]


def forecast_line(forecast: Forecast, phase: Phase) -> Line:
    return {
        "type": "forecast",
        "t": forecast.t,
        "match": forecast.match,
        "mode": forecast.mode,
        "ranked": forecast.ranked,
        "team": forecast.team,
        "score": forecast.score,
        "clock": forecast.clock,
        "overtime": forecast.overtime,
        "win": forecast.win,
        "interval": forecast.interval,
        "prematch": forecast.prematch,
        "chance": {"3s": forecast.chance_3s, "20s": forecast.chance_20s},
        "why": [{"factor": reason.factor, "points": reason.points} for reason in forecast.why],
        "calm_win": forecast.calm_win,
        "labels": forecast.labels,
        "phase": phase,
    }


def status_line(status: Status) -> Line:
    return {"type": "status", "code": status.code, "reason": str(status.text)}


def notice_line(text: Text) -> Line:
    return {"type": "notice", "message": str(text)}


def session_line(session: SessionSummary | None) -> Line:
    shown = session or SessionSummary(started_at=0, wins=0, losses=0, streak=0, expected_wins=0)
    return {
        "type": "session",
        "wins": shown.wins,
        "losses": shown.losses,
        "streak": shown.streak,
        "expected_wins": shown.expected_wins,
        "mmr_change": shown.mmr_change,
    }
