"""Wine 10 in a chroot of Debian 13. Earlier releases cannot open Qt's windows."""

import fcntl
import os
import shutil
import socket
import struct
import subprocess
import sys
from pathlib import Path

from installer.runtime import windows_python
from installer.tools import cached, remove, run

# It names the profile, and so the install folder, the home and the temporary folder.
# Wine's shortcuts hold only Western letters, so the portable copy's folder has the others.
USER = "Zoë O'Müller"

_PACKAGES = "wine,wine64,libfreetype6,libfontconfig1,fonts-dejavu-core"
_SET_INTERFACE_FLAGS, _UP = 0x8914, 0x1


def make_chroot() -> Path:
    def bootstrap(root: Path) -> None:
        options = ("--arch=amd64", "--variant=minbase", f"--include={_PACKAGES}")
        run("unshare", "--mount", "debootstrap", *options, "trixie", root)

    return cached("wine", _PACKAGES, bootstrap)


def isolated(*command: str) -> list[str]:
    """With mounts, processes and a network of its own, which all end with it."""
    return ["unshare", "--mount", "--net", "--pid", "--kill-child", "--mount-proc", *command]


class Wine:
    """A Windows as new. Only for a process that is `isolated`."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.drive = root / "prefix" / "drive_c"
        with socket.socket() as any_socket:
            if sys.platform == "linux":
                fcntl.ioctl(any_socket, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))
        run("mount", "-t", "proc", "proc", root / "proc")
        run("mount", "-t", "tmpfs", "tmpfs", root / "tmp")
        (root / "etc" / "passwd").write_text(f"{USER}:x:0:0::/tmp:/bin/sh\n", encoding="utf-8")
        template = cached("wine-prefix", (USER, root.stat().st_ino), self._boot)
        remove(root / "prefix")
        shutil.copytree(template, root / "prefix", symlinks=True, copy_function=_link_or_copy)

    def command(self, *arguments: str | Path, **variables: str) -> list[str]:
        """A path on drive C may be given as this machine sees it."""
        words = [self.windows_path(each) if isinstance(each, Path) else each for each in arguments]
        return self._inside("wine", *words, **variables)

    def windows_path(self, path: Path) -> str:
        return "\\".join(("C:", *path.relative_to(self.drive).parts))

    def _inside(self, *words: str, **variables: str) -> list[str]:
        variables = {
            "PATH": "/usr/bin",
            "HOME": "/tmp",
            "LANG": "C.UTF-8",
            "DISPLAY": os.environ["DISPLAY"],
            "WINEPREFIX": "/prefix",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        } | variables
        settings = (f"{name}={value}" for name, value in variables.items())
        return ["chroot", str(self._root), "env", "-i", *settings, *words]

    def _boot(self, template: Path) -> None:
        remove(self._root / "prefix")
        for step in (("wine", "wineboot", "--init"), ("wineserver", "--wait")):
            subprocess.run(self._inside(*step), stderr=subprocess.DEVNULL, check=True)
        # Windows has Microsoft's own C runtime, and numpy needs more of it than Wine's offers.
        shutil.copy(windows_python() / "ucrtbase.dll", self.drive / "windows" / "system32")
        (self._root / "prefix").rename(template)


def _link_or_copy(source: str, target: str) -> None:
    (os.link if source.endswith((".dll", ".exe")) else shutil.copy2)(source, target)
