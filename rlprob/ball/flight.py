"""The ball since the last hit: what its speeds, bounces and the statfeed have shown."""

from functools import cached_property
from math import copysign, hypot, inf, sqrt

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rlprob.arrays import Floats
from rlprob.ball.arc import HIGHEST, Arc, Motion, after_friction, bell
from rlprob.ball.arena import is_at_goal_frame
from rlprob.ball.fan import Fan
from rlprob.ball.physics import DRAG, FRICTION, GRAVITY, RESTITUTION
from rlprob.ball.speeds import is_reading
from rlprob.match.contacts import Contact
from rlprob.match.pitch import BALL_RADIUS, Vector, attack_sign, clamp

_STEP = 4.0  # deviations off the arc
_SHORTEST_GAP = 0.02
# A state can show a hit just before the hit is announced.
_EARLY_HIT_SECONDS = 0.04
_RAMP_SECONDS = 0.25
_UNEXPLAINED = 2e-5
_STRAY_SHOT = 0.03


class Course(Struct, frozen=True, gc=False):
    """The flight as one state left it. `fan` is `None` while it is still as opened."""

    arc: Arc
    fan: Fan | None = None
    steps: int = 0
    stepped_at: float = -inf
    wall: float = 0.0  # the chance that it has come off a wall
    wall_at: float = -inf
    wall_loss: float = 0.0  # the share of its speed that the wall took
    lost: bool = False  # something unseen has hit it


