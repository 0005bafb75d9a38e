import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from installer.build import check_names
from installer.launchers import version_numbers
from installer.runtime import QT_MODULES
from installer.tools import HERE, PROJECT, VERSION, Failure


def test_every_dependency_is_pinned_at_a_version_that_it_allows():
    lines = (HERE / "pins.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    for wanted in map(Requirement, project["dependencies"]):
        assert wanted.specifier.contains(pins[canonicalize_name(wanted.name)]), wanted


def test_the_qt_modules_shipped_are_those_that_the_windows_import():
    sources = "".join(path.read_text("utf-8") for path in (PROJECT / "ui").rglob("*.py"))
    assert set(re.findall(r"PySide6(?:\.| import )Qt(\w+)", sources)) == set(QT_MODULES)


def test_the_changelog_begins_with_this_version_as_the_release_takes_its_notes_from_it():
    assert re.findall(r"(?m)^## (.*)", (PROJECT / "CHANGELOG.md").read_text("utf-8"))[0] == VERSION


@pytest.mark.parametrize(
    ("version", "numbers"),
    [("0.1.0", "0100"), ("2.3", "2300"), ("1.2.3rc4", "1230"), ("1.2.dev5", "1200")],
)
def test_a_version_becomes_four_numbers(version, numbers):
    assert version_numbers(version) == list(numbers)


@pytest.mark.parametrize(("name", "fault"), [("lib", "by its case"), ("x" * 140, "too long")])
def test_a_name_that_windows_cannot_unpack_stops_the_build(tmp_path, name, fault):
    (tmp_path / "Lib").mkdir()
    check_names(tmp_path)
    if (tmp_path / name).exists():
        pytest.skip("this disk cannot hold names that differ only by case")
    (tmp_path / name).mkdir()
    with pytest.raises(Failure, match=fault):
        check_names(tmp_path)
