"""One setting's value as a person may type it, and what to say when it will not do."""

import difflib
import re
import unicodedata
from typing import Any

import msgspec
from msgspec import inspect

from rlprob.settings import Settings
from rlprob.text import Text, say

_TYPES = {field.name: field.type for field in msgspec.structs.fields(Settings)}
_SWITCH_WORDS = {"yes": True, "on": True, "no": False, "off": False}


def fold(word: str) -> str:
    """A word in one spelling: the same for `hide_names`, `Hide names` and `hideNames`."""
    plain = unicodedata.normalize("NFKC", word)
    return re.sub(r"[\s_-]", "", plain).casefold().replace("color", "colour")


def read_value(name: str, value: object) -> Any:
    """The value as the setting holds it. Raises `ValueError` if it cannot take it."""
    kind = inspect.type_info(_TYPES[name])
    if isinstance(value, str):
        if isinstance(kind, inspect.LiteralType):
            value = {fold(str(choice)): choice for choice in kind.values}.get(fold(value), value)
        elif isinstance(kind, inspect.BoolType):
            value = _SWITCH_WORDS.get(fold(value), fold(value))
        elif isinstance(kind, inspect.IntType):
            value = value.strip().removesuffix("%").strip()
        else:
            # Pasted text brings no-break spaces; encoding refuses half of a surrogate pair.
            value = value.replace("\u00a0", " ").strip().encode().decode()
    try:
        read = msgspec.convert(value, _TYPES[name], strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(f"{name}: {error}") from error
    if isinstance(read, tuple) and not all(0 <= fraction <= 1 for fraction in read):
        raise ValueError(f"{name}: expected fractions from 0 to 1")
    return read


def expectation(name: str, value: object) -> Text:
    match inspect.type_info(_TYPES[name]):
        case inspect.LiteralType(values=values):
            choices = [str(choice) for choice in values]
            for close in difflib.get_close_matches(str(value)[:40].casefold(), choices, n=1):
                return say('Did you mean "{choice}"?', choice=close)
            return say("Use one of: {choices}.", choices=", ".join(choices))
        case inspect.BoolType():
            return say("Use true or false.")
        case inspect.IntType(ge=low, le=high):
            return say("Use a whole number from {low} to {high}.", low=low, high=high)
        case inspect.StrType():
            return say("Use text in double quotes.")
    return say("Use null, or two numbers from 0 to 1 in square brackets.")


def limits(name: str) -> tuple[int, int]:
    """The lowest and highest value of a setting that is a whole number."""
    kind = inspect.type_info(_TYPES[name])
    assert isinstance(kind, inspect.IntType) and kind.ge is not None and kind.le is not None
    return kind.ge, kind.le
