"""The stream page as one HTML file, with its words in every language."""

import json
from functools import cache
from urllib.parse import urlencode

from rlprob.forecast.why import LABELS
from rlprob.languages import LANGUAGE_CODES, read_language
from rlprob.settings import Settings
from rlprob.shipped import shipped_file

_LABELS_SHOWN = ("short_handed", "opponents_short_handed", "late_join", "assumes_standard_rules")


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
    languages = json.dumps({code: _in_language(code, script) for code in LANGUAGE_CODES})
    page = page.replace("/* page.css */", style).replace("/* page.js */", script)
    return page.replace("/* languages */", languages.replace("<", "\\u003c"))


def _in_language(code: str, script: str) -> dict[str, object]:
    language = read_language(code)
    return {
        "decimalPoint": language.decimal_point,
        "words": {key: text for key, text in language.words.items() if f'tr("{key}"' in script},
        "labels": {
            key: language.translate(text.template)
            for key, text in LABELS.items()
            if key in _LABELS_SHOWN
        },
    }
