import sys

import pytest

from installer.tools import Failure, cached, require, run


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def test_every_missing_program_is_named_with_its_package(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Failure, match=r"(?s)makensis: apt install nsis.*Xvfb: apt install xvfb"):
        require("makensis", "Xvfb")


def test_a_failed_program_is_quoted():
    with pytest.raises(Failure, match=r"(?s)^no room.*ended with 1"):
        run(sys.executable, "-c", "raise SystemExit('no room')")


def test_a_folder_is_made_again_only_when_its_recipe_changes():
    (cached("part", 1, lambda folder: folder.mkdir()) / "old").touch()
    assert (cached("part", 1, lambda folder: folder.mkdir()) / "old").exists()
    assert not (cached("part", 2, lambda folder: folder.mkdir()) / "old").exists()


def test_a_folder_left_half_made_is_not_used():
    def fail_half_way(folder):
        (folder / "half").mkdir(parents=True)
        raise Failure("the network went")

    cached("part", 1, lambda folder: folder.mkdir())
    with pytest.raises(Failure):
        cached("part", 2, fail_half_way)
    assert not (cached("part", 1, lambda folder: folder.mkdir()) / "half").exists()
