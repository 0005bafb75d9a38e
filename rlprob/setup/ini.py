"""The game's Stats API settings: reading them, and turning the API on."""

import itertools
import os
import re
import stat
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rlprob.errors import RlprobError, failing_with, fault
from rlprob.files import write_atomically
from rlprob.setup.ini_text import IniText
from rlprob.text import say

SECTION = "TAGame.MatchStatsExporter_TA"
RATE = 10
DEFAULT_PORT = 49123
DEFAULT_WEB_PORT = 49124

_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_OTHER_GAME_INI = re.compile(r"(TA|Default)(Engine|Game|Input|UI|SystemSettings)\.ini", re.I)


@dataclass(frozen=True)
class StatsApi:
    """The API's settings once `changes` are made to the file. A port of 0 is off."""

    rate: float
    port: int
    web_port: int
    changes: dict[str, str]

    @property
    def on(self) -> bool:
        return not self.changes


def read_stats_api(path: Path) -> StatsApi:
    return _plan(_read(path))


def turn_on(path: Path) -> Path | None:
    """Edit the ini in place. Returns the backup, or `None` if there was nothing to change."""
    ini = _read(path)
    original, changes = bytes(ini), _plan(ini).changes
    if not changes:
        return None
    for key, value in changes.items():
        ini.set(SECTION, key, value)
    refused = say(
        "{path} could not be changed ({cause}). Close the game, check that the disk has "
        "room and that you may write to that folder, and try again.",
        path=str(path),
    )
    with failing_with(refused):
        if not path.stat().st_mode & stat.S_IWUSR:
            raise fault(
                "{path} is read-only. Clear Read-only in its properties and try again.",
                path=str(path),
            )
        # Written through, not replaced, so that its owner, permissions and links stay.
        with path.open("r+b") as file:
            backup = _back_up(path, original)
            file.write(bytes(ini))
            file.truncate()
            file.flush()
            os.fsync(file.fileno())
    return backup


def is_fullscreen(system_settings: Path) -> bool | None:
    """Whether the game takes the whole screen for itself; `None` if the file does not say."""
    try:
        ini = IniText.read(system_settings)
    except RlprobError:
        return None
    fullscreen, borderless = (
        [value.lower() in ("true", "1", "yes", "on") for value in ini.values("SystemSettings", key)]
        for key in ("Fullscreen", "Borderless")
    )
    return fullscreen[-1] and not any(borderless[-1:]) if fullscreen else None


def _read(path: Path) -> IniText:
    ini = IniText.read(path)
    could_be_ours = path.suffix.lower() == ".ini" and not _OTHER_GAME_INI.fullmatch(path.name)
    if not (ini.has_section(SECTION) or (could_be_ours and ini.well_formed)):
        raise fault(
            "{path} is not the game's Stats API ini: it has no [{section}] section. "
            "Choose TAStatsAPI.ini or DefaultStatsAPI.ini.",
            path=str(path),
            section=SECTION,
        )
    return ini


def _plan(ini: IniText) -> StatsApi:
    """Keep whatever works, since other tools rely on it, and change only what does not."""
    found = {
        key: [_number(value) for value in ini.values(SECTION, key)]
        for key in ("PacketSendRate", "Port", "WebPort")
    }

    def last(key: str, usable: Callable[[float], bool], default: float) -> float:
        return next((value for value in reversed(found[key]) if usable(value)), default)

    def is_port(value: float) -> bool:
        return 0 <= value <= 65535 and value.is_integer()

    rate = last("PacketSendRate", lambda value: 0 < value < 1e9, RATE)
    port = int(last("Port", is_port, DEFAULT_PORT))
    web_port = int(last("WebPort", is_port, DEFAULT_WEB_PORT))
    if port == web_port == 0:
        port = DEFAULT_PORT
    elif port == web_port:
        web_port = DEFAULT_WEB_PORT + (port == DEFAULT_WEB_PORT)
    wanted = {"PacketSendRate": rate, "Port": port, "WebPort": web_port}
    implied = {"PacketSendRate": 0, "Port": DEFAULT_PORT, "WebPort": DEFAULT_WEB_PORT}
    # Nobody knows which copy of a repeated key the game takes, so all must agree.
    changes = {
        key: f"{value:.15g}"
        for key, value in wanted.items()
        if any(old != value for old in found[key] or [implied[key]])
    }
    if changes and not found["Port"]:
        changes["Port"] = str(port)
    return StatsApi(rate, port, web_port, changes)


def _number(text: str) -> float:
    """The leading number, as the game reads `30.0f`; -1 if there is none."""
    number = _NUMBER.match(text)
    return float(number[0]) if number else -1.0


def _back_up(path: Path, content: bytes) -> Path:
    """Save a copy beside the ini. Earlier backups are never replaced."""
    names = (f"{path.name}.bak{count if count > 1 else ''}" for count in itertools.count(1))
    backup = next(
        candidate
        for candidate in map(path.with_name, names)
        if not candidate.exists() or (candidate.is_file() and candidate.read_bytes() == content)
    )
    if not backup.exists():
        write_atomically(backup, content)
    return backup
