import contextlib
import shutil
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from rlprob.files import read_json
from rlprob.fitting import live_fit, live_refit, review_refit
from rlprob.fitting.__main__ import refit
from rlprob.fitting.network_fit import Recipe
from rlprob.forecast.live_model import LiveModel, decode_array, shipped_model
from rlprob.learning.gates import Evidence, Trial

TINY = Recipe(members=1, widths=(8,), steps=20, decay=0.19, lasso=0.33)


class ShippedPool:
    """In place of PyMC, which is slow to compile and has a test of its own."""

    def __init__(self, logs):
        assert all(log.rounds for log in logs)

    def fit(self, used):
        return shipped_model().tempo, shipped_model().refinement


def test_a_folder_of_too_few_replays_is_refused_before_any_is_read(tmp_path):
    for name in ("a.replay", "b.REPLAY"):
        (tmp_path / name).write_bytes(b"junk")
    result = CliRunner().invoke(refit, [str(tmp_path), "--out", str(tmp_path / "out")])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "needs 40 decided matches, and the source has 2 replays" in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("option", ["--out", "--folds"])
def test_a_file_in_place_of_a_folder_is_refused_before_the_fit(tmp_path, option):
    (tmp_path / "file").touch()
    result = CliRunner().invoke(refit, [str(tmp_path), option, str(tmp_path / "file")])
    assert (result.exit_code, "is a file" in result.stderr) == (2, True)


@pytest.fixture
def refit_gaining(tmp_path, monkeypatch):
    """Run a command with no `--out`, on a fit whose one part has this gain. Gives what it wrote."""

    def run(command, gain):
        trials = {"refinement": Trial(Evidence(gain, error=0.01, matches=100))}
        fitted = live_fit.Validated([], LiveModel(), trials)
        monkeypatch.setattr(live_refit, "cross_validate", lambda *_: fitted)
        monkeypatch.setattr(live_refit, "shipped_file", lambda name: tmp_path / name)
        (corpus := tmp_path / "matches.jsonl").touch()
        result = CliRunner().invoke(command, [str(corpus)], catch_exceptions=False)
        return result, {path.name for path in tmp_path.glob("models/*")}

    return run


@pytest.mark.parametrize("command", [refit, live_refit.refit])
def test_a_fit_that_passes_no_gate_leaves_the_shipped_models(refit_gaining, command):
    result, written = refit_gaining(command, 0.01)
    assert (result.exit_code, written) == (1, set())
    assert "refinement: not used" in result.stdout and "No part passed" in result.stderr


def test_a_fit_that_passes_a_gate_replaces_the_shipped_model(refit_gaining):
    result, written = refit_gaining(live_refit.refit, 0.03)
    assert (result.exit_code, written) == (0, {"live.json", "live-trials.json"})


@pytest.mark.slow
def test_a_folder_of_replays_goes_through_every_step(shared, tmp_path, monkeypatch):
    (source := tmp_path / "replays").mkdir()
    for name in ("2d3bf3e43486", "reskinned-ball", "c16f0ad4fa70"):
        shutil.copyfile(shared / "data" / "replays" / f"{name}.replay", source / f"{name}.replay")
    (source / "junk.replay").write_bytes(b"junk")
    monkeypatch.setattr(live_fit, "FEWEST_TO_REFIT", 3)
    monkeypatch.setattr(live_refit, "Recipes", lambda: live_fit.Recipes(TINY, TINY, TINY))
    for module in (live_refit, review_refit):
        monkeypatch.setattr(module, "workers", lambda: contextlib.nullcontext(map))
    pooling = SimpleNamespace(PooledModel=ShippedPool)
    monkeypatch.setitem(sys.modules, "rlprob.fitting.live_pooling", pooling)
    out, folds = tmp_path / "out", tmp_path / "folds"
    arguments = [str(source), "--out", str(out), "--folds", str(folds)]
    result = CliRunner().invoke(refit, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    for said in ("Skipped junk.replay", "chances: not used", "Played like: not refitted"):
        assert said in result.stdout
    written = {"live.json", "live-trials.json", "review.json", "rating.json"}
    assert {path.name for path in out.iterdir()} == written
    assert len(list(folds.iterdir())) == live_fit.FOLDS
    # Three matches pass no gate.
    assert read_json(out / "live.json", LiveModel, decode_array) == LiveModel()
