"""The names of the game's ranks."""

from functools import cache
from typing import Any

from rlprob.shipped import shipped_json


@cache
def tier_names() -> tuple[str, ...]:
    """The ranks' names by tier: 0 is unranked and 22 the highest."""
    return tuple(shipped_json("data", "ranks.json", dict[str, Any])["tiers"])
