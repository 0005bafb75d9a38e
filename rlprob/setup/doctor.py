"""What stands between the game and the overlay, as findings for the command and the windows."""

import socket
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rlprob.errors import RlprobError
from rlprob.game.connection import Ports
from rlprob.setup.ini import STAMP, is_fullscreen, read_stats_api
from rlprob.setup.install import game_inis
from rlprob.setup.launchers import Game
from rlprob.setup.stats_api import RATE
from rlprob.text import Text, say

Check = Literal[
    "game", "ini", "socket", "fullscreen", "settings", "history", "browser", "running", "reading"
]
Level = Literal["ok", "note", "problem"]

LOWEST_GOOD_RATE = 5
CONNECT_SECONDS = 3.0
RESTART_THE_GAME = say(
    "Done. Restart Rocket League if it is open: it reads this setting only as it starts."
)


@dataclass(frozen=True)
class Finding:
    """One check's result. `detail` has the remedy; `mend` is an ini that `turn_on` would fix."""

    check: Check
    level: Level
    title: Text
    detail: Text | None = None
    mend: Path | None = None


def examine_game(games: list[Game], connected: bool, ini: Path | None = None) -> Iterator[Finding]:
    """Check the install, its inis and its display mode. A named `ini` replaces those found."""
    for game in games:
        title = (
            say("Rocket League found ({launcher})", launcher=game.launcher)
            if game.launcher
            else say("Rocket League found")
        )
        yield Finding("game", "ok", title, _verbatim(game.install or game.user_folder))
    if not games and not ini:
        yield Finding(
            "game",
            "note" if connected else "problem",
            say("Rocket League was not found"),
            say("Start it once from Steam, Epic or Heroic, or choose its ini file yourself."),
        )
    inis = [ini] if ini else game_inis(games)
    yield from map(_examine_ini, inis)
    if games and not inis:
        yield Finding(
            "ini",
            "note" if connected else "problem",
            say("The game has no Stats API ini yet"),
            say("Update the game and start it once, or choose its ini file yourself."),
        )
    # Only the copy played last: another may never be started again.
    beside = [ini.with_name("TASystemSettings.ini")] if ini else []
    for system_settings in (beside + [game.system_settings for game in games])[:1]:
        yield _examine_display(system_settings)


def _examine_ini(path: Path) -> Finding:
    try:
        api = read_stats_api(path)
    except RlprobError as error:
        return Finding("ini", "problem", say("The game's ini cannot be used"), error.text)
    if api.changes.keys() == {STAMP}:
        return Finding(
            "ini",
            "problem",
            say("The Stats API will be off after the game's next launch"),
            say(
                "The game has been updated, and will rebuild {file}. Turning the API on again "
                "prevents that, and keeps a backup.",
                file=path.name,
            ),
            mend=path,
        )
    if not api.on:
        return Finding(
            "ini",
            "problem",
            say("The Stats API is off")
            if "PacketSendRate" in api.changes
            else say("The Stats API's ports are not usable"),
            say(
                "It is the game's own live feed of the match. Turning it on changes {file} and "
                "keeps a backup.",
                file=path.name,
            ),
            mend=path,
        )
    if api.rate < LOWEST_GOOD_RATE:
        return Finding(
            "ini",
            "note",
            say("The Stats API is on, but slow"),
            say(
                "Goals may show late. If no other tool needs this rate, set PacketSendRate={rate} "
                "in {path}.",
                rate=RATE,
                path=str(path),
            ),
        )
    return Finding(
        "ini",
        "ok",
        say("The Stats API is on"),
        say("{rate:g} updates a second, set in {file}.", rate=api.rate, file=path.name),
    )


def _examine_display(system_settings: Path) -> Finding:
    match is_fullscreen(system_settings):
        case True:
            return Finding(
                "fullscreen",
                "problem",
                say("The game is set to Fullscreen, where no overlay shows"),
                say(
                    "In the game, open Settings, then Video, and set Display Mode to Borderless. "
                    "Or stay in Fullscreen, and have rlprob show the number on a phone."
                ),
            )
        case False:
            return Finding("fullscreen", "ok", say("The game's display mode allows an overlay"))
    return Finding(
        "fullscreen",
        "note",
        say("The game's display mode is not known"),
        say("No overlay shows in Fullscreen. Choose Borderless in the game's Video settings."),
    )


def given_a_phone(finding: Finding) -> Finding:
    """The finding for a player who reads the number on a phone, to whom Fullscreen is no fault."""
    if finding.check == "fullscreen" and finding.level == "problem":
        title = say("The game is set to Fullscreen, so the number shows on your phone")
        return Finding("fullscreen", "ok", title)
    return finding


def answering_port(ports: Ports) -> int | None:
    """The first port that answers. Hangs up at once: the game stalls on an idle client."""
    from websockets.exceptions import WebSocketException
    from websockets.sync.client import connect

    for port, web in zip(ports, (False, True), strict=True):
        if port is None:
            continue
        try:
            with socket.create_connection(("127.0.0.1", port), CONNECT_SECONDS) as link:
                if web:
                    link.settimeout(None)
                    address = f"ws://127.0.0.1:{port}"
                    with connect(address, sock=link, open_timeout=CONNECT_SECONDS, close_timeout=0):
                        pass
        except (OSError, ValueError, WebSocketException):
            continue
        return port
    return None


def game_is_running() -> bool:
    import psutil

    # Linux cuts a process's name to 15 characters.
    names = (process.info["name"] or "" for process in psutil.process_iter(["name"]))
    return any(name.lower().startswith("rocketleague") for name in names)


def examine_connection(connected: bool, ports: Ports, *, expected: bool) -> Finding:
    """Judge the connection. It is `expected` if the game runs, or a port was named."""
    if connected:
        return Finding("socket", "ok", say("Connected to Rocket League"))
    if not expected:
        return Finding(
            "socket",
            "note",
            say("Waiting for Rocket League"),
            say("The game is not running. Start it, and rlprob connects by itself."),
        )
    return Finding(
        "socket",
        "problem",
        say(
            "The game does not answer on port {ports}",
            ports=" / ".join(str(port) for port in ports if port),
        ),
        say(
            "Restart Rocket League with the Stats API on: it reads its ini only as it starts. "
            "If that does not help, another program may be using the port."
        ),
    )


def _verbatim(path: Path) -> Text:
    return Text("{path}", {"path": str(path)})
