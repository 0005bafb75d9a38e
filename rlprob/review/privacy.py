"""A review never blames anyone else unless the player asks."""

from collections.abc import Mapping

from msgspec.structs import replace

from rlprob.review.types import NEGATIVE, Review


def discreet(review: Review) -> Review:
    """The same review without other players' negative labels and own goals."""
    touches = tuple(
        touch
        if touch.seat == review.local_seat
        else replace(touch, label=None if touch.label in NEGATIVE else touch.label, own_goal=False)
        for touch in review.touches
    )
    players = tuple(
        player
        if player.local
        else replace(player, labels={k: n for k, n in player.labels.items() if k not in NEGATIVE})
        for player in review.players
    )
    return replace(review, touches=touches, players=players)


def renamed(review: Review, names: Mapping[int, str]) -> Review:
    """The same review with other names, by seat: for when names are hidden."""
    return replace(
        review,
        touches=tuple(replace(t, name=names.get(t.seat, t.name)) for t in review.touches),
        players=tuple(replace(p, name=names.get(p.seat, p.name)) for p in review.players),
    )
