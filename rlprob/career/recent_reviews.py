"""Whole reviews, each made in a child. The last few are kept, so that they open again at once.

Made in the app's own process, a review would slow the overlay and leave 15 MB behind for good.
"""

import pickle
import threading
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import msgspec

from rlprob.child import Child
from rlprob.history.packing import pack_quickly
from rlprob.pipeline.record import MatchRecord

if TYPE_CHECKING:
    from rlprob.ball.path import BallPath
    from rlprob.pipeline.recap import Recap
    from rlprob.pipeline.snapshot import PodiumCard
    from rlprob.review.digest import Digest
    from rlprob.review.types import Review

REVIEWER = "rlprob.career.review_child"
FOR_THE_PODIUM = "podium"
_KEPT = 4


class Reviewed(NamedTuple):
    review: "Review"
    path: "BallPath"


class Podium(NamedTuple):
    """All that the app needs of a review."""

    card: "PodiumCard | None"
    recap: "Recap"
    digest: "Digest | None"


class Sealed(NamedTuple):
    """A review that the app holds for the history window. Pickled, it needs none of its code."""

    key: object
    pickled: bytes


_recent: dict[object, Reviewed] = {}
_sealed: Sealed | None = None
_one_at_a_time = threading.Lock()


def review_for_podium(record: MatchRecord, on_child: Callable[[Child], None]) -> Podium:
    """It takes seconds. `on_child` is given the process that does the work."""
    podium, pickled = _answer(record, FOR_THE_PODIUM, on_child=on_child)
    hold(Sealed(_key(record), pickled))
    return cast(Podium, podium)


def held() -> Sealed | None:
    """The review of the last podium."""
    return _sealed


def hold(sealed: Sealed | None) -> None:
    global _sealed
    _sealed = sealed


def reviewed(record: MatchRecord) -> Reviewed:
    """The match's review and the ball's path. It can take seconds: never call it on Qt's thread.

    Asked for a match that another thread is reviewing, it waits for that answer.
    """
    key = _key(record)
    with _one_at_a_time:
        found = _recent.pop(key, None)
        if found is None and (sealed := held()) and sealed.key == key:
            found = pickle.loads(sealed.pickled)
        _recent[key] = found = found or _answer(record)
        if len(_recent) > _KEPT:
            del _recent[next(iter(_recent))]
        return found


def _key(record: MatchRecord) -> object:
    events = zlib.crc32(msgspec.msgpack.encode(record.events))  # `hash` differs between processes
    return (record.info, record.source, record.ended_at, events, len(record.samples))


def _answer(
    record: MatchRecord, *arguments: str, on_child: Callable[[Child], None] = lambda _: None
) -> Any:
    packed = pack_quickly(record)
    on_child(child := Child(REVIEWER, *arguments))
    answer, complaints = child.process.communicate(packed)
    if code := child.process.returncode:
        tail = complaints[-2000:].decode(errors="replace")
        raise ChildProcessError(f"The review ended with code {code}: {tail}")
    return pickle.loads(answer)
