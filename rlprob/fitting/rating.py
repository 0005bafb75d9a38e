"""Setting a formula's accuracy bar and its par from real matches."""

from collections.abc import Iterator, Sequence
from statistics import fmean, quantiles

from msgspec.structs import replace

from rlprob.match.events import MODES
from rlprob.pipeline.record import MatchRecord
from rlprob.rating.formulas import REFERENCE_K, Formula
from rlprob.rating.performance import rated_match
from rlprob.rating.types import RatedMatch
from rlprob.review.digest import digest_review
from rlprob.review.types import Review


def every_seat(record: MatchRecord, review: Review) -> Iterator[RatedMatch]:
    """The match as each of its players would have had it rated."""
    for player in record.info.players:
        info = replace(record.info, local_seat=player.seat, team=player.team)
        players = tuple(replace(p, local=p.seat == player.seat) for p in review.players)
        digest = digest_review(replace(review, players=players, team=player.team), 0.0)
        if match := rated_match(replace(record, info=info), digest):
            # A leaver in the corpus looks idle, and lapses must not lift everyone else's par.
            yield replace(match, performance=replace(match.performance, idle=False))


def fit_formula(formula: Formula, matches: Sequence[RatedMatch]) -> Formula:
    """Set the bar so that a quarter have high accuracy, and the par so modifiers average zero."""
    by_mode = {mode: [match for match in matches if match.mode == mode] for mode in MODES}
    bars = {
        mode: round(quantiles(filter(None, (m.performance.accuracy for m in each)))[-1], 1)
        for mode, each in by_mode.items()
    }
    unlevelled = replace(formula, high_accuracy=bars, par={})
    par = {mode: round(-mean_modifier(unlevelled, each), 2) for mode, each in by_mode.items()}
    return replace(unlevelled, par=par)


def mean_modifier(formula: Formula, matches: Sequence[RatedMatch]) -> float:
    return fmean(
        sum(part.points for part in formula.parts(match.performance, match.mode, REFERENCE_K))
        for match in matches
    )
