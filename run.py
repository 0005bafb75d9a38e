"""Sets up whatever is missing, then runs rlprob.

python run.py          the overlay
python run.py demo     or any other rlprob command
python run.py test     the tests; further arguments go to pytest
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

QT_PACKAGES = """
    libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 fonts-dejavu-core
    libx11-xcb1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1
    libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1
"""
TEST_PACKAGES = "xvfb xauth openbox xcompmgr xdotool x11-utils x11-xserver-utils chromium"


def is_installed(package: str) -> bool:
    # Newer Debian and Ubuntu add t64 to some libraries' names.
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package, f"{package}t64"]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def install_system_packages(packages: list[str]) -> None:
    """Only Debian and its kin are known; other desktops usually have what Qt needs."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    missing = [package for package in packages if not is_installed(package)]
    if not missing:
        return
    print("Installing system packages:", *missing, file=sys.stderr)
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if sys.platform != "win32" and os.geteuid() != 0:
        apt.insert(0, "sudo")
    try:
        subprocess.run([*apt, "update"], stdout=sys.stderr)
        install = [*apt, "install", "-y", "--no-install-recommends", *missing]
        subprocess.run(install, check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError):
        print("That failed. If a window does not open, install them by hand.", file=sys.stderr)


def install_project(extra: str) -> None:
    stamp = VENV / f"installed{extra}"
    wanted = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes() + bytes(PROJECT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing rlprob in {VENV}. This is needed once.", file=sys.stderr)
    try:
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]
        subprocess.run(pip, check=True, cwd=PROJECT, stdout=sys.stderr)
    except subprocess.CalledProcessError:
        sys.exit("The installation failed: see above. It needs a network connection.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python meets
        sys.exit("rlprob needs Python 3.11 or newer: https://www.python.org/downloads/")
    testing = arguments[:1] == ["test"]
    packages = QT_PACKAGES.split() + (TEST_PACKAGES.split() if testing else [])
    if importlib.util.find_spec("ensurepip") is None:
        packages.append("python3-venv")
    install_system_packages(packages)
    install_project("[test]" if testing else "")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=PROJECT)
    command = [str(PYTHON), "-m", "rlprob", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
