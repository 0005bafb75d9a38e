"""A body's track: a row for each update that the replay has of it."""

import numpy as np

from rlprob.arrays import Array

T, AT, VELOCITY, ROTATION = 0, slice(1, 4), slice(4, 7), slice(7, 11)
# A body at rest is not updated, so its last row can be seconds old. A moving one's is not.
LONGEST_STEP = 0.25


def latest(track: Array, times: Array) -> Array:
    """The last row at or before each time, which must not precede the track."""
    return track[np.searchsorted(track[:, T], times, "right") - 1]


def carried_on(rows: Array, times: Array) -> Array:
    """Where the body of each row has got to by its time."""
    return rows[:, AT] + rows[:, VELOCITY] * np.minimum(times - rows[:, T], LONGEST_STEP)[:, None]


def rotated(vectors: Array, quaternions: Array, *, inverse: bool = False) -> Array:
    """Turn from a body's own frame to the pitch's, or back. Quaternions are (x, y, z, w)."""
    axis, w = quaternions[:, :3] * (-1 if inverse else 1), quaternions[:, 3:]
    twice = 2 * np.cross(axis, vectors)
    turned: Array = vectors + w * twice + np.cross(axis, twice)
    return turned


def noses(rows: Array) -> Array:
    return rotated(np.array([1.0, 0.0, 0.0]), rows[:, ROTATION])


def roofs(rows: Array) -> Array:
    return rotated(np.array([0.0, 0.0, 1.0]), rows[:, ROTATION])
