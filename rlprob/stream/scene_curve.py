"""The match's curve and goals for a page. Times are seconds played; percents the first side's."""

import math

from msgspec import Struct

from rlprob.match.clock import clock_text
from rlprob.match.events import REGULATION_SECONDS
from rlprob.pipeline.snapshot import Snapshot
from rlprob.scene import formats
from rlprob.scene.speech import tr
from rlprob.scene.wording import curve_percents
from rlprob.stream.scene import View, forecast_of
from rlprob.stream.stage import Stage, Swings

_OVERTIME_STEP = 30  # seconds by which the axis grows
_MOST_TICKS = 10


class Goal(Struct, frozen=True, kw_only=True):
    played: int
    percent: float
    side: int
    score: str
    swing: str  # to the side that scored; empty for a goal from before the pages were turned on


class Curve(Struct, frozen=True, kw_only=True):
    title: str
    span: int
    points: tuple[tuple[int, float], ...]
    goals: tuple[Goal, ...]
    ticks: tuple[tuple[int, str], ...]
    levels: tuple[str, str, str]  # top, middle and bottom


def curve_part(stage: Stage, view: View) -> Curve | None:
    if (now := stage.latest) is None:
        return None
    if not (points := curve_percents(now, view.calm)):
        return None
    beyond, overtime = max(points) - REGULATION_SECONDS, forecast_of(now).overtime
    extra = _OVERTIME_STEP * (max(beyond, 0) // _OVERTIME_STEP + 1) * overtime
    span = max(REGULATION_SECONDS + extra, *points)
    return Curve(
        title=tr("Chance of winning"),
        span=span,
        points=tuple(points.items()),
        goals=_goals(now, points, stage.latest_swings),
        ticks=_ticks(span),
        levels=(formats.percent(1), formats.percent(0.5), formats.percent(1)),
    )


def _goals(now: Snapshot, points: dict[int, float], swings: Swings) -> tuple[Goal, ...]:
    """Scores are counted back from the present one, as a late join has not seen the first goals."""
    forecast = forecast_of(now)
    blue, orange = now.result.score if now.result else forecast.score
    goals = []
    for played, team in reversed(now.goals):
        side, swing = int(team != forecast.team), swings.get((played, team))
        goals.append(
            Goal(
                played=played,
                percent=points[min(points, key=lambda second: abs(second - played - 0.1))],
                side=side,
                score=formats.score((max(blue, 0), max(orange, 0)), forecast.team),
                swing="" if swing is None else formats.swing(round(swing) * (1 - 2 * side)),
            )
        )
        blue, orange = blue - (team == 0), orange - (team == 1)
    return tuple(reversed(goals))


def _ticks(span: int) -> tuple[tuple[int, str], ...]:
    step = 60 if span <= 60 * _MOST_TICKS else 300 * math.ceil(span / 300 / _MOST_TICKS)
    return tuple((played, _tick(played)) for played in range(0, span - span // 20, step))


def _tick(played: int) -> str:
    beyond = played - REGULATION_SECONDS
    return clock_text(abs(beyond), beyond > 0) if beyond else tr("OT")
