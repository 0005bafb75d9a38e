"""The podium card. It speaks of the local player alone, and only well."""

from rlprob.match.clock import clock_text
from rlprob.pipeline.snapshot import PodiumCard
from rlprob.review.types import Review, ReviewedTouch
from rlprob.text import Text, say

_LEAST_GAIN = 0.5


def podium_card(review: Review) -> PodiumCard | None:
    """The player's accuracy and best touch; `None` for a spectator, or with nothing to say."""
    if review.own is None:
        return None
    own = (touch for touch in review.touches if touch.seat == review.local_seat)
    best = max(own, key=lambda touch: touch.gain, default=None)
    moment = _best_moment(best) if best and best.gain >= _LEAST_GAIN else None
    if moment is None and review.own.accuracy is None:
        return None
    return PodiumCard(accuracy=review.own.accuracy, best_moment=moment)


def _best_moment(touch: ReviewedTouch) -> Text:
    clock, gain = clock_text(touch.clock, touch.overtime), max(touch.gain, 1.0)
    if touch.label == "brilliant":
        return say("Brilliant goal at {clock} (+{gain:.0f}%)", clock=clock, gain=gain)
    if touch.outcome == "goal":
        return say("Your goal at {clock} (+{gain:.0f}%)", clock=clock, gain=gain)
    return say("Your touch at {clock} (+{gain:.0f}%)", clock=clock, gain=gain)
