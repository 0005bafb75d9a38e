"""Train the chance model's networks, and adapt their last layer to one player. Numpy only."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rlprob.forecast.chance import (
    SOON_STRETCHES,
    STRETCHES,
    WIDTHS,
    ChanceNet,
    Floats,
    Layer,
    activate,
)
from rlprob.learning.chance_rows import HINT_COUNT, Rows

OUTPUTS = 2 * STRETCHES


@dataclass(frozen=True)
class Recipe:
    members: int = 5
    widths: tuple[int, ...] = (64, 48)
    steps: int = 3000
    batch: int = 512
    rate: float = 0.008
    decay: float = 0.1
    hint_weight: float = 0.3
    noise: float = 0.0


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
    slope: Floats = (odds / (1 + odds[:, :1] + odds[:, 1:]) - goals) * reached
    return slope.reshape(-1, OUTPUTS)


def fit_chances(rows: Rows, recipe: Recipe, seed: int = 0) -> ChanceNet:
    spread = rows.features.std(axis=0, dtype=np.float64).astype(np.float32)
    mean = rows.features.mean(axis=0, dtype=np.float64).astype(np.float32)
    # A feature that never varied in training must have no say later.
    scale = np.where(spread > 1e-6, spread, np.float32(1e9))
    blank = ChanceNet(mean, scale, (), Layer(mean, mean))
    lessons = (blank.standardise(rows.features), rows.playable(), *rows.outcomes(), rows.hints)
    members = [
        _fit_member(lessons, recipe, np.random.default_rng([seed, member]))
        for member in range(recipe.members)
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
    count, inputs = lessons[0].shape
    sizes = (inputs, *recipe.widths, OUTPUTS + HINT_COUNT)
    layers = [
        Layer(rng.standard_normal((a, b), np.float32) / a**0.5, np.zeros((1, b), np.float32))
        for a, b in zip(sizes, sizes[1:], strict=False)
    ]
    layers[-1].weights[:] *= 0.1
    layers[-1].biases[0, :OUTPUTS] = np.tile(np.log(0.013 * WIDTHS), 2)
    adam = _Adam([values for layer in layers for values in (layer.weights, layer.biases)])
    noise = recipe.noise * rng.standard_normal((16 * recipe.batch, inputs), np.float32)
    for step in range(recipe.steps):
        chosen = rng.integers(count, size=recipe.batch)
        units, playable, goals, reached, hints = (lesson.take(chosen, 0) for lesson in lessons)
        start = rng.integers(len(noise) - recipe.batch)
        inputs_of, sums = [units + noise[start : start + recipe.batch]], []
        for layer in layers[:-1]:
            sums.append(inputs_of[-1] @ layer.weights + layer.biases)
            inputs_of.append(activate(sums[-1]))
        out = inputs_of[-1] @ layers[-1].weights + layers[-1].biases
        hinted = 0.5 + 0.5 * np.tanh(0.5 * out[:, OUTPUTS:])
        hazard = _hazard_slope(out[:, :OUTPUTS], playable, goals, reached)
        slope = np.hstack([hazard, recipe.hint_weight * (hinted - hints)]) / recipe.batch
        slopes: list[Floats] = []
        for depth in reversed(range(len(layers))):
            slopes[:0] = [inputs_of[depth].T @ slope, slope.sum(axis=0, keepdims=True)]
            if depth:
                ramp = inputs_of[depth]
                slope = (slope @ layers[depth].weights.T) * (ramp / (2 * ramp - sums[depth - 1]))
        rate = recipe.rate * min((step + 1) / 100, 1 - step / recipe.steps)
        adam.step(slopes, rate)
        for layer in layers:
            layer.weights[:] *= 1 - rate * recipe.decay
    return layers


def predict(net: ChanceNet, rows: Rows) -> tuple[Floats, Floats]:
    """Each row's chances within 3 s and within 20 s for even sides, as (row, side)."""
    blocks = np.array_split(rows.features, len(rows) // 2048 + 1)
    odds = np.exp(np.concatenate([net.log_odds(block) for block in blocks])) * rows.playable()
    goalless = np.cumprod(1 / (1 + odds.sum(axis=1, keepdims=True)), axis=2)
    goals = odds * goalless
    return goals[..., :SOON_STRETCHES].sum(axis=2), goals.sum(axis=2)
