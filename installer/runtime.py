"""A Windows CPython with rlprob's dependencies, cut down to what runs."""

import os
import shutil
import tomllib
from pathlib import Path

from installer import licences, unused
from installer.libraries import check_libraries
from installer.tools import HERE, PROJECT, cached, remove, run

PYTHON = "3.11"
PYTHON_DLL = f"python{PYTHON.replace('.', '')}.dll"
SITE = "Lib/site-packages"
QT_MODULES = ("Core", "Gui", "Widgets")

# pip judges markers as Linux, and so misses what click wants on Windows.
_WINDOWS_ONLY = ("colorama",)
_PROGRAM = ("python.exe", "python3*.dll", "zlib.dll", "vcruntime140*.dll", "msvcp140*.dll")
_LIBRARIES = ("ffi*", "libbz2", "libcrypto*", "libexpat", "liblzma", "libssl*", "sqlite3")
_UNUSED_STANDARD = (
    *("ensurepip", "idlelib", "lib2to3", "site-packages", "test", "tkinter", "turtle*", "venv"),
    *("distutils", "msilib", "pydoc_data"),
    *("_ctypes_test.*", "_msi.*", "_test*", "_tkinter.*", "xxlimited*", "*.ico", "__pycache__"),
)
_UNUSED_IN_WHEELS = (
    *("bin", "pip", "pip-*", "**/tests", "**/*.pyi", "**/*.lib", "**/*.a", "**/*.h", "**/*.pxd"),
    *("include", "share", "**/*.pyx", "**/*.c", "**/*.cpp"),
    # Playwright's viewers, its command-line tools and its codec for WebP screenshots.
    *(f"playwright/driver/package/{part}" for part in ("types", "lib/vite", "lib/tools")),
    "playwright/driver/package/lib/webp_codec.wasm",
    # Pillow only writes GIFs.
    *(f"PIL/_{part}*" for part in ("avif", "webp", "imagingft", "imagingcms", "imagingtk")),
    # The newer C++ runtime beside python.exe serves all, whichever library is loaded first.
    *("shiboken6/msvcp*.dll", "shiboken6/vc*.dll", "shiboken6/concrt*.dll"),
)
_LANGUAGES = sorted(file.stem for file in (PROJECT / "data" / "languages").glob("*.json"))
_QT_FILES = (
    *("*.py", "pyside6.abi3.dll", "support/*.py"),
    *(f"translations/qtbase_{language}.qm" for language in _LANGUAGES),
    *(f"Qt{module}.pyd" for module in QT_MODULES),
    *(f"Qt6{module}.dll" for module in QT_MODULES),
    "plugins/platforms/qwindows.dll",
    "plugins/styles/qmodernwindowsstyle.dll",
    "plugins/imageformats/qico.dll",
)


def windows_python() -> Path:
    """Python for Windows: conda-forge's build, whole."""
    return cached("windows-python", PYTHON, lambda folder: _create(folder, "--platform", "win-64"))


def byte_compile(folder: Path, root: Path, *more: str) -> None:
    """Compile to byte code that is never checked, as unzipping changes the files' times."""
    options = ("-q", "-f", "--invalidation-mode", "unchecked-hash", "-s", root)
    run(_linux_python(), "-m", "compileall", *options, *more, folder)


def dependencies() -> list[str]:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *_WINDOWS_ONLY]


def install_wheels(site: Path, wanted: list[str]) -> None:
    run(
        _linux_python(),
        *("-m", "pip", "install", "--no-compile", "--target", str(site)),
        *("--platform", "win_amd64", "--python-version", PYTHON, "--only-binary=:all:"),
        *("--constraint", str(HERE / "pins.txt"), *wanted),
    )


def base() -> Path:
    """Everything in the program's folder that is not ours: `runtime` and `licences`."""
    wanted = dependencies()
    sources = ("pins.txt", "runtime.py", "licences.py", "libraries.py", "unused.py")
    recipe = (wanted, _LANGUAGES, [(HERE / name).read_bytes() for name in sources])
    return cached("base", recipe, lambda folder: _assemble(folder, wanted))


def _linux_python() -> Path:
    """A Python of the shipped version, to make its byte code."""
    return cached("linux-python", PYTHON, _create) / "bin" / "python"


def _create(folder: Path, *options: str) -> None:
    channel = ("--override-channels", "--channel", "conda-forge")
    create = ("micromamba", "create", "--yes", "--prefix", str(folder), *channel, *options)
    run(*create, f"python={PYTHON}", "pip", env=os.environ | {"CONDA_OVERRIDE_WIN": "10"})


def _assemble(folder: Path, wanted: list[str]) -> None:
    conda, runtime = windows_python(), folder / "runtime"
    site = runtime / SITE
    _copy_python(conda, runtime)
    install_wheels(site, wanted)
    for pattern in _UNUSED_IN_WHEELS:
        remove(*site.glob(pattern))
    _keep_only(site / "PySide6", _QT_FILES)
    licences.collect(conda, site, folder / "licences")
    remove(*site.glob("*.dist-info/licenses"), *site.glob("*.dist-info/sboms"))  # now in `licences`
    unused.leave_out(site)
    unused.unlist_solvers(site)
    check_libraries(runtime)
    _replace_sources(runtime, folder)


def _replace_sources(runtime: Path, root: Path) -> None:
    """Ship byte code alone, as Python's embeddable build does. Qt stays as it came."""
    qt = [runtime / SITE / name for name in ("PySide6", "shiboken6")]
    for package in qt:
        byte_compile(package, root)
    byte_compile(runtime / "Lib", root, "-b", "-x", f"{SITE}/(PySide6|shiboken6)/")
    remove(*(compiled.with_suffix(".py") for compiled in list(runtime.rglob("*.pyc"))))


def _copy_python(conda: Path, runtime: Path) -> None:
    """Copy Python without conda's `lib`, which on Windows is the same folder as `Lib`."""
    for name in ("Lib", "DLLs"):
        shutil.copytree(
            conda / name, runtime / name, ignore=shutil.ignore_patterns(*_UNUSED_STANDARD)
        )
    for pattern in _PROGRAM:
        for path in conda.glob(pattern):
            shutil.copy(path, runtime)
    for pattern in _LIBRARIES:
        for path in conda.glob(f"Library/bin/{pattern}.dll"):
            shutil.copy(path, runtime / "DLLs")
    # With this file Python ignores the registry, PYTHONPATH and any other Python on the PC.
    (runtime / PYTHON_DLL).with_suffix("._pth").write_text(f"Lib\nDLLs\n{SITE}\n")


def _keep_only(folder: Path, patterns: tuple[str, ...]) -> None:
    kept = {path for pattern in patterns for path in folder.glob(pattern)}
    kept |= {parent for path in kept for parent in path.parents}
    remove(*sorted(set(folder.rglob("*")) - kept, reverse=True))
