"""This PC's copies of the game, listed or chosen by hand, and what their files say."""

import contextlib
import os
from pathlib import Path

from rlprob.errors import RlprobError, saving
from rlprob.files import write_json
from rlprob.game.connection import Ports
from rlprob.home import Home
from rlprob.setup.launchers import STEAM_INSTALL, Game, Places, json_field, listed_games
from rlprob.setup.stats_api import DEFAULT_PORT, DEFAULT_WEB_PORT, plan, read_ini
from rlprob.text import say

_TEMPLATE = "TAGame/Config/DefaultStatsAPI.ini"


def find_games() -> list[Game]:
    """Every copy, the one played last first."""
    places = Places.here()
    native, games = places.user_folder, listed_games(places)
    chosen = _chosen(native)
    if chosen and chosen.ini not in game_inis(games):
        games.insert(0, chosen)
    if os.path.isdir(native) and all(game.user_folder != native for game in games):
        games.append(Game("", None, native))
    return sorted(dict.fromkeys(games), key=lambda game: modified_at(game.log), reverse=True)


def remember_ini(ini: Path) -> None:
    """Note this ini, so that `find_games` also gives the copy that it belongs to."""
    read_ini(ini)  # refuses any other kind of file
    with saving(say("Your choice of ini"), _chosen_note().parent):
        write_json(_chosen_note(), {"version": 1, "ini": os.path.abspath(ini)})


def game_inis(games: list[Game]) -> list[Path]:
    """The copies' inis, each once: on Windows, Steam and Epic share one."""
    return list(dict.fromkeys(ini for game in games if (ini := game.ini)))


def template_of(ini: Path) -> Path | None:
    """The file from which the game rebuilds this ini; the newest, if several copies share it."""
    real = Path(os.path.realpath(ini))
    installs = [
        game.install
        for game in find_games()
        if game.install and game.ini and Path(os.path.realpath(game.ini)) == real
    ]
    # A named ini may be in an install, or a Proton prefix, that no launcher lists.
    installs += real.parents[2:3]
    installs += [up.parent / STEAM_INSTALL for up in real.parents if up.name == "compatdata"]
    templates = [install / _TEMPLATE for install in installs if os.path.isfile(install / _TEMPLATE)]
    if any(Path(os.path.realpath(template)) == real for template in templates):
        return None
    return max(templates, key=modified_at, default=None)


def modified_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def game_ports(ini: Path | None = None) -> Ports:
    """The ports in the ini, else the defaults; `None` for one that is turned off."""
    for path in [ini] if ini else game_inis(find_games()):
        try:
            api = plan(read_ini(path))
        except RlprobError:
            continue
        return Ports(api.port or None, api.web_port or None)
    return Ports(DEFAULT_PORT, DEFAULT_WEB_PORT)


def game_rate() -> float | None:
    """The states a second that the ini asks for, if there is one and it has the API on."""
    for path in game_inis(find_games()):
        with contextlib.suppress(RlprobError):
            api = plan(read_ini(path))
            return None if "PacketSendRate" in api.changes else api.rate
    return None


def replay_folder() -> Path | None:
    """Where the game saves replays."""
    for game in find_games():
        names = ("Demos", "DemosEpic") if game.launcher == "Steam" else ("DemosEpic", "Demos")
        for name in names:
            if os.path.isdir(game.user_folder / name):
                return game.user_folder / name
    return None


def _chosen_note() -> Path:
    return Home.default().root / "game.json"


def _chosen(native: Path) -> Game | None:
    """The remembered ini's copy. Its `TAGame/Config` is in Documents or in the install."""
    name = json_field(_chosen_note(), "ini")
    if not (isinstance(name, str) and os.path.isfile(name)):
        return None
    ini = Path(name)
    folder = ini.parent.parent
    if os.path.isfile(ini.with_name("DefaultStatsAPI.ini")) and ini.parent.name == "Config":
        return Game("", folder.parent, native, ini)
    return Game("", None, folder if ini.parent.name == "Config" else ini.parent, ini)
