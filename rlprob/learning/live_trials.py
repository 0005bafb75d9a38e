"""Score live models on matches, through the forecaster that the player gets."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from rlprob.forecast import chance
from rlprob.forecast.chance import Floats
from rlprob.forecast.live import LiveForecaster
from rlprob.forecast.live_model import LiveModel
from rlprob.forecast.types import Prematch
from rlprob.learning.chance_fit import chain, predict
from rlprob.learning.chance_rows import Rows, rows_of
from rlprob.learning.examples import Example
from rlprob.learning.gates import Trial, weigh
from rlprob.match.events import Clock

# Neighbouring seconds say much the same.
TICK_EVERY = 4


class Trials:
    """Gathers evidence match by match, so that each fold can bring its own candidates."""

    def __init__(self) -> None:
        self._win: dict[str, list[tuple[float, int]]] = {}
        self._goals: dict[str, list[tuple[float, int]]] = {}

    def add(
        self, examples: Sequence[Example], incumbent: LiveModel, candidates: Mapping[str, LiveModel]
    ) -> None:
        """Score the candidates on `examples`, which they must not have been fitted on."""
        new_nets = {n: m for n, m in candidates.items() if m.chances is not incumbent.chances}
        for example in examples:
            (before, *after), ticks = _win_losses(example, [incumbent, *candidates.values()])
            for name, loss in zip(candidates, after, strict=True):
                self._win.setdefault(name, []).append((before - loss, ticks))
            if new_nets:
                rows = rows_of(example, 0, tick_every=0)
                before = _goal_loss(incumbent, example, rows)
                for name, model in new_nets.items():
                    saved = before - _goal_loss(model, example, rows)
                    self._goals.setdefault(name, []).append((saved, len(rows)))

    def results(self) -> dict[str, Trial]:
        return {
            name: Trial(weigh(win), weigh(self._goals[name]) if name in self._goals else None)
            for name, win in self._win.items()
        }


def _win_losses(example: Example, models: Sequence[LiveModel]) -> tuple[list[float], int]:
    """Each model's total log loss, and the number of clock ticks that it is over."""
    losses, ticks = [0.0] * len(models), 0
    if example.winner is None:
        return losses, ticks
    start = abs(example.info.team - example.prematch)
    prematch = Prematch(start, (start, start), level=example.level)
    forecaster = LiveForecaster(example.info, prematch, model=models[0])
    for event in example.events:
        forecaster.apply(event)
        if isinstance(event, Clock) and event.seconds % TICK_EVERY == 1:
            ticks += 1
            for n, forecaster.model in enumerate(models):
                forecast = forecaster.forecast(event.t)
                won = forecast.team == example.winner
                losses[n] -= math.log(forecast.win if won else 1 - forecast.win)
    return losses, ticks


def _goal_loss(model: LiveModel, example: Example, rows: Rows) -> float:
    """The chances' log loss, summed over touches, sides and the two horizons."""
    if model.chances:
        chances = predict(model.chances, rows)
    else:
        steady = chance.steady_odds(model.tempo.rate(example.info.mode, example.level))
        chances = chain(np.array([[steady, steady]], np.float32), rows)
    horizons = zip(chances, (chance.SOON, chance.LATER), strict=True)
    return sum(float(log_losses(p, rows, seconds).sum()) for p, seconds in horizons)


def log_losses(chances: Floats, rows: Rows, seconds: float) -> Floats:
    """The log loss of each row's two chances of a goal within `seconds`."""
    of_what_happened = np.where(rows.scored(seconds), chances, 1 - chances)
    losses: Floats = -np.log(np.maximum(of_what_happened, 1e-4)).sum(axis=1)
    return losses
