"""Which matches get a number, and why the others do not."""

from typing import Literal

import msgspec

from rlprob.match.events import Mode
from rlprob.shipped import shipped_json
from rlprob.text import Text, say

NO_NUMBER: dict[str, Text] = {
    "saved_replay": say("No forecast for a saved replay"),
    "free_play": say("No forecast in free play"),
    "training": say("No forecast in training"),
    "offline": say("No forecast for exhibition and season matches"),
    "4v4": say("No forecast for 4v4"),
    "snow_day": say("No forecast for Snow Day"),
    "labs": say("No forecast for Rocket Labs"),
    "hoops": say("No forecast for Hoops"),
    "rumble": say("No forecast for Rumble"),
    "dropshot": say("No forecast for Dropshot"),
    "heatseeker": say("No forecast for Heatseeker"),
    "other": say("No forecast for this mode: only standard 1v1, 2v2 and 3v3 get one"),
}


class Rules(msgspec.Struct, frozen=True):
    """What kind of standard match a playlist is. With no `mode`, the roster gives it."""

    kind: Literal["ranked", "casual", "tournament", "private", "unknown"]
    mode: Mode | None = None


class _Table(msgspec.Struct):
    standard: dict[int, Rules]
    other: dict[int, str]
    arena_prefixes: dict[str, str]


_TABLE = shipped_json("data", "playlists.json", _Table)


def rules_for(playlist: int | None, arena: str) -> Rules | str:
    """The match's rules, or a key of `NO_NUMBER`."""
    if playlist is None:
        rules = Rules("unknown")
    elif playlist in _TABLE.standard:
        rules = _TABLE.standard[playlist]
    else:
        return _TABLE.other.get(playlist, "other")
    if rules.mode is None:
        for prefix, reason in _TABLE.arena_prefixes.items():
            if arena.lower().startswith(prefix):
                return reason
    return rules
