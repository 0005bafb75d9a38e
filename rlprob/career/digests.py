"""Each stored match's review in brief, kept until the rules or the models change."""

from collections.abc import Sequence

from rlprob.history.derived import Derived
from rlprob.history.store import History
from rlprob.history.transfer import Progress
from rlprob.review.digest import Digest, digest_of, digest_version


def digest_cache() -> Derived[Digest]:
    return Derived("review", digest_version(), Digest)


def digests_of(
    history: History, match_ids: Sequence[str], progress: Progress | None = None
) -> dict[str, Digest]:
    """The digests by match id, for the matches that the local player played in."""
    return digest_cache().of(history, match_ids, digest_of, progress)
