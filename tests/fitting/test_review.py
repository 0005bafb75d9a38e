"""What the shipped review says about the real matches."""

import numpy as np
import pytest

from rlprob.errors import RlprobError
from rlprob.fitting.estimate import Rated, check_estimates, fit_estimate
from rlprob.fitting.review import fit_review, measure
from rlprob.review.match_review import review_match
from rlprob.review.types import NEGATIVE
from tests.review.real import reviewed_corpus
from tests.review.test_match_review import assert_adds_up
from tests.support.corpus import corpus_matches, corpus_record

pytestmark = pytest.mark.xdist_group("one review of the corpus")


def test_the_winner_is_usually_more_accurate_and_scores_spread(shared):
    measures = measure(*reviewed_corpus(shared))
    assert measures.complete_matches > 250
    assert measures.winner_more_accurate >= 65
    assert measures.accuracies[-1] - measures.accuracies[0] >= 15


def test_every_label_occurs_and_the_extremes_are_rare(shared):
    shares = measure(*reviewed_corpus(shared)).label_shares
    assert min(shares.values()) > 0
    assert 0.1 <= shares["blunder"] <= 3
    assert 0.1 <= shares["brilliant"] <= 3


def test_every_real_match_adds_up(shared):
    for review in reviewed_corpus(shared)[1]:
        assert_adds_up(review)
        assert review.touches[-1].label not in NEGATIVE


def test_real_matches_add_up_through_the_live_path_too(shared):
    for match in corpus_matches(shared)[::100]:
        assert_adds_up(review_match(corpus_record(shared, match)))


def test_the_shipped_estimate_follows_the_real_mmrs(shared):
    pairs = [
        (player.estimate, mmr)
        for match, review in zip(*reviewed_corpus(shared), strict=True)
        for player, mmr in zip(review.players, match.mmrs, strict=True)
        if mmr and player.estimate
    ]
    assert np.mean([guess.low <= mmr <= guess.high for guess, mmr in pairs]) >= 0.8
    assert np.corrcoef([(guess.rating, mmr) for guess, mmr in pairs], rowvar=False)[0, 1] > 0.6


def test_the_estimate_finds_a_planted_slope_and_its_interval_holds():
    draw = np.random.default_rng(1)
    styles = draw.normal(size=600)
    rows = [
        Rated(f"source {n % 12}", "1v1", (x,), 1000 + 300 * x + draw.normal(0, 100))
        for n, x in enumerate(styles)
    ]
    model, check = fit_estimate(rows), check_estimates(rows)["1v1"]
    assert model.weights[0] == pytest.approx(300, rel=0.1)
    assert model.margin == pytest.approx(164, rel=0.15)
    assert check.coverage == pytest.approx(0.9, abs=0.03)


def test_a_small_corpus_is_refused():
    with pytest.raises(RlprobError, match="too small"):
        fit_review([])
