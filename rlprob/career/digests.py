"""Data worked out from each stored match once, and kept until the rules or models change."""

import contextlib
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from rlprob.history.store import History
from rlprob.pipeline.record import MatchRecord
from rlprob.review.digest import Digest, digest_of, digest_version

Progress = Callable[[int, int], None]  # (done, total)
_T = TypeVar("_T")

# Kept in batches, so that work cut short is not all lost and no other writer waits long.
_BATCH = 50


def derive(
    history: History,
    kind: str,
    shape: type[_T],
    work_out: Callable[[MatchRecord], _T | None],
    match_ids: Sequence[str],
    progress: Progress | None = None,
) -> dict[str, _T]:
    """By match id, in the order given. `progress` counts only the matches that were not cached."""
    version, found = digest_version(), dict[str, _T | None]()
    decoder = msgspec.msgpack.Decoder(shape | None)
    for match_id, packed in history.cached_many(kind, version, match_ids).items():
        with contextlib.suppress(msgspec.DecodeError):  # a damaged entry is worked out again
            found[match_id] = decoder.decode(packed)
    missing = [match_id for match_id in match_ids if match_id not in found]
    for start in range(0, len(missing), _BATCH):
        batch = missing[start : start + _BATCH]
        for done, match_id in enumerate(batch, start + 1):
            record = history.get(match_id)
            found[match_id] = work_out(record) if record else None
            if progress:
                progress(done, len(missing))
        history.cache_many(
            kind, version, {key: msgspec.msgpack.encode(found[key]) for key in batch}
        )
    return {key: value for key in match_ids if (value := found[key]) is not None}


def digests_of(
    history: History, match_ids: Sequence[str], progress: Progress | None = None
) -> dict[str, Digest]:
    return derive(history, "review", Digest, digest_of, match_ids, progress)
