import json

import msgspec
from click.testing import CliRunner

from rlprob.fitting.review_refit import main
from rlprob.rating.formulas import Formula, formula
from rlprob.review.model import ReviewModel
from tests.support.corpus import corpus_matches


def test_a_refit_writes_models_that_load_and_leaves_classic_elo_alone(shared, tmp_path):
    fair = [
        m for m in corpus_matches(shared) if m["winner"] is not None and not m["outcome_biased"]
    ]
    fair.sort(key=lambda match: not match["players"][0].get("mmr"))
    chosen = [m for size in (1, 2, 3) for m in [m for m in fair if m["team_size"] == size][:20]]
    (corpus := tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, chosen)))
    result = CliRunner().invoke(main, [str(corpus), str(tmp_path)], catch_exceptions=False)
    assert "held-out" in result.stdout
    model = msgspec.json.decode((tmp_path / "review.json").read_bytes(), type=ReviewModel)
    assert 0.3 < model.modes["1v1"].slope < model.modes["3v3"].slope < 3
    written = msgspec.json.decode((tmp_path / "rating.json").read_bytes(), type=list[Formula])
    assert written[0] == formula(1)
    assert written[1].points == formula(2).points


def test_a_missing_corpus_is_explained(tmp_path):
    result = CliRunner().invoke(main, [str(tmp_path / "none"), str(tmp_path)])
    assert (result.exit_code, "Cannot read" in result.stderr) == (1, True)
