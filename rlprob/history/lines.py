"""The command contract's `result` line."""

from rlprob.history.summary import MatchSummary
from rlprob.match.events import Ended, MatchInfo


def result_line(info: MatchInfo | MatchSummary, result: Ended | MatchSummary) -> dict[str, object]:
    """A match's result as JSON fields. A summary can stand for both arguments."""
    return {
        "type": "result",
        "match": info.id,
        "mode": info.mode,
        "ranked": info.ranked,
        "team": info.team,
        "score": list(result.score),
        "winner": result.winner,
        "ending": result.ending,
    }
