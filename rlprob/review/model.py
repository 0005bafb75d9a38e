"""The review's fitted parameters, from models/review.json."""

from functools import cache

from msgspec import Struct

from rlprob.match.events import Mode
from rlprob.shipped import shipped_json


class EstimateModel(Struct, frozen=True, kw_only=True):
    """Estimates MMR as intercept + weights · style. `margin` is half of the interval."""

    intercept: float
    weights: tuple[float, ...]
    margin: float


class ModeModel(Struct, frozen=True, kw_only=True):
    slope: float  # log-odds of winning a goal of lead
    best_gains: tuple[float, ...]  # by zone
    usual_losses: tuple[float, ...]  # points lost a touch, by zone


class ReviewModel(Struct, frozen=True, kw_only=True):
    version: int = 1
    decay: float  # of a touch's accuracy, a point of Win% lost
    estimate: EstimateModel
    modes: dict[Mode, ModeModel]


@cache
def shipped_model() -> ReviewModel:
    return shipped_json("models", "review.json", ReviewModel)
