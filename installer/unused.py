"""The modules that come with rlprob's dependencies but that it never loads, and are left out.

The build refuses a source that imports one. What a library imports for itself shows only when it
runs, so trial/exercise.py uses each library in the shipped Python.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from installer.tools import Failure, remove

_SCIPY = (
    *("cluster", "datasets", "differentiate", "fftpack", "integrate", "interpolate", "io", "misc"),
    *("ndimage", "odr", "signal", "stats", "special.cython_special", "optimize.cython_optimize"),
    *(
        "fft",
        "sparse.csgraph",
        "_lib._uarray",
        "_lib.cobyqa",
        "_lib.pyprima",
        "special._precompute",
    ),
    # Only the SOLVERS need these.
    *("constants", "spatial", "linalg.interpolative", "linalg._decomp_interpolative"),
    *("optimize._highspy", "optimize._shgo_lib"),
)
# scipy.optimize imports each of these from `_NAME` at once, so that line goes with the module.
SOLVERS = ("linprog", "milp", "shgo")
MODULES = (
    *(f"scipy.{name}" for name in _SCIPY),
    *(f"scipy.optimize._{name}" for name in SOLVERS),
    *("numpy.distutils", "numpy._core._simd", "playwright.sync_api"),
    # With these rich shows code and Markdown.
    *("pygments", "markdown_it", "mdurl"),
    *("rich.logging", "rich.markdown", "rich.syntax", "rich.traceback"),
)


def leave_out(site: Path) -> None:
    for module in MODULES:
        path = site.joinpath(*module.split("."))
        found = [each for each in path.parent.iterdir() if each.name.split(".")[0] == path.name]
        if not found:
            raise Failure(f"There is no {module} to leave out: take it off installer/unused.py.")
        remove(*found)


def unlist_solvers(site: Path) -> None:
    index = site / "scipy" / "optimize" / "__init__.py"
    source = index.read_text(encoding="utf-8")
    for name in SOLVERS:
        source, found = re.subn(rf"(?m)^from \._{name} import [\w, ]+$", "", source)
        if not found:
            raise Failure(
                f"scipy.optimize no longer imports {name} as installer/unused.py expects."
            )
    index.write_text(source, encoding="utf-8")


def check_imports(*packages: Path) -> None:
    missing = (*MODULES, *(f"scipy.optimize.{name}" for name in SOLVERS))
    wrong = [
        f"  {path.relative_to(package.parent)} uses {name}"
        for package in packages
        for path in sorted(package.rglob("*.py"))
        for name in _dotted_names(path)
        if f"{name}.".startswith(tuple(f"{module}." for module in missing))
    ]
    if wrong:
        raise Failure("\n".join(["installer/unused.py leaves out what rlprob uses:", *wrong]))


def _dotted_names(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield f"{node.value.id}.{node.attr}"  # scipy imports a part when it is first named
