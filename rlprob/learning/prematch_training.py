"""Training one account's model for one mode from the history."""

from types import GenericAlias
from typing import Any

import numpy as np

from rlprob.arrays import Array
from rlprob.forecast.factors import COLUMNS, VALUES_VERSION, match_factors
from rlprob.history.derived import Derived
from rlprob.history.store import History
from rlprob.learning.comparison import choose, compare
from rlprob.learning.exact import fit_exactly
from rlprob.learning.laplace import fit
from rlprob.learning.prematch_store import Trained, save_trained, training_matches
from rlprob.match.events import Mode
from rlprob.pipeline.record import MatchRecord

# Years of play. It keeps the work after each match from growing for ever.
LATEST_MATCHES = 5000

_ROW: Any = GenericAlias(tuple, (float,) * len(COLUMNS))


def train_prematch(history: History, account: str, mode: Mode, exact: bool = False) -> Trained:
    """Compare the variants, fit the chosen one to every match, and save it."""
    revision = history.revision(account, mode)  # first, so that a match stored meanwhile shows
    x, won = training_rows(history, account, mode)
    comparison = compare(x, won)
    variant = choose(comparison, len(won))
    exact = exact and len(won) > 0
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
    won = {match.id: match.won for match in reversed(latest) if match.won is not None}

    def factors(record: MatchRecord) -> tuple[float, ...]:
        past = history.past(account, record.lobby.started_at)
        return match_factors(record.info, record.lobby, past).values

    cache = Derived("factors", VALUES_VERSION, _ROW)
    rows = cache.of(history, list(won), factors, heading_only=True)
    x = np.array(list(rows.values()), float).reshape(-1, len(COLUMNS))
    return x, np.array([won[match_id] for match_id in rows], float)
