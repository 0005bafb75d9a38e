import configparser
import zipfile
from pathlib import PurePosixPath

import pytest

from installer.tools import PROJECT
from installer.wheel import build_wheel, source_files

INSTALLED_AS = {
    "rlprob": "rlprob",
    "ui": "rlprob/ui",
    "models": "rlprob/models",
    "data": "rlprob/data",
}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    if not (PROJECT / ".git").exists():
        pytest.skip("needs a git checkout")
    path = build_wheel(tmp_path_factory.mktemp("dist"), "--no-build-isolation", "--no-index")
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_it_holds_every_source_and_data_file_and_nothing_else(wheel):
    parts = (name.partition("/") for name in source_files())
    wanted = {f"{INSTALLED_AS[top]}/{rest}" for top, _, rest in parts if top in INSTALLED_AS}
    assert {"rlprob/ui/icons/rlprob.ico", "rlprob/models/live.json"} < wanted
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted


def test_it_installs_one_top_level_package(wheel):
    tops = {PurePosixPath(name).parts[0] for name in wheel.namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"rlprob"}


def test_it_brings_the_command_and_the_licence(wheel):
    about = {PurePosixPath(name).name: name for name in wheel.namelist() if ".dist-info/" in name}
    entries = configparser.ConfigParser()
    entries.read_string(wheel.read(about["entry_points.txt"]).decode())
    assert dict(entries["console_scripts"]) == {"rlprob": "rlprob.cli.main:main"}
    assert wheel.read(about["LICENSE"]) == (PROJECT / "LICENSE").read_bytes()
