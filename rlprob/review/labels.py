"""Naming a touch. With no other moves to compare, each label is defined from the forecast."""

from collections.abc import Sequence

from rlprob.review.moves import Move
from rlprob.review.types import PlayPhase, TouchLabel
from rlprob.review.zones import THIRDS, zone_of
from rlprob.text import Text, say

# Points of Win% lost, as on Lichess.
LOSSES: tuple[tuple[float, TouchLabel], ...] = ((15, "blunder"), (10, "mistake"), (5, "inaccuracy"))

BOOK_SECONDS = 0.5  # both sides' hits of the kickoff
KICKOFF_PHASE_SECONDS = 4.0
REACTION_SECONDS = 0.25
CHANCE_SECONDS = 3.0
BIG_CHANCE = 40.0  # percent, of a goal within CHANCE_SECONDS
LONG_SHOT = 5.0
MISS_LOSS = 2.0
BRILLIANT_GAIN = 5.0
GREAT_GAIN = 10.0
BEST_GAIN = 0.5
LAST_MINUTE = 60

DEFINITIONS: dict[TouchLabel, Text] = {
    "brilliant": say(
        "Scored, and gained {gain:g} points or more, when the model gave a goal under {chance:g}%.",
        gain=BRILLIANT_GAIN,
        chance=LONG_SHOT,
    ),
    "great": say(
        "A best touch that gained {gain:g} points or more, or a stop of a {chance:g}% chance.",
        gain=GREAT_GAIN,
        chance=BIG_CHANCE,
    ),
    "best": say("Did better than nine in ten touches from that part of the pitch."),
    "book": say("A kickoff. It scores 100."),
    "forced": say(
        "Within {seconds:g} s of an opponent's hit, with no time to choose. It scores 100.",
        seconds=REACTION_SECONDS,
    ),
    "miss": say("Wasted a goal chance of {chance:g}% or more.", chance=BIG_CHANCE),
    **{label: say("Lost {loss:g} points or more.", loss=loss) for loss, label in LOSSES},
}


def label_of(moves: Sequence[Move], at: int, best_gains: Sequence[float]) -> TouchLabel | None:
    """A touch's label. `best_gains` is, by zone, the threat gain that one touch in ten beats."""
    move = moves[at]
    if move.since_kickoff <= BOOK_SECONDS:
        return "book"
    if move.gain >= 0 and (praise := _praise(moves, at, best_gains)):
        return praise
    if move.since_opponent <= REACTION_SECONDS:
        return "forced"
    if at == len(moves) - 1:
        return None
    if move.goal_chance >= BIG_CHANCE and -move.gain >= MISS_LOSS and not _scored_soon(moves, at):
        return "miss"
    return next((label for loss, label in LOSSES if -move.gain >= loss), None)


def _praise(moves: Sequence[Move], at: int, best_gains: Sequence[float]) -> TouchLabel | None:
    move, touch = moves[at], moves[at].touch
    if move.outcome == "goal" and move.goal_chance < LONG_SHOT and move.gain >= BRILLIANT_GAIN:
        return "brilliant"
    if denied_chance(moves, at) >= BIG_CHANCE:
        return "great"
    if (
        move.gain >= BEST_GAIN
        and move.threat_gain >= best_gains[zone_of(touch.team, touch.x, touch.y)]
    ):
        return "great" if move.gain >= GREAT_GAIN else "best"
    return None


def _scored_soon(moves: Sequence[Move], at: int) -> bool:
    """Whether the touch's side scored soon: a chance is not wasted if its rebound goes in."""
    shot = moves[at].touch
    for move in moves[at:]:
        if move.touch.t - shot.t > CHANCE_SECONDS:
            break
        if move.outcome == ("goal" if move.touch.team == shot.team else "conceded"):
            return True
    return False


def denied_chance(moves: Sequence[Move], at: int) -> float:
    """The chance of a goal from the opponent's touch that this one cut off."""
    if at == 0 or moves[at - 1].outcome != "lost" or _scored_soon(moves, at - 1):
        return 0.0
    shot = moves[at - 1]
    return shot.goal_chance if moves[at].touch.t - shot.touch.t <= CHANCE_SECONDS else 0.0


def is_own_goal(moves: Sequence[Move], at: int) -> bool:
    """Whether it went in though the player had time and no shot was on its way."""
    move = moves[at]
    if move.outcome != "conceded" or move.since_kickoff <= BOOK_SECONDS:
        return False
    if move.since_opponent > CHANCE_SECONDS:
        return True
    threat = 100 * moves[at - 1].forecast.chance_3s[1 - move.touch.team] if at else 0.0
    return move.since_opponent > REACTION_SECONDS and threat < LONG_SHOT


def phase_of(move: Move) -> PlayPhase:
    if move.forecast.overtime:
        return "overtime"
    if move.forecast.clock <= LAST_MINUTE:
        return "last_minute"
    if move.since_kickoff <= KICKOFF_PHASE_SECONDS:
        return "kickoff"
    return THIRDS[zone_of(move.touch.team, move.touch.x, move.touch.y) // 3]
