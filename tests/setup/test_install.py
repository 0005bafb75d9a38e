import json
import os

import pytest

from rlprob.errors import RlprobError
from rlprob.setup.install import (
    find_games,
    game_inis,
    game_ports,
    remember_ini,
    replay_folder,
)
from rlprob.setup.launchers import Game, Places
from tests.support.installs import SECTION, install_game, pretend_pc, write

USER = "My Games/Rocket League/TAGame"
DEFAULT = "TAGame/Config/DefaultStatsAPI.ini"


def games_in(places):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Places, "here", lambda: places)
        return find_games()


def test_steam_is_found_in_a_second_library_with_its_proton_prefix(tmp_path):
    library = tmp_path / "Jeux vidéo"
    write(
        tmp_path / "steam/steamapps/libraryfolders.vdf",
        f'"libraryfolders"\n{{\n"0"\n{{\n"path"\t\t"{tmp_path.as_posix()}/gone"\n}}\n'
        f'"1"\n{{\n"path"\t\t{json.dumps(str(library), ensure_ascii=False)}\n'
        '"apps"\n{\n"252950"\t\t"123"\n}\n}\n}',
    )
    install = library / "steamapps/common/rocketleague"
    user = library / "steamapps/compatdata/252950/pfx/drive_c/users/steamuser/Documents" / USER
    write(install / DEFAULT)
    user.mkdir(parents=True)
    places = Places(tmp_path / "docs", (tmp_path / "steam", tmp_path / "steam", library))
    assert games_in(places) == [Game("Steam", install, user)]


def test_epic_is_found_among_other_and_broken_manifests(tmp_path):
    write(tmp_path / "rl" / DEFAULT)
    write(tmp_path / "m/a.item", "[" * 100_000)
    write(tmp_path / "m/b.item", json.dumps({"AppName": "Other", "InstallLocation": str(tmp_path)}))
    write(tmp_path / "m/c.item", json.dumps({"AppName": "Sugar", "InstallLocation": "a\0b"}))
    manifest = {"AppName": "Sugar", "InstallLocation": str(tmp_path / "rl")}
    write(tmp_path / "m/d.item", json.dumps(manifest).encode("utf-8-sig"))
    games = games_in(Places(tmp_path / "docs", epic_manifests=tmp_path / "m"))
    assert games == [Game("Epic", tmp_path / "rl", tmp_path / "docs" / USER)]


@pytest.mark.parametrize("drive", ["drive_c", "pfx/drive_c"])
def test_heroic_is_found_through_its_wine_prefix(tmp_path, drive):
    config = {"Sugar": {"winePrefix": str(tmp_path / "prefix")}}
    write(tmp_path / "heroic/GamesConfig/Sugar.json", json.dumps(config))
    ini = write(tmp_path / "prefix" / drive / "users/me/Documents" / USER / "Config/TAStatsAPI.ini")
    games = games_in(Places(tmp_path / "docs", heroic=(tmp_path / "heroic",)))
    assert [(game.launcher, game.ini) for game in games] == [("Heroic", ini)]


def test_documents_alone_are_enough_and_the_copy_played_last_comes_first(tmp_path):
    steam = tmp_path / "steam/steamapps"
    write(steam / "common/rocketleague" / DEFAULT)
    prefix = steam / "compatdata/252950/pfx/drive_c/users/steamuser/Documents"
    os.utime(write(prefix / USER / "Logs/Launch.log"), (1, 1))
    write(tmp_path / "docs" / USER / "Logs/Launch.log")
    games = games_in(Places(tmp_path / "docs", (tmp_path / "steam",)))
    assert [game.launcher for game in games] == ["", "Steam"]


def test_the_ini_is_the_one_that_the_game_obeys(tmp_path):
    game = Game("Steam", tmp_path / "rl", tmp_path / "user")
    assert game.ini is None
    for name in (f"rl/{DEFAULT}", "rl/TAGame/Config/TAStatsAPI.ini", "user/Config/TAStatsAPI.ini"):
        path = write(tmp_path / name)
        assert game_inis([game, game]) == [path]


def test_ports_and_replays_come_from_the_game_or_else_the_defaults(tmp_path, monkeypatch):
    user = pretend_pc(tmp_path, monkeypatch)
    assert (game_ports(), replay_folder()) == ((49123, 49124), None)
    ini = write(install_game(user), f"{SECTION}\nPort=5000\nWebPort=0\n")
    (user / "Demos").mkdir()
    assert (game_ports(), replay_folder()) == ((5000, None), user / "Demos")
    write(ini, b"\x01\x02")
    assert game_ports() == (49123, 49124)


def test_documents_are_where_the_system_says(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "OneDrive/Docs")
    assert Places.here().documents == tmp_path / "OneDrive/Docs"


def test_an_ini_chosen_in_documents_brings_its_ports_and_log(tmp_path, monkeypatch):
    pretend_pc(tmp_path, monkeypatch)
    user = tmp_path / "lutris" / USER
    ini = write(user / "Config/TAStatsAPI.ini", f"{SECTION}\nPort=5000\nWebPort=0\n")
    remember_ini(ini)
    assert [(game.ini, game.log) for game in find_games()] == [(ini, user / "Logs/Launch.log")]
    assert game_ports() == (5000, None)
    ini.unlink()
    assert find_games() == []


def test_a_chosen_default_ini_gives_way_to_the_one_that_the_game_then_makes(tmp_path, monkeypatch):
    user = pretend_pc(tmp_path, monkeypatch)
    default = write(tmp_path / "rl" / DEFAULT, SECTION)
    remember_ini(default)
    assert game_inis(find_games()) == [default]
    made = install_game(user)
    assert [(game.launcher, game.ini) for game in find_games()] == [("Steam", made)]


def test_another_kind_of_file_is_not_remembered(tmp_path, monkeypatch):
    pretend_pc(tmp_path, monkeypatch)
    with pytest.raises(RlprobError, match="not the game's Stats API ini"):
        remember_ini(write(tmp_path / "notes.txt", "hello"))
    assert find_games() == []
