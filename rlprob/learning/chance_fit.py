"""The chance model on many rows at once: its loss, and adapting its last layer to a player."""

from collections.abc import Sequence

import numpy as np

from rlprob.forecast.chance import SOON_STRETCHES, STRETCHES, SUREST, ChanceNet, Floats, Layer
from rlprob.learning.chance_rows import Rows

OUTPUTS = 2 * STRETCHES
BATCH = 512
_ADAPTING_STEPS = 500

# Far-off goals are mostly luck, and many rows share each one.
_STRETCH_WEIGHTS = np.array([1, 1, 1, 0.7, 0.5, 0.5, 0.5], np.float32)

# How far one player's last layer is expected to lie from the shipped one.
_PERSONAL_WEIGHT_SPREAD = 0.02
_PERSONAL_BIAS_SPREAD = 0.15


class Adam:
    def __init__(self, values: Sequence[Floats]) -> None:
        self._values, self._steps = values, 0
        self._means = [np.zeros_like(value) for value in values]
        self._squares = [np.zeros_like(value) for value in values]

    def step(self, slopes: Sequence[Floats], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for value, slope, mean, square in zip(
            self._values, slopes, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            value -= rate * mean / (np.sqrt(square) + 1e-8)


def hazard_slope(log_odds: Floats, playable: Floats, goals: Floats, reached: Floats) -> Floats:
    """The slope of the log loss of who scored in each stretch that was reached."""
    odds = np.exp(np.minimum(log_odds, 15)).reshape(-1, 2, STRETCHES) * playable
    slope: Floats = (odds / (1 + odds[:, :1] + odds[:, 1:]) - goals) * (reached * _STRETCH_WEIGHTS)
    return slope.reshape(-1, OUTPUTS)


def adapt_head(net: ChanceNet, rows: Rows) -> Layer:
    """The most probable last layer for these rows, under a normal prior at the present one."""
    units = np.concatenate([np.hstack(list(net.encode(block))) for block in _blocks(rows)])
    centre, members = units.mean(axis=0), len(net.head.weights)
    units -= centre
    lessons = (units, _log_odds(net, rows).reshape(-1, OUTPUTS), rows.playable(), *rows.outcomes())
    weights = np.zeros((len(centre), OUTPUTS), np.float32)
    biases = np.zeros(OUTPUTS, np.float32)
    adams, rng = (Adam([weights]), Adam([biases])), np.random.default_rng(0)
    for step in range(_ADAPTING_STEPS):
        chosen = rng.integers(len(rows), size=2 * BATCH)
        seen, before, *answers = (lesson.take(chosen, 0) for lesson in lessons)
        slope = hazard_slope(before + seen @ weights + biases, *answers) * len(rows) / len(chosen)
        rate = 1 - step / _ADAPTING_STEPS
        adams[0].step([seen.T @ slope + weights / _PERSONAL_WEIGHT_SPREAD**2], 0.002 * rate)
        adams[1].step([slope.sum(axis=0) + biases / _PERSONAL_BIAS_SPREAD**2], 0.02 * rate)
    return Layer(
        net.head.weights + members * weights.reshape(net.head.weights.shape),
        net.head.biases + (biases - centre @ weights),
    )


def _blocks(rows: Rows) -> list[Floats]:
    return np.array_split(rows.features, len(rows) // 1024 + 1)


def _log_odds(net: ChanceNet, rows: Rows) -> Floats:
    return np.concatenate([net.log_odds(block) for block in _blocks(rows)])


def predict(net: ChanceNet, rows: Rows) -> tuple[Floats, Floats]:
    """Each row's chances within 3 s and within 20 s for even sides, as (row, side)."""
    return chain(np.exp(np.minimum(_log_odds(net, rows), SUREST)), rows)


def chain(odds: Floats, rows: Rows) -> tuple[Floats, Floats]:
    """`chance.first_goal` for many rows at once."""
    odds = odds * rows.playable()
    goals = odds * np.cumprod(1 / (1 + odds.sum(axis=1, keepdims=True)), axis=2)
    return goals[..., :SOON_STRETCHES].sum(axis=2), goals.sum(axis=2)
