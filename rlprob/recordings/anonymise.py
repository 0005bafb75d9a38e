"""A recording that can be shared: every name and id is replaced, the same way throughout."""

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator

# Text is replaced unless it is known to be harmless, so a field added by the game cannot leak.
_HARMLESS = {"Arena", "EventName", "Type", "PickupClass", "BoostType"}
_KINDS = {"Name": "Player", "PlayerName": "Player", "Teams": "Team", "Winner": "Team"}
_ORDINARY = {("Team", "Blue"), ("Team", "Orange")}
_PLAYER_ID = re.compile(r"(\w{1,16})\|(.*)\|(\d{1,2})", re.DOTALL)
_EVENT = re.compile(r"[\w.]{1,64}", re.ASCII)
# No measurement is this large, but an account number is.
_LEAST_ID_NUMBER = 10**12


def anonymise(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Anonymise JSON Lines. What cannot be read could hold anything, so only its place stays."""
    aliases = _Aliases()
    t = 0.0
    for line in lines:
        event = "Unreadable"
        try:
            envelope = json.loads(line.decode(errors="replace"))
            t = float(envelope.get("t", t))
            if _EVENT.fullmatch(envelope["Event"]):
                event = envelope["Event"]
            data = aliases.payload(envelope["Data"], ours=event.startswith("rlprob."))
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            data = "unreadable"
        yield (_compact({"t": t, "Event": event, "Data": data}) + "\n").encode()


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class _Aliases:
    def __init__(self) -> None:
        self._numbers: dict[str, dict[str, int]] = defaultdict(dict)
        # Match ids differ between recordings, so that two can be played into one history.
        self._prefix = secrets.token_hex(12).upper()

    def payload(self, data: object, *, ours: bool) -> object:
        if isinstance(data, str):
            return data and _compact(self._replace(json.loads(data), "", ours))
        return self._replace(data, "", ours)

    def _replace(self, value: object, key: str, ours: bool) -> object:
        match value:
            case dict():
                return {
                    name: self._replace(
                        item, key if (key, name) == ("Teams", "Name") else name, ours
                    )
                    for name, item in value.items()
                    if name != "Loadout" and "|" not in name
                }
            case list():
                return [self._replace(item, key, ours) for item in value]
            case str() if value and key not in _HARMLESS and (key == "MatchGuid" or not ours):
                return self._alias(key, value)
            case int() if value >= _LEAST_ID_NUMBER:
                return self._number("Number", str(value))
        return value

    def _alias(self, key: str, text: str) -> str:
        if key == "MatchGuid":
            return f"{self._prefix}{self._number(key, text):08X}"
        if key == "PrimaryId" and (parts := _PLAYER_ID.fullmatch(text)):
            platform, account, screen = parts.groups()
            return f"{platform}|{0 if account == '0' else self._number(key, account)}|{screen}"
        kind = _KINDS.get(key, "Text")
        return text if (kind, text) in _ORDINARY else f"{kind} {self._number(kind, text)}"

    def _number(self, kind: str, text: str) -> int:
        known = self._numbers[kind]
        return known.setdefault(text, len(known) + 1)
