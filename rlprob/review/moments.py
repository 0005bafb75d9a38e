"""The touches worth stepping through, with a sentence for each."""

from rlprob.match.clock import clock_text
from rlprob.match.pitch import clamp
from rlprob.names import TEAM_NAMES
from rlprob.review.labels import BIG_CHANCE
from rlprob.review.types import NEGATIVE, POSITIVE, KeyMoment, Review, ReviewedTouch
from rlprob.text import Text, say

_GOALS = ("goal", "conceded")
_MAJOR = ("brilliant", "mistake", "blunder")
# Of the many touches that are merely good or a little loose, only the biggest few are kept.
_MOST_MINOR_MOMENTS = 8


def key_moments(review: Review) -> tuple[KeyMoment, ...]:
    """The key moments, in order. From a `discreet` review they blame only the local player."""
    sentences, minor = {}, []
    for at, touch in enumerate(review.touches):
        earlier = review.touches[at - 1] if at else None
        came_off_defender = touch.outcome == "conceded" and touch.label not in NEGATIVE
        if came_off_defender and earlier and earlier.outcome == "lost":
            # Shown at the attacker's touch, so that nothing points at the defender.
            what = say("{name} scored off a defender.", name=earlier.name)
            sentences[at - 1] = _sentence(earlier, what, 100 - touch.after)
        elif touch.outcome in _GOALS or touch.label in _MAJOR:
            sentences[at] = describe(touch)
        elif touch.label in NEGATIVE | POSITIVE:
            minor.append(at)
    minor.sort(key=lambda at: _interest(review, at), reverse=True)
    sentences = {at: describe(review.touches[at]) for at in minor[:_MOST_MINOR_MOMENTS]} | sentences
    return tuple(KeyMoment(at, sentences[at]) for at in sorted(sentences))


def _interest(review: Review, at: int) -> float:
    touch = review.touches[at]
    return abs(touch.gain) * (2 if touch.seat == review.local_seat else 1)


def describe(touch: ReviewedTouch) -> Text:
    """Any touch in a sentence. Only a negative label makes it sound like a fault."""
    return _sentence(touch, _fault(touch) if touch.label in NEGATIVE else _play(touch), touch.after)


def _sentence(touch: ReviewedTouch, what: Text, after: float) -> Text:
    return say(
        "{clock} {what} {team}'s chance went from {before:.0f}% to {after:.0f}%.",
        clock=clock_text(touch.clock, touch.overtime),
        what=what,
        team=TEAM_NAMES[touch.team],
        before=_short_of_certain(touch.before),
        after=after if touch.overtime and touch.outcome in _GOALS else _short_of_certain(after),
    )


def _short_of_certain(chance: float) -> float:
    return clamp(chance, 1.0, 99.0)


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
        return say("{team} scored.", team=TEAM_NAMES[1 - touch.team])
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
