"""The touches worth stepping through, with a sentence for each."""

from rlprob.review.labels import BIG_CHANCE
from rlprob.review.types import NEGATIVE, POSITIVE, KeyMoment, Review, ReviewedTouch
from rlprob.text import Text, say

# Of the many touches that are merely good or a little loose, only the biggest few are kept.
_MOST_MINOR_MOMENTS = 8


def key_moments(review: Review) -> tuple[KeyMoment, ...]:
    """In match order. From a `discreet` review they blame nobody but the local player."""
    major, minor = [], []
    for at, touch in enumerate(review.touches):
        if touch.outcome == "goal" or touch.label in ("brilliant", "mistake", "blunder"):
            major.append(at)
        elif touch.outcome == "conceded":
            major.append(_scoring_touch(review, at))
        elif touch.label in NEGATIVE | POSITIVE:
            minor.append(at)
    minor.sort(key=lambda at: _interest(review, at), reverse=True)
    chosen = sorted({*major, *minor[:_MOST_MINOR_MOMENTS]})
    return tuple(KeyMoment(at, describe(review.touches[at])) for at in chosen)


def _scoring_touch(review: Review, at: int) -> int:
    """A goal that came off a defender is shown at the attacker's touch, unless it is labelled."""
    led_to_it = at > 0 and review.touches[at - 1].outcome == "lost"
    return at - 1 if led_to_it and review.touches[at].label not in NEGATIVE else at


def _interest(review: Review, at: int) -> float:
    touch = review.touches[at]
    return abs(touch.gain) * (2 if touch.seat == review.local_seat else 1)


def clock_text(touch: ReviewedTouch) -> str:
    return f"{'+' * touch.overtime}{touch.clock // 60}:{touch.clock % 60:02}"


def describe(touch: ReviewedTouch) -> Text:
    """Any touch in a sentence. Only a negative label makes it sound like a fault."""
    return say(
        "{clock} {what} Their side's chance went from {before:.0f}% to {after:.0f}%.",
        clock=clock_text(touch),
        what=_fault(touch) if touch.label in NEGATIVE else _play(touch),
        before=touch.before,
        after=touch.after,
    )


def _fault(touch: ReviewedTouch) -> Text:
    name = touch.name
    if touch.label == "miss":
        return say("{name} let a {chance:.0f}% chance go.", name=name, chance=touch.goal_chance)
    if touch.own_goal:
        return say("{name} put the ball in their own net.", name=name)
    if touch.outcome == "conceded":
        return say("{name} got a touch but could not keep it out.", name=name)
    if touch.outcome == "lost":
        return say("{name} gave the ball away.", name=name)
    return say("{name} left the ball in a worse place.", name=name)


def _play(touch: ReviewedTouch) -> Text:
    name = touch.name
    if touch.label == "brilliant":
        chance = max(touch.goal_chance, 1.0)
        return say("{name} scored from a {chance:.0f}% chance.", name=name, chance=chance)
    if touch.outcome == "goal":
        return say("{name} scored.", name=name)
    if touch.outcome == "conceded":
        return say("The other side scored.")
    if touch.denied_chance >= BIG_CHANCE:
        return say("{name} stopped a {chance:.0f}% chance.", name=name, chance=touch.denied_chance)
    if touch.label == "book":
        return say("{name} took the kickoff.", name=name)
    if touch.label == "forced":
        return say("{name} had no time to choose.", name=name)
    if touch.label not in POSITIVE:
        return say("{name} played the ball.", name=name)
    if touch.phase == "defence":
        return say("{name} cleared the danger.", name=name)
    return say("{name} made the ball more dangerous.", name=name)
