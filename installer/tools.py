"""What the build and the trials share: folders, outside programs and a cache."""

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent
DIST = PROJECT / "dist"
VERSION: str = runpy.run_path(str(PROJECT / "rlprob" / "__init__.py"))["__version__"]
SETUP = DIST / f"rlprob-{VERSION}-setup.exe"
PORTABLE = DIST / f"rlprob-{VERSION}-portable.zip"

_MINGW = "apt install gcc-mingw-w64-x86-64-win32"
_HOW_TO_GET = {
    "chroot": "apt install coreutils",
    "debootstrap": "apt install debootstrap",
    "git": "apt install git",
    "import": "apt install imagemagick",
    "makensis": "apt install nsis",
    "micromamba": "see https://mamba.readthedocs.io",
    "openbox": "apt install openbox",
    "unshare": "apt install util-linux",
    "x86_64-w64-mingw32-gcc": _MINGW,
    "x86_64-w64-mingw32-objdump": _MINGW,
    "x86_64-w64-mingw32-windres": _MINGW,
    "xcompmgr": "apt install xcompmgr",
    "xdotool": "apt install xdotool",
    "Xvfb": "apt install xvfb",
}


class Failure(Exception):
    """Ends a command with its sentence and no traceback."""


def require(*programs: str) -> None:
    missing = [f"  {name}: {_HOW_TO_GET[name]}" for name in programs if not shutil.which(name)]
    if missing:
        raise Failure("\n".join(["Install what is missing, then run this again:", *missing]))


def run(*command: str | Path, **options: Any) -> str:
    """Run a command, quietly unless it fails."""
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", **options
    )
    if done.returncode:
        said = (done.stdout + done.stderr)[-4000:]
        raise Failure(f"{said}\n`{' '.join(map(str, command))}` ended with {done.returncode}.")
    return str(done.stdout)


def announce(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def cache_folder() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    folder = Path(caches, "rlprob-installer")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cached(name: str, recipe: object, make: Callable[[Path], object]) -> Path:
    """The folder that `make` creates, made again if the recipe changed or it never finished."""
    folder, stamp = cache_folder() / name, cache_folder() / f"{name}.done"
    wanted = hashlib.sha256(repr(recipe).encode()).hexdigest()
    if not (folder.is_dir() and stamp.is_file() and stamp.read_text() == wanted):
        announce(f"Preparing {folder}")
        stamp.unlink(missing_ok=True)
        remove(folder)
        make(folder)
        stamp.write_text(wanted)
    return folder


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def as_command(main: Callable[[], None]) -> None:
    try:
        main()
    except Failure as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        sys.exit(130)
