"""The stream page as one HTML file, with its words in every language."""

import json
from functools import cache
from urllib.parse import urlencode

from rlprob.forecast.types import Label
from rlprob.forecast.why import LABELS
from rlprob.languages import LANGUAGE_CODES, read_language
from rlprob.settings import Settings
from rlprob.shipped import shipped_file
from rlprob.text import say

_WORDS = {
    "chance": say("Win chance"),
    "blueToWin": say("Blue to win"),
    "final": say("Final"),
    "byForfeit": say("By forfeit"),
    "victory": say("Victory"),
    "defeat": say("Defeat"),
    "blueWins": say("Blue wins"),
    "orangeWins": say("Orange wins"),
    "noResult": say("No result"),
    "overtime": say("OT"),
    "tonight": say("Tonight"),
    "atKickoff": say("{percent}% at kickoff"),
    "record": say("{wins} W – {losses} L"),
    "winStreak": say("{count} wins in a row"),
    "lossStreak": say("{count} losses in a row"),
    "expected": say("{wins} wins expected"),
    "fewExpected": say("{under_two} wins expected"),  # a singular in some languages
}
_LABELS_SHOWN: tuple[Label, ...] = (
    "short_handed",
    "opponents_short_handed",
    "late_join",
    "assumes_standard_rules",
)


def page_url(url: str, settings: Settings, language: str) -> str:
    """The address that makes the page match the overlay."""
    options = {"lang": language}
    if settings.calm:
        options["calm"] = "1"
    if settings.colour_blind:
        options["palette"] = "colour-blind"
    return f"{url}?{urlencode(options)}"


@cache
def page_html() -> str:
    page, style, script = (
        shipped_file("stream", f"page.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    languages = json.dumps({code: _in_language(code) for code in LANGUAGE_CODES})
    page = page.replace("/* page.css */", style).replace("/* page.js */", script)
    return page.replace("/* languages */", languages.replace("<", "\\u003c"))


def _in_language(code: str) -> dict[str, object]:
    language = read_language(code)
    return {
        "decimalPoint": language.decimal_point,
        "words": {key: language.translate(text.template) for key, text in _WORDS.items()},
        "labels": {label: language.translate(LABELS[label].template) for label in _LABELS_SHOWN},
    }
