"""Installs a wheel, then the last commit by git URL, outside the checkout, and runs the demo."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from installer import desktop
from installer.tools import DIST, PROJECT, Failure, announce, as_command, require, run
from installer.wheel import build_wheel

_WINDOWS = ("rlprob overlay", "rlprob history")
_WATCHED_SECONDS = 10


def _is_shown(title: str) -> bool:
    search = ("xdotool", "search", "--onlyvisible", "--name", f"^{title}$")
    return subprocess.run(search, capture_output=True).returncode == 0


def run_demo(program: Path, folder: Path, picture: Path) -> None:
    left_out = ("PYTHON", "QT_", "WAYLAND")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(left_out)}
    variables |= {"RLPROB_HOME": str(folder / "home"), "LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
    output = folder / "output.txt"
    with output.open("wb") as out:
        command = (program, "demo", "--speed", "4")
        demo = subprocess.Popen(command, cwd=folder, env=variables, stdout=out, stderr=out)
    try:
        desktop.until(
            "the demo's windows", lambda: demo.poll() is not None or all(map(_is_shown, _WINDOWS))
        )
        time.sleep(_WATCHED_SECONDS)
        desktop.screenshot(picture)
        lasted = demo.poll() is None
        demo.terminate()
        desktop.until("the demo to end", lambda: demo.poll() is not None, 30)
    finally:
        demo.kill()
    said = output.read_text("utf-8", "replace")
    if not lasted or demo.wait() or "Traceback" in said:
        raise Failure(f"{said}\nThe demo failed, and ended with {demo.wait()}.")


def try_source(name: str, source: str) -> None:
    announce(f"Installing {source}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        programs, picture = folder / "venv" / "bin", DIST / "pip-trial" / f"{name}.png"
        run(sys.executable, "-m", "venv", programs.parent)
        run(programs / "python", "-m", "pip", "install", "--no-compile", source, cwd=folder)
        run_demo(programs / "rlprob", folder, picture)
    print(f"ok  {name}: {picture}", flush=True)


def main() -> None:
    argparse.ArgumentParser(prog="python -m installer.pip_trial", description=__doc__).parse_args()
    require("git", *desktop.PROGRAMS)
    with desktop.virtual_screen():
        try_source("wheel", str(build_wheel(DIST)))
        try_source("git", f"git+{PROJECT.as_uri()}")


if __name__ == "__main__":
    as_command(main)
