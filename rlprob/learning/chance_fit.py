"""Train the chance model's networks, and adapt their last layer to one player. Numpy only."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rlprob.forecast.chance import (
    SOON_STRETCHES,
    STRETCHES,
    SUREST,
    WIDTHS,
    ChanceNet,
    Floats,
    Layer,
    activate,
    standardise,
)
from rlprob.forecast.touch_features import GROUPS
from rlprob.learning.chance_rows import HINT_COUNT, Rows

OUTPUTS = 2 * STRETCHES
BATCH = 512
LEARNING_RATE = 0.012
WEIGHT_DECAY = 0.19
GROUP_LASSO = 0.33
HINT_WEIGHT = 0.6

# Far-off goals are mostly luck, and many rows share each one.
_STRETCH_WEIGHTS = np.array([1, 1, 1, 0.7, 0.5, 0.5, 0.5], np.float32)

# Features that hold still all match would let a network recognise the match, so they are blurred.
_GROUP_OF = np.repeat(list(GROUPS), list(GROUPS.values()))
_BLUR = np.where(np.isin(_GROUP_OF, ["style", "level"]), 1.0, 0.05).astype(np.float32)

# How far one player's last layer is expected to lie from the shipped one.
_PERSONAL_WEIGHT_SPREAD = 0.02
_PERSONAL_BIAS_SPREAD = 0.15


@dataclass(frozen=True)
class Recipe:
    members: int = 4
    widths: tuple[int, ...] = (64, 64, 48)
    steps: int = 6000


class _Adam:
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


def _hazard_slope(log_odds: Floats, playable: Floats, goals: Floats, reached: Floats) -> Floats:
    """The slope of the log loss of who scored in each stretch that was reached."""
    odds = np.exp(np.minimum(log_odds, 15)).reshape(-1, 2, STRETCHES) * playable
    slope: Floats = (odds / (1 + odds[:, :1] + odds[:, 1:]) - goals) * (reached * _STRETCH_WEIGHTS)
    return slope.reshape(-1, OUTPUTS)


def fit_chances(rows: Rows, recipe: Recipe) -> ChanceNet:
    spread = rows.features.std(axis=0, dtype=np.float64).astype(np.float32)
    mean = rows.features.mean(axis=0, dtype=np.float64).astype(np.float32)
    # A feature that never varied in training must have no say later.
    scale = np.where(spread > 1e-3, spread, np.float32(1e9))
    inputs = standardise(rows.features, mean, scale)
    lessons = (inputs, rows.playable(), *rows.outcomes(), rows.hints)
    members = [
        _fit_member(lessons, recipe, np.random.default_rng(seed)) for seed in range(recipe.members)
    ]
    *hidden, head = (
        Layer(np.stack([m.weights for m in layers]), np.stack([m.biases for m in layers]))
        for layers in zip(*members, strict=True)
    )
    head = Layer(head.weights[..., :OUTPUTS].copy(), head.biases[..., :OUTPUTS].copy())
    return ChanceNet(mean, scale, tuple(hidden), head)


def _fit_member(
    lessons: tuple[Floats, ...], recipe: Recipe, rng: np.random.Generator
) -> list[Layer]:
    count, width = lessons[0].shape
    layers = [
        Layer(rng.standard_normal((a, b), np.float32) / a**0.5, np.zeros((1, b), np.float32))
        for a, b in pairwise((width, *recipe.widths, OUTPUTS + HINT_COUNT))
    ]
    layers[-1].weights[:] *= 0.1
    layers[-1].biases[0, :OUTPUTS] = np.tile(np.log(0.013 * WIDTHS), 2)
    adam = _Adam([values for layer in layers for values in (layer.weights, layer.biases)])
    blur = _BLUR * rng.standard_normal((16 * BATCH, width), np.float32)
    for step in range(recipe.steps):
        chosen, start = rng.integers(count, size=BATCH), rng.integers(len(blur) - BATCH)
        inputs, *answers = (lesson.take(chosen, 0) for lesson in lessons)
        rate = LEARNING_RATE * min((step + 1) / 100, 1 - step / recipe.steps)
        adam.step(_slopes(layers, inputs + blur[start : start + BATCH], *answers), rate)
        for layer in layers:
            layer.weights[:] *= 1 - rate * WEIGHT_DECAY
        # The group lasso: a feature earns its place, or loses all its weights together.
        first = layers[0].weights
        lengths = np.sqrt((first * first).sum(axis=1, keepdims=True)) + 1e-9
        first *= np.maximum(1 - rate * GROUP_LASSO / lengths, 0)
    return layers


def _slopes(
    layers: list[Layer],
    inputs: Floats,
    playable: Floats,
    goals: Floats,
    reached: Floats,
    hints: Floats,
) -> list[Floats]:
    """Backpropagation: the mean loss's slope in each layer's weights and biases."""
    units, sums = [inputs], []
    for layer in layers[:-1]:
        sums.append(units[-1] @ layer.weights + layer.biases)
        units.append(activate(sums[-1]))
    out = units[-1] @ layers[-1].weights + layers[-1].biases
    hinted = 0.5 + 0.5 * np.tanh(0.5 * out[:, OUTPUTS:])
    hazard = _hazard_slope(out[:, :OUTPUTS], playable, goals, reached)
    slope = np.hstack([hazard, HINT_WEIGHT * (hinted - hints)]) / len(inputs)
    slopes: list[Floats] = []
    for depth in reversed(range(len(layers))):
        slopes[:0] = [units[depth].T @ slope, slope.sum(axis=0, keepdims=True)]
        if depth:
            steepness = units[depth] / (2 * units[depth] - sums[depth - 1])
            slope = (slope @ layers[depth].weights.T) * steepness
    return slopes


def adapt_head(net: ChanceNet, rows: Rows, steps: int = 500) -> Layer:
    """The most probable last layer for these rows, under a normal prior at the present one."""
    units = np.concatenate([np.hstack(list(net.encode(block))) for block in _blocks(rows)])
    centre, members = units.mean(axis=0), len(net.head.weights)
    units -= centre
    lessons = (units, _log_odds(net, rows).reshape(-1, OUTPUTS), rows.playable(), *rows.outcomes())
    weights = np.zeros((len(centre), OUTPUTS), np.float32)
    biases = np.zeros(OUTPUTS, np.float32)
    adams, rng = (_Adam([weights]), _Adam([biases])), np.random.default_rng(0)
    for step in range(steps):
        chosen = rng.integers(len(rows), size=2 * BATCH)
        seen, before, *answers = (lesson.take(chosen, 0) for lesson in lessons)
        slope = _hazard_slope(before + seen @ weights + biases, *answers) * len(rows) / len(chosen)
        rate = 1 - step / steps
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
