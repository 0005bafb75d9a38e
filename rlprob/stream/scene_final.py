"""The end-of-game panel's scene: the only one that can name players, and only if asked to."""

import math
from collections.abc import Sequence

from msgspec import Struct

from rlprob.forecast.types import percent
from rlprob.match.clock import clock_text
from rlprob.match.events import REGULATION_SECONDS
from rlprob.match.pitch import attack_sign
from rlprob.names import shown_name
from rlprob.pipeline.recap import Recap, TurningPoint
from rlprob.pipeline.snapshot import Snapshot
from rlprob.scene import formats
from rlprob.scene.speech import tr
from rlprob.stream.scene import View, forecast_of, order_of
from rlprob.stream.scene_curve import Curve, curve_part
from rlprob.stream.scene_match import Match, match_of
from rlprob.stream.stage import Stage
from rlprob.text import capitalised

_SMALLEST_SHOT, _SURE_SHOT = 150, 480  # radii, in the pitch's units


class Row(Struct, frozen=True):
    caption: str
    values: tuple[str, str]
    share: int | None  # the first side's, of the two together


class Mark(Struct, frozen=True, kw_only=True):
    """A shot on a pitch that lies sideways. Each side shoots at the goal under its own name."""

    side: int
    x: int
    y: int
    radius: int
    result: str


class Figures(Struct, frozen=True, kw_only=True):
    title: str
    since: str  # after a late join
    rows: tuple[Row, ...]
    shots_title: str
    key: dict[str, str]
    shots: tuple[Mark, ...]


class Turn(Struct, frozen=True, kw_only=True):
    """`before`, `after` and `swing` are the scoring side's. `goal` indexes the curve's goals."""

    title: str
    goal: int
    side: int
    clock: str
    score: str
    who: str
    how: str
    before: str
    after: str
    swing: str


class Final(Struct, frozen=True, kw_only=True):
    """`recap` and `turn` follow the rest by the few seconds that the review takes."""

    match: Match
    curve: Curve
    players: tuple[str, str]
    recap: Figures | None
    turn: Turn | None


def final_part(stage: Stage, view: View) -> Final | None:
    now = stage.finished
    if not (now and now.result and now.result.winner is not None):
        return None
    if (curve := curve_part(stage, view)) is None:
        return None
    match, recap = match_of(now, view), now.recap
    named = now.info.players if now.info and now.casting.show_names else ()
    first, second = (
        " · ".join(shown_name(player.name) for player in named if player.team == team)
        for team in order_of(now)
    )
    turn = recap.turning_point if recap else None
    names = {player.seat: shown_name(player.name) for player in named}
    return Final(
        match=match,
        curve=curve,
        players=(first, second),
        recap=_figures(now, recap) if recap else None,
        turn=_turn(turn, match, forecast_of(now).team, names) if turn else None,
    )


def _figures(now: Snapshot, recap: Recap) -> Figures:
    order, forecast = order_of(now), forecast_of(now)
    shots = [[shot for shot in recap.shots if shot.team == team] for team in order]
    on_target = [sum(shot.result != "missed" for shot in side) for side in shots]
    expected = tr("Expected goals (rough)") if recap.unsure else tr("Expected goals")
    kickoff, way = percent(forecast.prematch), -attack_sign(order[0])
    joined = clock_text(max(REGULATION_SECONDS - now.curve[0].played, 0))
    goals = _row(expected, [recap.expected_goals[team] for team in order], digits=1)
    # Shots that were worth nothing mean that the ball could not be followed.
    unknown = bool(recap.shots) and not any(recap.expected_goals)
    return Figures(
        title=tr("The game in numbers"),
        since=tr("From {clock}", clock=joined) if "late_join" in forecast.labels else "",
        rows=(
            *([] if unknown else [goals]),
            _row(tr("Shots"), [len(side) for side in shots]),
            _row(tr("On target"), on_target),
            Row(tr("Chance at kickoff"), (f"{kickoff}%", f"{100 - kickoff}%"), kickoff),
        ),
        shots_title=tr("Shots"),
        key={"goal": tr("Goal"), "saved": tr("Stopped"), "missed": tr("Missed")},
        shots=tuple(
            Mark(
                side=order.index(shot.team),
                x=round(way * shot.y),
                y=round(-way * shot.x),
                radius=round(math.hypot(_SMALLEST_SHOT, _SURE_SHOT * math.sqrt(shot.xg))),
                result=shot.result,
            )
            # Goals on top, and small marks over large ones.
            for shot in sorted(recap.shots, key=lambda each: (each.result == "goal", -each.xg))
        ),
    )


def _row(caption: str, values: Sequence[float], digits: int = 0) -> Row:
    first, second = values
    share = round(100 * first / (first + second)) if first + second else None
    return Row(caption, (formats.decimal(first, digits), formats.decimal(second, digits)), share)


def _turn(turn: TurningPoint, match: Match, viewer: int, names: dict[int, str]) -> Turn:
    side = int(turn.team != viewer)
    sign = 1 - 2 * side
    swing = sign * round(turn.swing)
    after = 100 if turn.overtime else 100 * side + sign * percent(turn.after)
    team = match.sides[side].team.name
    scorer = None if turn.scorer is None else names.get(turn.scorer)
    return Turn(
        title=tr("Turning point"),
        goal=turn.goal,
        side=side,
        clock=clock_text(turn.clock, turn.overtime),
        score=formats.score(turn.score, viewer),
        who=tr("Goal by {name}", name=scorer) if scorer else tr("Goal for {team}", team=team),
        how=capitalised(tr(turn.how)),
        before=f"{max(after - swing, 1)}%",
        after=f"{after}%",
        swing=formats.swing(swing),
    )
