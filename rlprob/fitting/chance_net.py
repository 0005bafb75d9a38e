"""Training the chance model's networks."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rlprob.forecast.chance import WIDTHS, ChanceNet, Floats, Layer, activate, standardise
from rlprob.forecast.touch_features import GROUPS
from rlprob.learning.chance_fit import BATCH, OUTPUTS, Adam, hazard_slope
from rlprob.learning.chance_rows import HINT_COUNT, Rows

LEARNING_RATE = 0.012
WEIGHT_DECAY = 0.19
GROUP_LASSO = 0.33
HINT_WEIGHT = 0.6

# Features that hold still all match would let a network recognise the match, so they are blurred.
_GROUP_OF = np.repeat(list(GROUPS), list(GROUPS.values()))
_BLUR = np.where(np.isin(_GROUP_OF, ["style", "level"]), 1.0, 0.05).astype(np.float32)


@dataclass(frozen=True)
class Recipe:
    members: int = 4
    widths: tuple[int, ...] = (64, 64, 48)
    steps: int = 6000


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
    adam = Adam([values for layer in layers for values in (layer.weights, layer.biases)])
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
    hazard = hazard_slope(out[:, :OUTPUTS], playable, goals, reached)
    slope = np.hstack([hazard, HINT_WEIGHT * (hinted - hints)]) / len(inputs)
    slopes: list[Floats] = []
    for depth in reversed(range(len(layers))):
        slopes[:0] = [units[depth].T @ slope, slope.sum(axis=0, keepdims=True)]
        if depth:
            steepness = units[depth] / (2 * units[depth] - sums[depth - 1])
            slope = (slope @ layers[depth].weights.T) * steepness
    return slopes
