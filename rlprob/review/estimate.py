"""The rating that a player played at, judged by the tempo and height of the touches."""

import math
from collections.abc import Sequence
from statistics import fmean

from rlprob.match.pitch import AERIAL_HEIGHT
from rlprob.review.labels import BOOK_SECONDS
from rlprob.review.model import EstimateModel
from rlprob.review.moves import Move
from rlprob.review.types import RatingEstimate

LEAST_TOUCHES = 10
_STEP = 10


def style(moves: Sequence[Move], seat: int) -> tuple[float, ...] | None:
    """Height and tempo: first the player's, then the whole lobby's."""
    open_play = [move for move in moves if move.since_kickoff > BOOK_SECONDS]
    own = [move for move in open_play if move.touch.seat == seat]
    return (*_traits(own), *_traits(open_play)) if len(own) >= LEAST_TOUCHES else None


def _traits(moves: Sequence[Move]) -> tuple[float, ...]:
    return (
        math.sqrt(fmean(move.touch.z > AERIAL_HEIGHT for move in moves)),
        fmean(min(move.ended_at - move.touch.t, 5) for move in moves),
    )


def estimate_rating(
    moves: Sequence[Move], seat: int, model: EstimateModel
) -> RatingEstimate | None:
    traits = style(moves, seat)
    if traits is None:
        return None
    mmr = model.intercept + sum(w * x for w, x in zip(model.weights, traits, strict=True))
    mmr = max(mmr, 0.0)
    bounds = (mmr, max(mmr - model.margin, 0.0), mmr + model.margin)
    return RatingEstimate(*(_STEP * round(bound / _STEP) for bound in bounds))
