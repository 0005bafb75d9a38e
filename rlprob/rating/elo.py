"""Classic Elo."""

import math

from rlprob.text import Text, say

# Where a rating starts, and an opponent stands, when no MMR is known: about mid-ladder.
ANCHOR = 1000.0

_K_BANDS = ((1200, 40), (1800, 32), (2200, 24))  # (rating below which, K)
_TOP_K = 16


def expected_score(own: float, opponent: float) -> float:
    """1 / (1 + 10^((opponent - own) / 400))."""
    return 1 / (1 + math.pow(10, min((opponent - own) / 400, 100)))


def k_factor(rating: float) -> int:
    return next((k for below, k in _K_BANDS if rating < below), _TOP_K)


def k_band(rating: float) -> Text:
    lowest = None
    for below, _ in _K_BANDS:
        if rating < below:
            if lowest is None:
                return say("under {high}", high=below)
            return say("from {low} to {high}", low=lowest, high=below - 1)
        lowest = below
    return say("from {low}", low=lowest)
