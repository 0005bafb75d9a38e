"""The performance rating of an account, always worked out afresh from its history."""

from rlprob.career.digests import digests_of
from rlprob.history.derived import Derived
from rlprob.history.store import History
from rlprob.history.summary import MatchFilter
from rlprob.history.transfer import Progress
from rlprob.match.events import MODES, Mode
from rlprob.pipeline.record import MatchRecord
from rlprob.rating.changes import rate_career
from rlprob.rating.formulas import formula
from rlprob.rating.performance import rated_match
from rlprob.rating.types import ModeRating, RatedMatch
from rlprob.review.digest import digest_version


def rating_history(
    history: History, account: str, version: int | None = None, progress: Progress | None = None
) -> dict[Mode, ModeRating]:
    """The rating in each mode with a rated match. Replays, being hand-picked, are left out."""
    chosen = formula(version)
    rows = history.summaries(MatchFilter(account=account, ranked=True, own_play=True))
    ids = [row.id for row in reversed(rows) if row.won is not None]
    digests = digests_of(history, ids, progress)

    def rated(record: MatchRecord) -> RatedMatch | None:
        return rated_match(record, digests.get(record.info.id))

    matches = Derived("rating", digest_version(), RatedMatch).of(history, ids, rated).values()
    careers = {mode: [match for match in matches if match.mode == mode] for mode in MODES}
    return {mode: rate_career(career, chosen) for mode, career in careers.items() if career}
