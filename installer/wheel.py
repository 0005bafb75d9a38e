"""Building rlprob's own wheel."""

import shutil
import sys
import tempfile
from pathlib import Path

from installer.tools import PROJECT, run


def source_files() -> list[str]:
    """The working tree as git sees it, with the changes that are not committed yet."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=PROJECT)
    return [name for name in listed.split("\0") if (PROJECT / name).is_file()]


def copy_source(folder: Path) -> None:
    for name in source_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / name, folder / name)


def build_wheel(folder: Path, *pip_options: str) -> Path:
    # From a copy, because setuptools packs whatever an earlier run left in build/.
    with tempfile.TemporaryDirectory() as scratch:
        source, out = Path(scratch, "source"), Path(scratch, "out")
        copy_source(source)
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", out, *pip_options, source)
        (wheel,) = out.iterdir()
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(wheel, folder))
