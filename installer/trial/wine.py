"""Wine 10 in a chroot of Debian 13. Earlier releases cannot open Qt's windows."""

import fcntl
import os
import shutil
import socket
import struct
import subprocess
import sys
from pathlib import Path

from installer import desktop
from installer.runtime import windows_python
from installer.tools import Failure, cache_folder, cached, remove, require, run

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


def require_root() -> None:
    if sys.platform != "linux" or os.geteuid() != 0:
        raise Failure("Wine's chroot needs root on Linux: run this with sudo.")
    require("debootstrap", "chroot", "unshare", "micromamba", *desktop.PROGRAMS)


def run_isolated(module: str, *arguments: str) -> int:
    """Run a module with mounts, processes and a network of its own, which all end with it."""
    # These may download, and there is no network once isolated.
    windows_python()
    make_chroot()
    unshare = ("unshare", "--mount", "--net", "--pid", "--kill-child", "--mount-proc")
    init = ("sh", "-c", '"$@"; exit', "sh")  # a shell reaps the programs that Wine orphans
    with (cache_folder() / "trial.lock").open("w") as lock:
        if sys.platform == "linux":
            fcntl.flock(lock, fcntl.LOCK_EX)  # two runs would share one pretend PC
        return subprocess.call([*unshare, *init, sys.executable, "-m", module, *arguments])


class Wine:
    """A Windows as new. Only for a process that `run_isolated` started."""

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

    def command_in(self, folder: Path, *arguments: str | Path) -> list[str]:
        command = self.command(*arguments)
        command.insert(command.index("env") + 1, f"--chdir=/{folder.relative_to(self._root)}")
        return command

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
