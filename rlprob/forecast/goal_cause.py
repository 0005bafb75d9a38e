"""How a goal came about, from what had been sent when it went in. It names no player."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rlprob.forecast.run_of_play import Round, RunOfPlay
from rlprob.forecast.voice import Voice
from rlprob.game.messages import KMH_PER_UU_S
from rlprob.match import events as ev
from rlprob.match.clock import RESPAWN_SECONDS
from rlprob.match.contacts import Contact
from rlprob.match.pitch import AERIAL_HEIGHT, GOAL_HALF_WIDTH, GOAL_LINE, LAST_THIRD, attack_sign
from rlprob.names import TEAM_NAMES
from rlprob.text import Text, say

Cause = Literal[
    "own_goal",
    "deflection",
    "kickoff",
    "demolition",
    "rebound",
    "fifty",
    "weak_clear",
    "no_boost",
    "pressure",
    "great_shot",
    "counter",
    "pass",
    "solo",
    "shot",
]
# What a rebound came off, or that a kickoff or a fifty went straight in.
Detail = Literal["save", "crossbar", "wall", "direct"]

CAUSE_NAMES: dict[Cause, Text] = {
    "own_goal": say("Own goal"),
    "deflection": say("Deflection"),
    "kickoff": say("Kickoff goal"),
    "demolition": say("Demolition"),
    "rebound": say("Rebound"),
    "fifty": say("Fifty"),
    "weak_clear": say("Weak clear"),
    "no_boost": say("No boost"),
    "pressure": say("Pressure"),
    "great_shot": say("Great shot"),
    "counter": say("Counter-attack"),
    "pass": say("Passing play"),
    "solo": say("Solo play"),
    "shot": say("Shot"),
}
FAULTS: frozenset[Cause] = frozenset({"own_goal", "weak_clear"})

KICKOFF_SECONDS = 7.0
_LINKED_SECONDS = 3.0  # one touch sets up the next only if it follows this soon
_PRESSURE_SECONDS = 12.0
_POWER_SHOT = 100 / KMH_PER_UU_S


class GoalCause(NamedTuple):
    cause: Cause
    how: Text  # a noun phrase, such as "a rebound off the crossbar"
    detail: Detail | None = None
    attacker: int | None = None  # the seat that passed, or demolished
    defender: int | None = None  # the seat that saved, cleared, put it in, or was demolished
    seconds: float = 0.0  # from its start to the goal
    manner: Text | None = None  # of the finish, such as "from a tight angle"


DEFLECTION = GoalCause("deflection", say("a deflection"))
LOOSE_BALL = GoalCause("fifty", say("the loose ball from a fifty"))
OWN_GOAL = GoalCause("own_goal", say("an own goal"))


def goal_line(info: ev.MatchInfo, team: int, how: Text) -> Text:
    return Voice(info, team).pick(
        say("Your goal: {how}", how=how),
        say("Their goal: {how}", how=how),
        say("{team} goal: {how}", team=TEAM_NAMES[team], how=how),
    )


def goal_cause(play: RunOfPlay, info: ev.MatchInfo, goal: ev.Goal) -> GoalCause | None:
    """The most telling of `goal_causes` that is no teammate's fault."""
    causes = goal_causes(play, info, goal)
    return next((each for each in causes if not faults_teammate(each, info, goal)), None)


def faults_teammate(found: GoalCause, info: ev.MatchInfo, goal: ev.Goal) -> bool:
    conceded = not info.spectating and goal.team != info.team and info.mode != "1v1"
    return found.cause in FAULTS and conceded and found.defender != info.local_seat


def goal_causes(play: RunOfPlay, info: ev.MatchInfo, goal: ev.Goal) -> Iterator[GoalCause]:
    """All that is true of a goal, the most telling first. Nothing if no touch was seen.

    Call it before `play` takes in the goal.
    """
    round_, now, team = play.round, play.now(goal.t), goal.team
    if not round_.contacts:
        return
    theirs = [n for n, hit in enumerate(round_.contacts) if team in hit.teams.values()]
    build_up = round_.contacts[: theirs[-1] + 1] if theirs else []
    if not build_up or _put_in_by_defender(round_, build_up[-1], team):
        yield OWN_GOAL._replace(defender=round_.contacts[-1].seat)
        yield DEFLECTION
    if not build_up:
        return
    if (seconds := play.since_kickoff(now)) <= KICKOFF_SECONDS:
        how = say("{seconds} s after the kickoff", seconds=max(round(seconds), 1))
        direct = now - build_up[-1].began > seconds - 0.3
        yield GoalCause("kickoff", how, "direct" if direct else None, seconds=seconds)
    yield from _demolition(round_, team, now)
    yield from _rebound(round_, build_up, team)
    yield from _turnover(build_up, team)
    if play.cars.out_of_boost(info, 1 - team):
        yield GoalCause("no_boost", say("no boost left to defend"))
    pinned = now - round_.half_since
    if _depth(round_.contacts[-1], team) > 0 and pinned >= _PRESSURE_SECONDS:
        how = say("{seconds} s of pressure", seconds=int(pinned))
        yield GoalCause("pressure", how, seconds=pinned)
    yield from _finish(round_, build_up, team, now)


