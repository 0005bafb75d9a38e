"""The standard arena, as the surfaces that a ball can meet.

The walls are an octagon with rounded corners, joined to the floor and the ceiling by ramps. The
radii were read off where the ball's centre gets to in real matches.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rlprob.arrays import Floats
from rlprob.match.pitch import (
    BALL_RADIUS,
    CORNER,
    GOAL_HALF_WIDTH,
    GOAL_LINE,
    SIDE_WALL,
    Vector,
    clamp,
)

CEILING = 2044.0
GOAL_HEIGHT = 643.0
IN_GOAL = 5215.0  # a ball's centre this deep has scored

_SIDE_RAMP, _BACK_RAMP, _CEILING_RAMP, _CORNER_CURVE = 280.0, 180.0, 540.0, 850.0
_FRAME_REACH = 3 * BALL_RADIUS  # a fast ball has moved on by the time that its place is read
_CELL = 32.0
_CELLS = 180


def _quarter_outline(faces: int) -> tuple[Floats, Floats, Floats]:
    """A quarter of the walls as flat faces: their outward normals, offsets and floor ramps."""
    cut = CORNER - _CORNER_CURVE * (2 - 2**0.5)
    side, back = SIDE_WALL - _CORNER_CURVE, GOAL_LINE - _CORNER_CURVE
    angles = np.linspace(0, np.pi / 2, faces)
    normals = np.array([np.cos(angles), np.sin(angles)], np.float32).round(6)
    centres = np.array([[side, back - cut], [side - cut, back]], np.float32)
    ramps = np.interp(angles, [np.pi / 4, np.pi / 2], [_SIDE_RAMP, _BACK_RAMP]).astype(np.float32)
    return normals, (centres @ normals).max(axis=0) + _CORNER_CURVE, ramps


@cache  # a megabyte, which only a path in hindsight needs
def _wall_table() -> Floats:
    """For each cell of a quarter of the floor: the nearest wall's normal, offset and ramp."""
    normals, offsets, ramps = _quarter_outline(41)
    middles = (np.arange(_CELLS, dtype=np.float32) + 0.5) * _CELL
    nearest = [
        (x * normals[0] + middles[:, None] * normals[1] - offsets).argmax(1) for x in middles
    ]
    return np.array([*normals, offsets, ramps]).take(np.concatenate(nearest), 1)


def _whole_outline() -> tuple[Floats, Floats]:
    """All round, with three faces to a corner: normals, and offsets for the ball's centre."""
    normals, offsets, _ = _quarter_outline(5)
    turns = [normals.T * signs for signs in ((1, 1), (-1, 1), (1, -1), (-1, -1))]
    rows = np.column_stack([np.vstack(turns), np.tile(offsets, 4)])
    faces = np.array(sorted(set(map(tuple, rows))))  # np.unique would import a megabyte
    return faces[:, :2].astype(np.float32), faces[:, 2:].astype(np.float32) - BALL_RADIUS


_NORMALS, _OFFSETS = _whole_outline()


def wall_ahead(start: Floats, heading: Floats) -> tuple[Floats, Floats]:
    """Seen from above: how far each ball goes before a wall or a goal's mouth, and its normal."""
    room = np.maximum(_OFFSETS - _NORMALS @ start, 1)
    nearness = (_NORMALS @ heading) / room
    return 1 / nearness.max(axis=0), -_NORMALS.T.take(nearness.argmax(axis=0), 1)


def ramp_reach(z: float) -> float:
    """About how far short of a wall a ball at this height meets the ramp."""
    radius = _SIDE_RAMP if z < CEILING / 2 else _CEILING_RAMP
    inner = radius - BALL_RADIUS
    into = clamp(radius - min(z, CEILING - z), 0.0, inner)
    return 0.8 * (inner - math.sqrt(inner * inner - into * into))


def is_at_goal_frame(place: Vector) -> bool:
    """Whether a ball here can have just hit a post or a crossbar."""
    x, y, z = map(abs, place)
    return max(x - GOAL_HALF_WIDTH, abs(y - GOAL_LINE), z - GOAL_HEIGHT) < _FRAME_REACH


def overlaps(
    place: Floats, velocity: Floats, seconds: float | Floats
) -> tuple[NDArray[np.intp], Floats, Floats]:
    """The balls that have flown into a surface: their columns, its normal, and how deep they are.

    `seconds` is how long they have just flown, as a fast ball can pass right through a post.
    """
    flat, z = np.abs(place[:2]), place[2]
    cell = np.minimum(flat * (1 / _CELL), _CELLS - 1).astype(np.intp)
    wall = _wall_table().take(cell[0] * _CELLS + cell[1], 1)
    to_wall, high = wall[2] - wall[0] * flat[0] - wall[1] * flat[1], z > CEILING / 2
    ramp, to_level = np.where(high, np.float32(_CEILING_RAMP), wall[3]), np.minimum(z, CEILING - z)

    at_goal = (flat[1] > GOAL_LINE - _BACK_RAMP).nonzero()[0]
    if len(at_goal):
        flown = seconds[at_goal] if isinstance(seconds, np.ndarray) else seconds
        in_mouth, post_normal, post_depth = _goal_frame(
            place.take(at_goal, 1), velocity.take(at_goal, 1), flown
        )
        to_wall[at_goal[in_mouth]] = _CEILING_RAMP
    # A ramp's axis lies one radius in from both its faces, so these point from it to the ball.
    across, up = np.maximum(ramp - to_wall, 0), np.maximum(ramp - to_level, 0)
    reach = np.sqrt(across * across + up * up) + 1e-6
    depth = reach - ramp + BALL_RADIUS
    normal = np.empty_like(place)
    normal[:2] = np.copysign(wall[:2] * (across / reach), -place[:2])
    normal[2] = np.copysign(up / reach, CEILING / 2 - z)
    if len(at_goal) and (on_post := in_mouth & (post_depth > np.maximum(depth[at_goal], 0))).any():
        normal[:, at_goal[on_post]] = post_normal[:, on_post]
        depth[at_goal[on_post]] = post_depth[on_post]
    met = (depth > 0).nonzero()[0]
    return met, normal.take(met, 1), depth[met]


def _goal_frame(
    place: Floats, velocity: Floats, seconds: float | Floats
) -> tuple[NDArray[np.bool_], Floats, Floats]:
    """Whether each ball came at the goal's mouth, and how it meets the nearer of post and bar."""
    past, pace = np.abs(place[1]) - GOAL_LINE, np.abs(velocity[1]) + 1
    since = np.minimum(np.maximum(past + BALL_RADIUS / 2, 0) / pace, seconds)
    crossing = place - velocity * since
    from_post, from_bar = GOAL_HALF_WIDTH - np.abs(crossing[0]), GOAL_HEIGHT - crossing[2]
    clear = np.minimum(from_post, from_bar)
    scored = past - pace * seconds > IN_GOAL - GOAL_LINE
    glance = np.minimum(np.maximum(clear / BALL_RADIUS, 0), 1)
    square, by_post = np.sqrt(1 - glance * glance), from_post < from_bar
    normal = np.array([glance * by_post, square, glance * ~by_post]) * -np.sign(place)
    depth = (BALL_RADIUS - glance * clear + square * past) * ~scored
    return (clear > 0) | scored, normal, depth
