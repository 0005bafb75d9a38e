"""The names of the game's ranks."""

import json
from functools import cache
from importlib import resources


@cache
def tier_names() -> tuple[str, ...]:
    """Indexed by tier: 0 is unranked and 22 the highest."""
    table = resources.files("rlprob.data").joinpath("ranks.json").read_text(encoding="utf-8")
    return tuple(json.loads(table)["tiers"])