def _depth(hit: Contact, team: int) -> float:
    """How far towards the goal that `team` attacks."""
    return hit.y * attack_sign(team)


def _put_in_by_defender(round_: Round, finish: Contact, team: int) -> bool:
    """A defender's last touch is a failed save if a shot was on its way, or if it only grazed."""
    last = round_.contacts[-1]
    if last is finish or last.t - finish.t < 1:
        return False
    shot = any(
        stat.kind == "shot" and stat.team == team and finish.began <= t <= last.t
        for t, stat in round_.stats
    )
    return not (shot or _was_heading_in(last, team)) and last.speed_after > last.speed_before + 100


def _was_heading_in(hit: Contact, team: int) -> bool:
    """Whether the ball, as it arrived, would soon have crossed the line between the posts."""
    across, forward = hit.arrival[0], hit.arrival[1] * attack_sign(team)
    to_go = GOAL_LINE - _depth(hit, team)
    if forward <= 0 or to_go > _LINKED_SECONDS * forward:
        return False
    return abs(hit.x + across * to_go / forward) < GOAL_HALF_WIDTH


def _demolition(round_: Round, team: int, now: float) -> Iterator[GoalCause]:
    for t, stat in reversed(round_.stats):
        if stat.kind == "demo" and stat.team == team and 0.3 < now - t < RESPAWN_SECONDS + 1.5:
            how = say("a demolition opened the net")
            yield GoalCause("demolition", how, None, stat.seat, stat.victim, now - t)


def _rebound(round_: Round, build_up: list[Contact], team: int) -> Iterator[GoalCause]:
    finish, before = build_up[-1], build_up[-2:][0]
    for t, stat in reversed(round_.stats):
        if 0 <= finish.t - t < _LINKED_SECONDS and t >= build_up[-3:][0].began:
            if stat.kind == "crossbar":
                yield GoalCause("rebound", say("a rebound off the crossbar"), "crossbar")
            if stat.kind in ev.SAVES and stat.team != team:
                yield GoalCause("rebound", say("a rebound from a save"), "save", defender=stat.seat)
    coming_back = finish.arrival[1] * attack_sign(team) < -300
    sent_forward = before.team == team and _depth(before, team) < _depth(finish, team)
    if coming_back and sent_forward and abs(finish.x) < 1500 and _depth(finish, team) > 3000:
        yield GoalCause("rebound", say("a rebound off the back wall"), "wall")


def _turnover(build_up: list[Contact], team: int) -> Iterator[GoalCause]:
    """A fifty won, or a clear that never left the danger, just before the finish."""
    finish, before = build_up[-1], build_up[-2:][0]
    if finish.contested and _depth(finish, team) < GOAL_LINE - 700:
        yield GoalCause("fifty", say("straight from a fifty"), "direct")
    if before is finish or finish.t - before.t > _LINKED_SECONDS:
        return
    cleared = before.team != team and _depth(before, team) > LAST_THIRD
    if before.contested:
        yield LOOSE_BALL
    elif cleared and finish.t - before.t > 0.4 and _depth(finish, team) > 0:
        yield GoalCause("weak_clear", say("a weak clear, sent straight back"), defender=before.seat)


def _finish(round_: Round, build_up: list[Contact], team: int, now: float) -> Iterator[GoalCause]:
    finish, before, flight = build_up[-1], build_up[-2:][0], round_.flight
    assert flight is not None
    # The speed at the line, which is the one that the game shows.
    speed = flight.motion(now).speed if flight.hit is finish and flight.course.arc.readings else 0.0
    if speed >= _POWER_SHOT:
        kmh = round(speed * KMH_PER_UU_S)
        how, manner = say("a shot at {kmh} km/h", kmh=kmh), say("at {kmh} km/h", kmh=kmh)
        yield GoalCause("great_shot", how, manner=manner)
    if finish.z > 2 * AERIAL_HEIGHT and abs(finish.x) < 3600:
        yield GoalCause("great_shot", say("an aerial"), manner=say("with an aerial"))
    if _depth(finish, team) < 0:
        how, manner = say("a long shot from behind halfway"), say("from behind halfway")
        yield GoalCause("counter", how, manner=manner)
    if before.team == team and before.seat != finish.seat and finish.t - before.t < 4:
        yield GoalCause("pass", say("a pass and a finish"), attacker=before.seat)
    for hit in reversed(build_up):
        if now - hit.t < 6 and _depth(hit, team) < -LAST_THIRD:
            yield GoalCause("counter", say("a counter-attack"), seconds=now - hit.t)
    if len(build_up) >= 3 and all(hit.seat == finish.seat for hit in build_up[-3:]):
        yield GoalCause("solo", say("a solo run"))
    manner = _from_where(finish, team)
    yield GoalCause("shot", say("a shot {manner}", manner=manner), manner=manner)


def _from_where(finish: Contact, team: int) -> Text:
    wide, out = max(abs(finish.x) - GOAL_HALF_WIDTH, 0.0), GOAL_LINE - _depth(finish, team)
    distance = math.hypot(wide, out)
    if wide > max(1.5 * out, 700):
        return say("from a tight angle")
    if distance < 1500:
        return say("from close in")
    return say("from mid range") if distance < 2800 else say("from long range")
