"""Runs the tests in Python for Windows, under the trial's Wine. Its arguments go to pytest."""

import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from installer import desktop, runtime
from installer.tools import HERE, PROJECT, as_command, cached, run
from installer.trial.pc import Program
from installer.trial.wine import Wine, make_chroot, require_root, run_isolated
from installer.wheel import copy_source

_ISOLATED = "--isolated"
# Without PyMC, which is not shipped. pytest-timeout keeps one test that hangs from ending the run.
_TOOLS = "hypothesis pip pytest pytest-qt pytest-timeout pytest-xdist setuptools"
_FONTS = "usr/share/fonts/truetype/dejavu"  # for Qt, as Wine's own folder is empty
_LONGEST_TEST_SECONDS = 300


def _python() -> Path:
    """The shipped Python and libraries, but whole, and with the tools that the tests need."""
    wanted = [*runtime.dependencies(), *_TOOLS.split()]

    def make(folder: Path) -> None:
        conda = runtime.windows_python()
        # On Windows, conda's `lib` would be the same folder as `Lib`.
        shutil.copytree(conda, folder, ignore=lambda at, _: ["lib"] if at == str(conda) else [])
        for library in conda.glob("Library/bin/*.dll"):
            shutil.copy(library, folder / "DLLs")
        runtime.install_wheels(folder / runtime.SITE, wanted)

    return cached("windows-tests", (wanted, (HERE / "pins.txt").read_bytes()), make)


def _mount(source: Path, place: Path, options: str) -> None:
    place.mkdir()
    run("mount", "-o", options, source, place)


def _run_tests(arguments: list[str]) -> int:
    with desktop.virtual_screen():
        wine = Wine(root := make_chroot())
        shutil.copytree(root / _FONTS, wine.drive / "windows/Fonts", dirs_exist_ok=True)
        checkout, base = wine.drive / "rlprob", wine.drive / "Python"
        copy_source(checkout)
        _mount(_python(), base, "bind")
        if (shared := PROJECT.parent / "shared").is_dir():
            _mount(shared, wine.drive / "shared", "bind,ro")

        command = partial(wine.command_in, checkout)

        # As run.py sets it up. In a virtual environment, python.exe only launches the real one.
        venv, python = checkout / ".venv", checkout / ".venv/Scripts/python.exe"
        sharing = ("--system-site-packages", "--without-pip")
        offline = ("--no-index", "--no-deps", "--no-build-isolation")
        Program(command(base / "python.exe", "-m", "venv", *sharing, venv)).finish()
        Program(command(python, "-m", "pip", "install", *offline, "--editable", ".")).finish()
        pytest = command(python, "-m", "pytest", f"--timeout={_LONGEST_TEST_SECONDS}", *arguments)
        return subprocess.call(pytest, stdin=subprocess.DEVNULL)


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == [_ISOLATED]:
        sys.exit(_run_tests(arguments[1:]))
    require_root()
    _python()
    sys.exit(run_isolated("installer.wine_tests", _ISOLATED, *arguments))


if __name__ == "__main__":
    as_command(main)
