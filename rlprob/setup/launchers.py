"""Finding the game through its launchers, since anti-cheat hides the running program's path."""

import contextlib
import json
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import platformdirs

STEAM_APP = "252950"
EPIC_APP = "Sugar"
_USER_FOLDER = "My Games/Rocket League/TAGame"
STEAM_INSTALL = "common/rocketleague"
_LIBRARY = re.compile(r'"(?:path|\d+)"\s+"([^"/\\]*[/\\][^"]*)"', re.IGNORECASE)
_MAX_LAUNCHER_BYTES = 1 << 20


@dataclass(frozen=True)
class Game:
    """One copy. `user_folder` is its `TAGame` in Documents, which exists once it has been run."""

    launcher: str
    install: Path | None
    user_folder: Path
    chosen_ini: Path | None = None

    @property
    def ini(self) -> Path | None:
        """The Stats API ini that the game obeys."""
        candidates = [self.user_folder / "Config" / "TAStatsAPI.ini"]
        if self.install:
            config = self.install / "TAGame" / "Config"
            candidates += [config / "TAStatsAPI.ini", config / "DefaultStatsAPI.ini"]
        return next(filter(os.path.isfile, candidates), self.chosen_ini)

    @property
    def system_settings(self) -> Path:
        return self.user_folder / "Config" / "TASystemSettings.ini"

    @property
    def log(self) -> Path:
        return self.user_folder / "Logs" / "Launch.log"


@dataclass(frozen=True)
class Places:
    """Where this machine's launchers keep their records."""

    documents: Path
    steam: tuple[Path, ...] = ()
    epic_manifests: Path | None = None
    heroic: tuple[Path, ...] = ()

    @classmethod
    def here(cls) -> "Places":
        # On Windows this asks the Known Folder API, which knows where OneDrive has moved it.
        documents = platformdirs.user_documents_path()
        if sys.platform == "win32":
            program_data = Path(os.environ.get("PROGRAMDATA", "C:/ProgramData"))
            programs = Path(os.environ.get("PROGRAMFILES(X86)", "C:/Program Files (x86)"))
            return cls(
                documents,
                (*_steam_in_registry(), programs / "Steam"),
                program_data / "Epic/EpicGamesLauncher/Data/Manifests",
                (platformdirs.user_config_path("heroic", appauthor=False, roaming=True),),
            )
        home = Path.home()
        return cls(
            documents,
            steam=(
                home / ".steam/steam",
                home / ".local/share/Steam",
                home / ".var/app/com.valvesoftware.Steam/.local/share/Steam",
                home / "snap/steam/common/.local/share/Steam",
            ),
            heroic=(
                platformdirs.user_config_path("heroic"),
                home / ".var/app/com.heroicgameslauncher.hgl/config/heroic",
            ),
        )

    @property
    def user_folder(self) -> Path:
        """The game's folder in Documents, where it runs without Wine."""
        return self.documents / _USER_FOLDER


def listed_games(places: Places) -> list[Game]:
    native = places.user_folder
    return [*_steam(places, native), *_epic(places, native), *_heroic(places, native)]


def _steam_in_registry() -> list[Path]:
    if sys.platform == "win32":
        import winreg

        with (
            contextlib.suppress(OSError),
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Valve\Steam") as key,
        ):
            return [Path(str(winreg.QueryValueEx(key, "SteamPath")[0]))]
    return []


def _steam(places: Places, native: Path) -> Iterator[Game]:
    listed = [
        Path(library.replace("\\\\", "\\"))
        for root in places.steam
        for folder in ("steamapps", "config")
        for library in _LIBRARY.findall(_text(root / folder / "libraryfolders.vdf"))
    ]
    libraries = dict.fromkeys(
        Path(os.path.realpath(library / "steamapps"))
        for library in (*places.steam, *listed)
        if os.path.isdir(library)
    )
    for library in libraries:
        install = library / STEAM_INSTALL
        if os.path.isdir(install / "TAGame"):
            # Proton's prefix is usually beside the game, but can be in another library.
            prefixes = [apps / "compatdata" / STEAM_APP for apps in (library, *libraries)]
            yield Game("Steam", install, _in_prefixes(prefixes) or native)


def _epic(places: Places, native: Path) -> Iterator[Game]:
    for manifest in sorted(places.epic_manifests.glob("*.item")) if places.epic_manifests else ():
        install = _folder(manifest, "InstallLocation")
        if install and json_field(manifest, "AppName") == EPIC_APP:
            yield Game("Epic", install, native)


def _heroic(places: Places, native: Path) -> Iterator[Game]:
    for root in places.heroic:
        config = root / "GamesConfig" / f"{EPIC_APP}.json"
        prefix = _folder(config, EPIC_APP, "winePrefix") or _folder(config, "winePrefix")
        user_folder = _in_prefixes([prefix]) if prefix else None
        installed = root / "legendaryConfig" / "legendary" / "installed.json"
        install = _folder(installed, EPIC_APP, "install_path")
        if install or user_folder:
            yield Game("Heroic", install, user_folder or native)


def _in_prefixes(prefixes: list[Path]) -> Path | None:
    found = (
        folder
        for prefix in prefixes
        for drive in ("pfx/drive_c", "drive_c")
        if os.path.isdir(prefix / drive)
        for folder in sorted((prefix / drive).glob(f"users/*/*Documents/{_USER_FOLDER}"))
    )
    return next(found, None)


def _text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(_MAX_LAUNCHER_BYTES)
    except OSError:
        return ""


def json_field(path: Path, *keys: str) -> object:
    try:
        value = json.loads(_text(path))
        for key in keys:
            value = value[key]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return value


def _folder(path: Path, *keys: str) -> Path | None:
    value = json_field(path, *keys)
    folder = os.path.expanduser(value) if isinstance(value, str) else ""
    return Path(folder) if os.path.isdir(folder) else None
