"""What a player would call a touch, from the ball's path and the game's own credits."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from rlprob.ball.arena import GOAL_HEIGHT
from rlprob.ball.physics import GRAVITY
from rlprob.match.events import SAVES
from rlprob.match.pitch import GOAL_HALF_WIDTH, GOAL_LINE, LAST_THIRD
from rlprob.review.aim import as_seen, goalward, pace_of, place_of, range_of
from rlprob.review.moves import REACTION_SECONDS, Move
from rlprob.review.types import SURE_ENOUGH, TouchKind

_SAVE_SECONDS = 0.75  # the game credits nine in ten stops of a ball this close to going in
_SHOT_SECONDS = 3.0
_MISSED_SHOT_SECONDS, _MISSED_SHOT_PACE = 1.6, 1400.0
_DRIBBLE_SECONDS, _DRIBBLE_REACH = 2.0, 2500.0
_PASS_SECONDS = 3.0
_CLEAR_PACE = 1000.0
_CENTRE_PACE = 600.0


def kinds_of(moves: Sequence[Move]) -> list[TouchKind]:
    return [_kind_of(move, following) for move, following in zip_longest(moves, moves[1:])]


def _kind_of(move: Move, following: Move | None) -> TouchKind:
    kept = following if move.outcome == "kept" else None
    if move.book:
        return "kickoff"
    if move.credits.intersection(SAVES):
        return "save"
    if "shot" in move.credits or move.outcome == "goal":
        return "shot"
    if _saves_on_the_line(move):
        return "save"
    if move.hurried or (move.outcome == "lost" and move.lasted <= REACTION_SECONDS):
        return "fifty"
    if kept and _carries_on(move, kept):
        return "dribble"
    if _shoots(move):
        return "shot"
    if _centres(move):
        return "centre"
    if kept and kept.touch.seat != move.touch.seat and _passes(move):
        return "pass"
    if _clears(move):
        return "clear"
    return "dribble" if move.previous and _carries_on(move.previous, move) else "touch"


def _saves_on_the_line(move: Move) -> bool:
    shot = move.previous
    return (
        shot is not None
        and shot.outcome == "lost"
        and shot.strike.sure >= SURE_ENOUGH
        and move.seconds_to_concede <= _SAVE_SECONDS
        and not move.at_own_goal
    )


def _carries_on(move: Move, following: Move) -> bool:
    return (
        following.touch.seat == move.touch.seat
        and move.lasted <= _DRIBBLE_SECONDS
        and math.dist(move.strike.centre, following.strike.centre) <= _DRIBBLE_REACH
    )


def _shoots(move: Move) -> bool:
    if move.on_target:
        return (move.strike.goal_in or 0.0) <= _SHOT_SECONDS
    if not goalward(move) or pace_of(move) < _MISSED_SHOT_PACE:
        return False
    (x, y, z), seconds = place_of(move), range_of(move) / pace_of(move)
    height = z + (move.strike.outgoing[2] - GRAVITY * seconds / 2) * seconds
    sees_goal = x < GOAL_HALF_WIDTH + 1.5 * (GOAL_LINE - y)
    return seconds <= _MISSED_SHOT_SECONDS and height < 1.75 * GOAL_HEIGHT and sees_goal


def _centres(move: Move) -> bool:
    (x, y, _), (across, forward, _) = place_of(move), as_seen(move, move.strike.outgoing)
    wide = y > LAST_THIRD and x > 2 * GOAL_HALF_WIDTH
    return wide and -across > max(_CENTRE_PACE, abs(forward) / 2)


def _passes(move: Move) -> bool:
    """A ball hit out of defence that a teammate runs down later was still a clear."""
    return move.lasted <= (_PASS_SECONDS / 2 if _clears(move) else _PASS_SECONDS)


def _clears(move: Move) -> bool:
    if place_of(move)[1] > -LAST_THIRD or move.at_own_goal:
        return False
    across, forward, _ = as_seen(move, move.strike.outgoing)
    return math.hypot(max(across, 0), max(forward, 0)) >= _CLEAR_PACE
