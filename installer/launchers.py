"""Compiling the two launchers, and the installer's plug-in that closes a running copy."""

import re
from pathlib import Path

from installer.runtime import PYTHON_DLL, windows_python
from installer.tools import HERE, PROJECT, VERSION, run

GCC, WINDRES = "x86_64-w64-mingw32-gcc", "x86_64-w64-mingw32-windres"
ICON = PROJECT / "ui" / "icons" / "rlprob.ico"

_SOURCES = HERE / "native"
_OPTIONS = ("-Os", "-s", "-Wall", "-Werror", "-D_WIN32_WINNT=0x0A00", "-Wl,--no-insert-timestamp")


def version_numbers(version: str = VERSION) -> list[str]:
    """The version as the four numbers that Windows wants."""
    release = re.split(r"[^\d.]", version)[0].strip(".").split(".")
    return [*release, "0", "0", "0"][:4]


def compile_launchers(program: Path, scratch: Path) -> None:
    resources = scratch / "launcher.o"
    (scratch / "version.h").write_text(
        f'#define VERSION "{VERSION}"\n#define VERSION_NUMBERS {",".join(version_numbers())}\n'
    )
    folders = (f"-I{folder}" for folder in (scratch, _SOURCES, ICON.parent))
    run(WINDRES, *folders, _SOURCES / "launcher.rc", resources)
    common = (
        *(GCC, *_OPTIONS, "-municode", "-DMS_WIN64", f'-DPYTHON_DLL=L"{PYTHON_DLL}"'),
        *("-isystem", windows_python() / "include", _SOURCES / "launcher.c", resources),
    )
    (program / "bin").mkdir()
    run(*common, "-mconsole", "-o", program / "bin" / "rlprob.exe")
    run(*common, "-mwindows", "-DWINDOWED", "-o", program / "rlprob.exe")


def compile_plugin(folder: Path) -> None:
    run(GCC, *_OPTIONS, "-shared", _SOURCES / "running.c", "-o", folder / "running.dll")