class Flight:
    """Follows the ball from one hit, in a frame where the hitter attacks +Y from the +X side.

    Swapping the colours or mirroring the pitch therefore changes nothing. `last` is the contact
    before, and `own_last` the hitter's own.
    """

    def __init__(
        self, hit: Contact, last: Contact | None = None, own_last: Contact | None = None
    ) -> None:
        self.hit, self.last, self.own_last = hit, last, own_last
        forward = float(attack_sign(hit.team))
        self.signs = (copysign(1.0, hit.x) if hit.x else forward, forward)
        self.x, self.y = abs(hit.x), hit.y * forward
        self.aimed: Floats | None = None  # how well each ray fits a shot or a crossbar hit
        speed = hit.speed_after
        start = Motion.at_speed(hit.t, hit.z, 0.25 * speed, speed, 0.0)
        self.course = Course(Arc.launched(start, 0.3 * speed + 50, 70.0))
        self._before_step: Course | None = None
        self._spiked = False

    @cached_property
    def opened(self) -> Fan:
        return Fan.opened(self.x, self.y)

    @property
    def fan(self) -> Fan:
        return self.course.fan or self.opened

    def motion(self, t: float) -> Motion:
        now = self.course.arc.now
        return now.after(t - now.t) if t > now.t else now

    def observe(self, t: float, speed: float) -> None:
        """Take in the speed from a state."""
        if not is_reading(speed):
            return
        course, before = self.course, self._before_step
        arc = course.arc
        if arc.readings and (t - arc.now.t < _SHORTEST_GAP or speed == arc.speed):
            return
        self._before_step = None
        if arc.on_floor and 0 < arc.speed - speed < 1.7 * _sliding_loss(speed, t - arc.now.t):
            self.course = replace(course, arc=Arc.along_floor(self.motion(t), speed))
            return
        surprise = arc.surprise(t, speed)
        if surprise < -_STEP and before and abs(before.arc.surprise(t, speed)) <= _STEP:
            course, arc, surprise = before, before.arc, 0.0  # that step was a false spike
        if surprise > _STEP:
            self._before_step, self.course = course, self._bounced(course, t, speed)
        elif surprise >= -_STEP:
            self.course = replace(course, arc=arc.with_speed(t, speed))
        elif surprise > -inf:
            # Gravity could do that, so a graze too light to see had been read as a climb.
            grazed_floor = arc.start.z < 2 * BALL_RADIUS and arc.readings <= 3
            now = replace(arc.now, z=BALL_RADIUS, rise=0.0) if grazed_floor else arc.now
            again = Arc.launched(now, 0.3 * speed + 50, 100.0).with_speed(now.t, arc.speed)
            self.course = replace(course, arc=again.with_speed(t, speed))
        elif self._spiked:
            again = Arc.launched(self.motion(t), 0.3 * speed + 50, 200.0)
            self.course = replace(course, arc=again.with_speed(t, speed), lost=True)
        else:
            self._spiked = True
            return
        self._spiked = False

    def note_shot(self) -> None:
        """The game has credited the hitter's side with a shot, so the ball is on its way in."""
        self.aimed = self.fan.goals[0] + _STRAY_SHOT

    def note_crossbar(self, place: Vector | None) -> None:
        """The ball has hit a crossbar, at `place` if that is known."""
        fan = self._before_step.fan or self.opened if self._before_step else self.fan
        if place is None or not is_at_goal_frame(place):
            self.aimed = fan.goals[0] + fan.goals[1] + _STRAY_SHOT
        else:
            self.aimed = _closeness(fan.places(inf), self._in_frame(*place[:2]), 250.0)

    def arriving(self, hit: Contact) -> Vector:
        """The ball's velocity as it reaches the next hit, whose place tells which ray it took."""
        course = self.course
        if self._before_step and hit.t - course.stepped_at < _EARLY_HIT_SECONDS:
            course = self._before_step
        ball = course.arc.now.after(max(hit.t - course.arc.now.t, 0.0))
        dx, dy = hit.x * self.signs[0] - self.x, hit.y * self.signs[1] - self.y
        if course.wall > 0.02 or (
            not course.arc.readings and ball.flown > 1.3 * hypot(dx, dy) + 300
        ):
            fan, there = course.fan or self.opened, self._in_frame(hit.x, hit.y)
            close = _closeness(fan.places(ball.flown), there, 200 + 0.05 * ball.flown)
            weights = fan.fit * fan.width * close
            dx, dy = ((there - fan.start + 150 * fan.heading) @ weights / weights.sum()).tolist()
        rise = clamp(ball.rise, -hit.speed_before, hit.speed_before)
        # Over a short way the points of contact say little of the direction.
        run = sqrt(hit.speed_before**2 - rise**2) / (hypot(dx, dy) + 60)
        return dx * run * self.signs[0], dy * run * self.signs[1], rise

    def _in_frame(self, x: float, y: float) -> Floats:
        return np.array([[x * self.signs[0]], [y * self.signs[1]]], np.float32)

    def _bounced(self, course: Course, t: float, speed: float) -> Course:
        arc, before = course.arc, course.arc.now
        z, rise = arc.height_and_rise(t)
        flown = before.flown + before.run * (t - before.t)
        due = Motion(t, clamp(z, BALL_RADIUS, HIGHEST), rise, before.run, flown)
        rise_doubt = arc.rise_doubt()
        level = BALL_RADIUS if z < HIGHEST / 2 else HIGHEST
        impact = abs(rise)
        expected = hypot(after_friction(due.run, impact), RESTITUTION * impact)
        doubt = 25 + 0.5 * rise_doubt + min(0.35 * impact, 110.0)
        flat = arc.chance_beyond(t, level) * bell(speed - expected, doubt)
        loss = 1 - speed / max(due.speed, speed, 1.0)
        slid = 0.0
        if arc.start.z < 2 * BALL_RADIUS:
            # A ball that slides along the floor loses speed just as a climbing one does.
            braking = _sliding_loss(speed, t - arc.start.t)
            slid = 0.3 * bell(arc.start.speed - speed - braking, 40 + 0.02 * speed)

        if t - course.wall_at < _RAMP_SECONDS:
            wall, fan = 1.0, course.fan  # more of the same ramp
            course = replace(course, wall_loss=1 - (1 - course.wall_loss) * (1 - loss))
        else:
            fan, wall = self.fan.stepped(before, due, speed, flat + slid + _UNEXPLAINED)
            if wall > 0.5:
                course = replace(course, wall_at=t, wall_loss=loss)
        when, flown = (before.t + t) / 2, (before.flown + due.flown) / 2
        if wall > 0.5 or flat + slid < _UNEXPLAINED:
            low = due.z < 3 * BALL_RADIUS
            rise = 0.5 * speed if low and loss > 0.08 else (1 - loss) * rise
            start = Motion.at_speed(when, (before.z + due.z) / 2, rise, speed, flown)
            doubt = (0.35 if low else 0.15) * speed + 80
            arc = Arc.launched(start, doubt, arc.z_doubt + 20).with_speed(t, speed)
        elif slid > flat:
            arc = Arc.along_floor(due, speed)
        else:
            away = RESTITUTION * impact * (1 if level == BALL_RADIUS else -1)
            start = Motion.at_speed(when, level, away + wall * speed / 2, speed, flown)
            doubt = 40 + 0.15 * impact + rise_doubt + abs(speed - expected) + wall * speed / 2
            arc = Arc.launched(start, doubt, 25.0).with_speed(t, speed)
        return replace(
            course,
            arc=arc,
            fan=fan,
            steps=course.steps + 1,
            stepped_at=t,
            wall=1 - (1 - course.wall) * (1 - wall),
        )


def _closeness(places: Floats, there: Floats, reach: float) -> Floats:
    off = (places - there) / reach
    close: Floats = (1 + (off * off).sum(axis=0)) ** -3
    return close


def _sliding_loss(speed: float, seconds: float) -> float:
    return (FRICTION * GRAVITY + DRAG * speed) * seconds
