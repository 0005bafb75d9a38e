"""Training one account's model for one mode from the history."""

import logging
import struct
from collections.abc import Sequence

import numpy as np

from rlprob.errors import RlprobError
from rlprob.forecast.factors import COLUMNS, FACTORS_VERSION, match_factors
from rlprob.history.store import History
from rlprob.history.summary import MatchSummary
from rlprob.learning.comparison import choose, compare
from rlprob.learning.laplace import Array, fit
from rlprob.learning.prematch_store import Trained, save_trained, training_matches
from rlprob.match.events import Mode

# Years of play. It keeps the work after each match from growing for ever.
LATEST_MATCHES = 5000

_KIND = "factors"
_ROW = struct.Struct(f"<{len(COLUMNS)}d")
_BATCH = 500

_log = logging.getLogger(__name__)


def train_prematch(history: History, account: str, mode: Mode, exact: bool = False) -> Trained:
    """Compare the variants, fit the chosen one to every match, and save it."""
    revision = history.revision(account, mode)  # first, so that a match stored meanwhile shows
    x, won = training_rows(history, account, mode)
    comparison = compare(x, won)
    variant = choose(comparison, len(won))
    exact = exact and len(won) > 0
    if exact:
        from rlprob.learning.exact import fit_exactly

    trained = Trained(
        revision=revision,
        trained_on=len(won),
        method="exact" if exact else "laplace",
        comparison=comparison,
        model=(fit_exactly if exact else fit)(variant, x, won),
    )
    save_trained(history.home, account, mode, trained)
    return trained


def training_rows(history: History, account: str, mode: Mode) -> tuple[Array, Array]:
    """Factors and results, oldest first."""
    latest = history.summaries(training_matches(account, mode), LATEST_MATCHES)
    matches = [match for match in reversed(latest) if match.won is not None]
    rows: dict[str, bytes] = {}
    for start in range(0, len(matches), _BATCH):
        rows |= _factor_rows(history, matches[start : start + _BATCH])
    matches = [match for match in matches if match.id in rows]
    x = np.frombuffer(b"".join(rows[match.id] for match in matches), "<f8")
    return x.reshape(-1, len(COLUMNS)), np.array([match.won for match in matches], float)


def _factor_rows(history: History, matches: Sequence[MatchSummary]) -> dict[str, bytes]:
    cached = history.cached_many(_KIND, FACTORS_VERSION, (match.id for match in matches))
    cached = {match_id: row for match_id, row in cached.items() if len(row) == _ROW.size}
    fresh = {}
    for match in matches:
        if match.id in cached:
            continue
        try:
            record = history.heading(match.id)
        except RlprobError as error:  # one damaged match must not end all learning
            _log.warning("Not training on %s: %s", match.id, error)
            continue
        if record:
            past = history.past(match.account, match.started_at)
            fresh[match.id] = _ROW.pack(*match_factors(record.info, record.lobby, past).values)
    history.cache_many(_KIND, FACTORS_VERSION, fresh)
    return cached | fresh
