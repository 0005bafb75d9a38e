import pytest

from installer.tools import PROJECT, Failure
from installer.unused import check_imports, leave_out, unlist_solvers


def test_rlprob_imports_nothing_that_the_installer_leaves_out():
    check_imports(PROJECT / "rlprob", PROJECT / "ui")


@pytest.mark.parametrize(
    "source",
    [
        "import scipy.stats",
        "from scipy import optimize, stats",
        "def late():\n    from scipy.stats.qmc import Sobol",
        "import scipy\nscipy.stats.norm",
    ],
)
def test_a_source_that_uses_a_module_left_out_stops_the_build(tmp_path, source):
    (tmp_path / "odds.py").write_text(source)
    with pytest.raises(Failure, match=r"odds\.py uses scipy\.stats"):
        check_imports(tmp_path)


def test_a_module_is_left_out_in_any_form_and_its_namesakes_stay(tmp_path, monkeypatch):
    monkeypatch.setattr("installer.unused.MODULES", ("lib.io", "lib.fast"))
    (tmp_path / "lib" / "io").mkdir(parents=True)
    for name in ("fast.cp311-win_amd64.pyd", "faster.py"):
        (tmp_path / "lib" / name).touch()
    leave_out(tmp_path)
    assert [path.name for path in (tmp_path / "lib").iterdir()] == ["faster.py"]
    with pytest.raises(Failure, match=r"no lib\.io to leave out"):
        leave_out(tmp_path)


def test_a_source_that_uses_a_solver_left_out_stops_the_build(tmp_path):
    (tmp_path / "plan.py").write_text("from scipy.optimize import linprog, minimize")
    with pytest.raises(Failure, match=r"plan\.py uses scipy\.optimize\.linprog$"):
        check_imports(tmp_path)


def test_scipy_stops_importing_the_solvers_left_out_and_no_others(tmp_path):
    index = tmp_path / "scipy" / "optimize" / "__init__.py"
    index.parent.mkdir(parents=True)
    names = ("linprog", "minimize", "milp", "shgo")
    index.write_text("".join(f"from ._{name} import {name}\n" for name in names))
    unlist_solvers(tmp_path)
    assert index.read_text().strip() == "from ._minimize import minimize"
    with pytest.raises(Failure, match="no longer imports linprog"):
        unlist_solvers(tmp_path)
