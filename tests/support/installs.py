"""A made-up PC with the game on it."""

import os
import socket

from rlprob.setup.launchers import Places

SECTION = "[TAGame.MatchStatsExporter_TA]"
SHIPPED_INI = (
    f"{SECTION}\r\n\r\n; Where to listen\r\nPort=49123\r\nWebPort=49124\r\n\r\n"
    "; Updates a second\r\nPacketSendRate=0\r\n\r\n[IniVersion]\r\n0=1777000000.000000"
)


def write(path, content=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def pretend_pc(folder, monkeypatch, *, running=False):
    """Hides whatever is really installed or running. Returns the game's folder in Documents."""
    places = Places(folder / "OneDrive" / "Documents", (folder / "Steam",))
    monkeypatch.setattr(Places, "here", classmethod(lambda cls: places))
    monkeypatch.setattr("rlprob.setup.doctor.game_is_running", lambda: running)
    return places.documents / "My Games" / "Rocket League" / "TAGame"


def steam_install(user_folder):
    return user_folder.parents[4] / "Steam/steamapps/common/rocketleague"


def write_template(install, modified, content=SHIPPED_INI):
    """What installing or updating the game does."""
    template = write(install / "TAGame/Config/DefaultStatsAPI.ini", content)
    os.utime(template, (modified, modified))
    return template


def install_game(user_folder, *, fullscreen=False):
    """Returns its Stats API ini, as shipped."""
    write_template(steam_install(user_folder), 1777000000)
    write(
        user_folder / "Config" / "TASystemSettings.ini",
        f"[SystemSettings]\r\nFullscreen={fullscreen}\r\nBorderless={not fullscreen}\r\n",
    )
    return write(user_folder / "Config" / "TAStatsAPI.ini", SHIPPED_INI)


def deaf_socket():
    """Holds a port of our own on which nothing listens."""
    holder = socket.socket()
    holder.bind(("127.0.0.1", 0))
    return holder
