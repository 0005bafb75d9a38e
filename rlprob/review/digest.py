"""The little of a review that the report and the rating need, kept for each match."""

import hashlib
from functools import cache

from msgspec import Struct

from rlprob import __version__
from rlprob.match.events import Mode
from rlprob.pipeline.record import MatchRecord
from rlprob.review.match_review import review_match
from rlprob.review.types import UNJUDGED, PlayPhase, Review, TouchLabel
from rlprob.review.zones import ZONE_NAMES, zone_of
from rlprob.shipped import shipped_file

_RULES = 3  # raise when a change to the code changes reviews or the facts that ratings use


class Digest(Struct, frozen=True, kw_only=True):
    """The local player's review. Losses are points of Win%, from the touches that are judged."""

    match: str
    started_at: float
    mode: Mode
    won: bool | None
    accuracy: float | None
    phases: dict[PlayPhase, float]
    wpa: float
    labels: dict[TouchLabel, int]
    own_goals: int
    zone_touches: tuple[int, ...]
    zone_losses: tuple[float, ...]


def digest_of(record: MatchRecord) -> Digest | None:
    return digest_review(review_match(record), record.lobby.started_at)


def digest_review(review: Review, started_at: float) -> Digest | None:
    """The local player's digest; `None` if they were not playing."""
    own = review.own
    if own is None:
        return None
    touches = [touch for touch in review.touches if touch.seat == own.seat]
    counts, losses = [0] * len(ZONE_NAMES), [0.0] * len(ZONE_NAMES)
    for touch in touches:
        if touch.label not in UNJUDGED:
            zone = zone_of(touch.team, touch.x, touch.y)
            counts[zone] += 1
            losses[zone] += max(-touch.gain, 0.0)
    return Digest(
        match=review.match,
        started_at=started_at,
        mode=review.mode,
        won=None if review.winner is None else review.winner == review.team,
        accuracy=own.accuracy,
        phases=own.phases,
        wpa=own.wpa,
        labels=own.labels,
        own_goals=sum(touch.own_goal for touch in touches),
        zone_touches=tuple(counts),
        zone_losses=tuple(losses),
    )


@cache
def digest_version() -> str:
    """A fingerprint of the rules, the release and the models, so no stale digest is read."""
    fingerprint = hashlib.sha256(f"{_RULES} {__version__}".encode())
    for file in sorted(shipped_file("models").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".json"):
            fingerprint.update(file.read_bytes())
    return fingerprint.hexdigest()[:16]
