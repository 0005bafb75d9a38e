"""French is complete: every template that a window can show has one, and none is left over."""

import ast
import json
import string
from collections import defaultdict
from pathlib import Path

from rlprob.ui.i18n import read_catalogue

PROJECT = Path(__file__).parents[1]


def templates():
    found = set()
    for path in [*PROJECT.glob("rlprob/**/*.py"), *PROJECT.glob("ui/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("say", "tr"):
                first = node.args[0]
                assert not isinstance(first, ast.JoinedStr), f"{path}:{node.lineno}: an f-string"
                choices = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                found |= {each.value for each in choices if isinstance(each, ast.Constant)}
    return found


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def test_every_template_is_translated_and_every_translation_is_used():
    english, french = templates(), read_catalogue("fr")
    assert sorted(english - french.keys()) == []
    assert sorted(french.keys() - english) == []


def test_translations_take_the_same_values():
    french = read_catalogue("fr")
    assert [key for key, text in french.items() if fields(key) != fields(text)] == []


def test_no_template_is_translated_in_two_ways():
    ways = defaultdict(set)
    for path in PROJECT.glob("ui/translations/fr/*.json"):
        for english, french in json.loads(path.read_text(encoding="utf-8")).items():
            ways[english].add(french)
    assert {english: french for english, french in ways.items() if len(french) > 1} == {}
