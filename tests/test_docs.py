import re
from pathlib import Path

import click
import pytest

from rlprob.cli.main import COMMANDS, cli

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *PROJECT.glob("docs/*.md"), *PROJECT.glob("models/*.md")]


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    page = read(PROJECT / "docs" / "commands.md")
    command = cli.get_command(click.Context(cli), name)
    options = [option for each in command.params for option in each.opts if option[:2] == "--"]
    assert f"`rlprob {name}" in page
    assert [option for option in options if not re.search(rf"{option}(?![\w-])", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_exists(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = read(PROJECT / "README.md")
    assert [page.name for page in PAGES[1:] if f"/{page.name})" not in readme] == []
