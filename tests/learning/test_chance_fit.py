import numpy as np
import pytest

from rlprob.fitting.chance_net import Recipe, fit_chances
from rlprob.forecast.live_model import LiveModel, shipped_model
from rlprob.learning.chance_fit import predict
from rlprob.learning.chance_rows import join, rows_of
from rlprob.learning.live_trials import Trials
from rlprob.match import events as ev
from tests.forecast.plays import forecasts, made_up

SMALL = Recipe(members=1, widths=(16,), steps=400)


def trial_in_world(**world):
    matches = [made_up(seed, **world) for seed in range(100)]
    net = fit_chances(join([rows_of(m, n, 3) for n, m in enumerate(matches[:60])]), SMALL)
    trials = Trials()
    trials.add(matches[60:], LiveModel(), {"chances": LiveModel(chances=net)})
    return trials.results()["chances"]


@pytest.mark.slow
def test_the_gate_accepts_chances_fitted_on_a_planted_signal():
    assert trial_in_world(tell="high").passed


@pytest.mark.slow
def test_the_gate_rejects_chances_fitted_on_noise():
    assert not trial_in_world().passed


def test_training_and_live_use_give_the_same_chances():
    match, model = made_up(3, seconds=40), LiveModel(chances=shipped_model().chances)
    shown = zip(match.events, forecasts(match.events, match.info, model=model), strict=True)
    live = [
        (each.chance_3s[event.team], each.chance_20s[1 - event.team])
        for event, each in shown
        if isinstance(event, ev.Touch)
    ]
    soon, later = predict(model.chances, rows_of(match, 0, tick_every=0))
    assert np.array(live) == pytest.approx(np.c_[soon[:, 0], later[:, 1]], abs=1e-5)


def test_a_rows_outcome_is_the_next_goal_from_the_touchers_side():
    match = made_up(0, tell="high")
    rows = rows_of(match, 0, tick_every=0)
    goals, reached = rows.outcomes()
    scored = sum(isinstance(event, ev.Goal) for event in match.events)
    # Each goal comes 1.6 s after its touch: in the second stretch, and none after is reached.
    assert goals[:, 0, 1].sum() == scored > 0
    assert goals[:, 1, 1].sum() == 0
    assert reached[goals[:, 0, 1] > 0, 0].sum(axis=1).tolist() == [2] * scored
