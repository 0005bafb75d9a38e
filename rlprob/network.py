"""Small neural networks, run with numpy alone."""

import numpy as np
from msgspec import Struct

from rlprob.arrays import Floats

Features = dict[str, float]

# Standard deviations: a feature beyond this is treated as if it were here.
_FEATURE_LIMIT = 6.0


class Layer(Struct, frozen=True):
    """The ensemble's members stacked: weights (member, in, out) and biases (member, 1, out)."""

    weights: Floats
    biases: Floats


class Network(Struct, frozen=True):
    """An ensemble whose members' outputs are averaged. `features` names its inputs, in order."""

    features: tuple[str, ...]
    mean: Floats
    scale: Floats
    hidden: tuple[Layer, ...]
    head: Layer

    def row(self, features: Features) -> Floats:
        """The named features as one row of inputs."""
        return np.fromiter(map(features.__getitem__, self.features), np.float32)[None]

    def encode(self, rows: Floats) -> Floats:
        """The last hidden layer, as (member, row, unit)."""
        units = standardise(rows, self.mean, self.scale)
        for layer in self.hidden:
            units = activate(units @ layer.weights + layer.biases)
        return units

    def outputs(self, rows: Floats) -> Floats:
        members = self.encode(rows) @ self.head.weights + self.head.biases
        mean: Floats = members.sum(axis=0) / len(members)
        return mean

    def outputs_in_blocks(self, rows: Floats) -> Floats:
        """The same for many rows, in bounded memory."""
        return np.concatenate([self.outputs(block) for block in in_blocks(rows)])


def in_blocks(rows: Floats) -> list[Floats]:
    return np.array_split(rows, len(rows) // 1024 + 1)


def standardise(rows: Floats, mean: Floats, scale: Floats) -> Floats:
    return np.maximum(np.minimum((rows - mean) / scale, _FEATURE_LIMIT), -_FEATURE_LIMIT)


def activate(units: Floats) -> Floats:
    """A rounded ramp (squareplus), so that a small shift of the ball makes a small change."""
    ramp: Floats = (units + np.sqrt(units * units + 0.3)) * 0.5
    return ramp


def logistic(log_odds: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * log_odds)
    return chances
