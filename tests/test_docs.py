import re
from pathlib import Path
from typing import get_args

import click
import pytest

from rlprob.cli.main import COMMANDS, cli
from rlprob.forecast.why import FACTOR_NAMES, LABELS
from rlprob.home import Home
from rlprob.match.events import Ending

PROJECT = Path(__file__).resolve().parents[1]
README = PROJECT / "README.md"
PAGES = [README, *sorted([*PROJECT.glob("docs/**/*.md"), *PROJECT.glob("models/*.md")])]


def read(path):
    return path.read_text(encoding="utf-8")


def named(path):
    return path.relative_to(PROJECT).as_posix()


each_page = pytest.mark.parametrize("page", PAGES, ids=named)


def links(page):
    """The file and the anchor of each link or picture that stays within the project."""
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', read(page))
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def is_runnable(module):
    path = PROJECT.joinpath(*module.split("."))
    return path.with_suffix(".py").exists() or (path / "__main__.py").exists()


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    page = read(PROJECT / "docs" / "commands.md")
    command = cli.get_command(click.Context(cli), name)
    options = [option for each in command.params for option in each.opts if option[:2] == "--"]
    assert f"`rlprob {name}" in page
    assert [option for option in options if not re.search(rf"{option}(?![\w-])", page)] == []


def test_every_word_of_the_json_lines_is_documented():
    page, words = (
        read(PROJECT / "docs" / "commands.md"),
        (*FACTOR_NAMES, *LABELS, *get_args(Ending)),
    )
    assert [word for word in words if f"`{word}`" not in page] == []


def test_everything_in_the_data_folder_is_documented(home):
    page = read(PROJECT / "docs" / "data.md")
    places = [getattr(home, name) for name, each in vars(Home).items() if type(each) is property]
    assert home.database in places
    assert [place.name for place in places if f"`{place.name}" not in page] == []


@each_page
def test_every_link_and_picture_exists(page):
    assert [path for path, _ in links(page) if not path.exists()] == []


@each_page
def test_every_link_to_a_heading_finds_it(page):
    assert [anchor for path, anchor in links(page) if anchor and anchor not in anchors(path)] == []


def test_the_readme_lists_every_page():
    listed = {README, *(path for path, _ in links(README))}
    assert [named(page) for page in PAGES if page not in listed] == []


def test_every_picture_is_used():
    used = {path for page in PAGES for path, _ in links(page)}
    assert [named(path) for path in PROJECT.glob("docs/images/*") if path not in used] == []


def test_only_the_contributors_page_names_the_data_outside_the_project():
    assert [named(page) for page in PAGES if "../shared" in read(page)] == ["docs/contributing.md"]


@each_page
def test_every_source_file_named_exists(page):
    paths = re.findall(r"(?<![\w/])(?:rlprob|ui|installer|tests)/[\w/]+\.py\b", read(page))
    assert [path for path in paths if not (PROJECT / path).exists()] == []


@each_page
def test_every_module_to_run_exists(page):
    # A part in capitals or angle brackets is a placeholder.
    modules = re.findall(r"python3? -m\s+([a-z_]+(?:\.[a-z_]+)*)(?!\w|\.[\w<])", read(page))
    assert [module for module in modules if not is_runnable(module)] == []


@each_page
def test_every_benchmark_named_exists(page):
    names = re.findall(r"[Bb]enchmark\s+`(\w+)", read(page))
    assert [name for name in names if not is_runnable(f"tests.benchmarks.{name}")] == []
