import pytest
from click.testing import CliRunner

from rlprob.fitting.chance_net import Recipe
from rlprob.fitting.live_refit import cross_validate, refit
from rlprob.forecast.refine import BASIC_TEMPO, STAT_SPREADS
from tests.forecast.plays import made_up

pytestmark = pytest.mark.slow


@pytest.mark.filterwarnings("ignore")
def test_a_refit_recovers_a_planted_world_and_lends_it_to_unseen_modes():
    matches = [made_up(seed, tell="high", mismatch=0.25, goals_per_match=14) for seed in range(48)]
    fits, trials = cross_validate(matches, Recipe(1, (16,), 300), tell=lambda step: None)
    whole = fits[-1]
    assert trials["chances"].passed
    assert trials["refinement"].passed
    assert not trials["rate_by_rank"].passed
    assert whole.tempo.goals_per_match["1v1"] == pytest.approx(14, abs=2)
    shots = list(STAT_SPREADS).index("shots")
    assert whole.refinement.weights["3v3"][shots] > 0.02

    only_chances = whole.model(["chances"])
    assert (only_chances.refinement, only_chances.tempo) == (None, BASIC_TEMPO)
    assert whole.model(["kickoff_lull"]).tempo.lull == whole.tempo.lull


def test_too_few_matches_are_refused_and_nothing_is_written(tmp_path):
    (tmp_path / "few.jsonl").write_text("")
    result = CliRunner().invoke(
        refit, [str(tmp_path / "few.jsonl"), "--out", str(tmp_path / "out")]
    )
    assert result.exit_code == 1
    assert "needs 40 decided matches" in result.output
    assert not (tmp_path / "out").exists()
