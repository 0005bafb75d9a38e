"""The game rebuilds the player's ini at launch if its stamp is older than the template."""

import json

import pytest

from rlprob.setup.doctor import examine_game
from rlprob.setup.ini import read_stats_api, turn_on
from rlprob.setup.install import find_games
from rlprob.setup.launchers import Places
from tests.support.installs import (
    SHIPPED_INI,
    install_game,
    pretend_pc,
    steam_install,
    write,
    write_template,
)

UPDATE = 1790000000
ON = SHIPPED_INI.replace("Rate=0", "Rate=10")
RESTAMPED = ON.replace("1777000000", str(UPDATE))


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    return pretend_pc(tmp_path, monkeypatch)


def ini_finding():
    return next(each for each in examine_game(find_games(), True) if each.check == "ini")


@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
@pytest.mark.parametrize("before", [SHIPPED_INI, ON, ON.replace("1777000000.000000", "junk")])
def test_the_edit_takes_the_templates_time(user, before, codec):
    ini = write(install_game(user), before.encode(codec))
    template = write_template(steam_install(user), UPDATE + 0.75)
    assert turn_on(ini).read_bytes() == before.encode(codec)
    assert ini.read_bytes() == RESTAMPED.encode(codec)
    assert template.stat().st_mtime == UPDATE + 0.75
    assert turn_on(ini) is None


def test_the_doctor_warns_between_the_update_and_the_launch(user):
    ini = write(install_game(user), ON)
    assert ini_finding().level == "ok"
    write_template(steam_install(user), UPDATE)
    found = ini_finding()
    assert (found.level, found.mend) == ("problem", ini)
    assert "next launch" in str(found.title)
    turn_on(ini)
    assert ini_finding().level == "ok"


def test_a_newer_stamp_is_never_lowered(user):
    ini = install_game(user)
    write_template(steam_install(user), 1700000000)
    turn_on(ini)
    assert ini.read_bytes() == ON.encode()


def test_a_rebuild_that_leaves_the_api_on_is_no_problem(user):
    ini = write(install_game(user), ON)
    write_template(steam_install(user), UPDATE, ON)
    assert read_stats_api(ini).on


def test_the_template_itself_is_not_stamped(user):
    template = write_template(steam_install(user), UPDATE)
    turn_on(template)
    assert template.read_bytes() == ON.encode()
    assert read_stats_api(template).on


def test_copies_that_share_an_ini_give_it_the_newest_time(user, tmp_path, monkeypatch):
    ini, epic = install_game(user), tmp_path / "Epic"
    write_template(epic, UPDATE)
    write(tmp_path / "m/a.item", json.dumps({"AppName": "Sugar", "InstallLocation": str(epic)}))
    places = Places(user.parents[2], (tmp_path / "Steam",), tmp_path / "m")
    monkeypatch.setattr(Places, "here", lambda: places)
    turn_on(ini)
    assert ini.read_bytes() == RESTAMPED.encode()


@pytest.mark.parametrize(
    "folder", ["common/rocketleague", "compatdata/252950/pfx/drive_c/users/a/Documents/b"]
)
def test_a_named_ini_goes_by_its_own_unlisted_install(user, tmp_path, folder):
    write_template(steam_install(user), UPDATE + 99)
    write_template(tmp_path / "games/common/rocketleague", UPDATE)
    ini = write(tmp_path / "games" / folder / "TAGame/Config/TAStatsAPI.ini", SHIPPED_INI)
    turn_on(ini)
    assert ini.read_bytes() == RESTAMPED.encode()
