"""Translation. Each language is a folder of JSON files that map English templates to its own."""

import json
from importlib import resources

from PySide6.QtCore import QLocale

from rlprob.text import Text

LANGUAGES = ("en", "fr")

_catalogue: dict[str, str] = {}
_language = "en"


def read_catalogue(language: str) -> dict[str, str]:
    folder = resources.files(__package__) / "translations" / language
    catalogue: dict[str, str] = {}
    if folder.is_dir():
        for file in sorted(folder.iterdir(), key=lambda file: file.name):
            catalogue |= json.loads(file.read_text(encoding="utf-8"))
    return catalogue


def set_language(choice: str) -> None:
    """Windows that are already open must be rebuilt afterwards."""
    global _catalogue, _language
    wanted = QLocale.system().name()[:2] if choice == "system" else choice
    _language = wanted if wanted in LANGUAGES else "en"
    _catalogue = read_catalogue(_language)
    QLocale.setDefault(QLocale("fr_FR" if _language == "fr" else "en_GB"))


def language() -> str:
    return _language


class _DecimalComma(float):
    def __format__(self, spec: str) -> str:
        return format(float(self), spec).replace(".", ",")


def _localise(value: object) -> object:
    return _DecimalComma(value) if _language == "fr" and isinstance(value, float) else value


def tr(text: Text | str, /, **values: object) -> str:
    """Render a `Text`, or a literal template with its values, in the player's language."""
    if isinstance(text, str):
        text = Text(text, values)
    return text.render(lambda template: _catalogue.get(template, template), _localise)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves "MMR" in the rest alone."""
    return text[:1].upper() + text[1:]
