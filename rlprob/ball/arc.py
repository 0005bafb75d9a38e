"""The ball's height, read from its speed alone.

In free flight the speed lost is height gained. Add back what gravity has taken, and that height
is a straight line in time whose slope is the rise at the start. A bounce is a step off the line.
"""

from math import copysign, exp, hypot, inf, sqrt, tanh

from msgspec import Struct

from rlprob.ball.arena import CEILING
from rlprob.ball.physics import DRAG, FRICTION, GRAVITY, RESTITUTION
from rlprob.match.pitch import BALL_RADIUS, clamp

HIGHEST = CEILING - BALL_RADIUS
_JITTER_SECONDS = 0.016  # between a state's time and the physics that it shows


class Motion(Struct, frozen=True, gc=False):
    """The ball seen from the side. `flown` is the ground that it has covered since the hit."""

    t: float
    z: float
    rise: float
    run: float
    flown: float

    @classmethod
    def at_speed(cls, t: float, z: float, rise: float, speed: float, flown: float) -> "Motion":
        rise = clamp(rise, -speed, speed)
        return cls(t, z, rise, sqrt(speed * speed - rise * rise), flown)

    @property
    def speed(self) -> float:
        return hypot(self.rise, self.run)

    def after(self, seconds: float) -> "Motion":
        """Where it will be if it meets only the floor."""
        t, z, rise, run, flown = self.t, self.z, self.rise, self.run, self.flown
        for _ in range(4):
            impact = sqrt(rise * rise + 2 * GRAVITY * max(z - BALL_RADIUS, 0.0))
            airborne = min((rise + impact) / GRAVITY, seconds)
            z += (rise - GRAVITY / 2 * airborne) * airborne
            rise, flown = rise - GRAVITY * airborne, flown + run * airborne
            if (seconds := seconds - airborne) <= 0:
                return Motion(t + airborne, min(z, HIGHEST), rise, run, flown)
            t, rise, run = t + airborne, RESTITUTION * impact, after_friction(run, impact)
        return Motion(t + seconds, BALL_RADIUS, 0.0, run, flown + run * seconds)


def after_friction(sliding: float, impact: float) -> float:
    """The speed along a surface that is left after a bounce, for a ball with no spin."""
    return sliding - min(FRICTION * (1 + RESTITUTION) * impact, 2 / 7 * sliding)


class Arc(Struct, frozen=True, gc=False):
    """One free flight, fitted to the speeds so far. `now` is the ball at the latest of them."""

    start: Motion  # its rise is a guess, give or take `doubt`
    doubt: float
    z_doubt: float
    now: Motion
    speed: float = 0.0  # the latest as sent
    readings: int = 0
    gained: float = 0.0  # height since the first speed, and below, its integral over time
    gained_sum: float = 0.0
    # The line's running sums, of time since the start and of height with gravity added back.
    mean_t: float = 0.0
    mean_h: float = 0.0
    spread_t: float = 0.0
    spread_th: float = 0.0

    @classmethod
    def launched(cls, start: Motion, doubt: float, z_doubt: float) -> "Arc":
        return cls(start, doubt, z_doubt, start)

    @classmethod
    def along_floor(cls, ball: Motion, speed: float) -> "Arc":
        rolling = Motion(ball.t, BALL_RADIUS, 0.0, speed, ball.flown)
        return cls(rolling, 40.0, 10.0, rolling, speed, readings=1)

    @property
    def on_floor(self) -> bool:
        """Whether its bounces have become too small to tell from sliding."""
        return self.start.z == BALL_RADIUS and abs(self.start.rise) < 90 and self.now.z < 105

    def surprise(self, t: float, speed: float) -> float:
        """How far `speed` is off the line, in deviations: positive if the ball has lost energy.

        It is infinite if no free flight could change the speed so fast.
        """
        if not self.readings:
            return 0.0
        if abs(speed - self.speed) > (GRAVITY + DRAG * speed) * (t - self.now.t + 0.04):
            return copysign(inf, self.speed - speed)
        *_, height = self._heights(t, speed)
        slope, slope_doubt, noise = self._line()
        ahead = t - self.start.t - self.mean_t
        doubt = hypot(noise * sqrt(1 + 1 / self.readings), slope_doubt * ahead)
        return (height - self.mean_h - slope * ahead) / doubt

    def with_speed(self, t: float, speed: float) -> "Arc":
        """The same flight, refitted with one more speed."""
        start, age, readings = self.start, t - self.start.t, self.readings + 1
        gained, gained_sum, height = self._heights(t, speed)
        from_mean = age - self.mean_t
        mean_t, mean_h = (
            self.mean_t + from_mean / readings,
            self.mean_h + (height - self.mean_h) / readings,
        )
        spreads = (
            self.spread_t + from_mean * (age - mean_t),
            self.spread_th + from_mean * (height - mean_h),
        )
        sums = (speed, readings, gained, gained_sum, mean_t, mean_h, *spreads)
        fitted = Arc(start, self.doubt, self.z_doubt, self.now, *sums)
        z, rise = fitted.height_and_rise(t)
        rise = clamp(rise, -speed, speed)
        run = sqrt(speed * speed - rise * rise)
        # Since the start, so that a better reading of the rise also mends the ground covered.
        flown = start.flown + run * age * (1 + DRAG / 2 * age)
        now = Motion(t, clamp(z, BALL_RADIUS, HIGHEST), rise, run, flown)
        return Arc(start, self.doubt, self.z_doubt, now, *sums)

    def height_and_rise(self, t: float) -> tuple[float, float]:
        """At time `t`, were there no floor or ceiling."""
        age, slope = t - self.start.t, self._line()[0]
        climb = (slope - GRAVITY / 2 * age) * age * (1 - DRAG / 2 * age)
        return self.start.z + climb, slope - GRAVITY * age - DRAG * climb

    def rise_doubt(self) -> float:
        return self._line()[1]

    def chance_beyond(self, t: float, level: float) -> float:
        """The chance that by `t` the ball has come down to the floor's level, or up to another."""
        doubt = hypot(self.z_doubt, self.rise_doubt() * (t - self.start.t))
        past = self.height_and_rise(t)[0] - level
        return 0.5 + 0.5 * tanh((past if level > BALL_RADIUS else -past) / doubt)

    def _heights(self, t: float, speed: float) -> tuple[float, float, float]:
        gained, age, seconds = 0.0, t - self.start.t, t - self.now.t
        if self.readings:
            before, now = self.speed**2, speed**2
            gained = self.gained + (before - now - DRAG * (before + now) * seconds) / (2 * GRAVITY)
        gained_sum = self.gained_sum + (self.gained + gained) / 2 * seconds
        return gained, gained_sum, gained + GRAVITY / 2 * age * age + DRAG * gained_sum

    def _line(self) -> tuple[float, float, float]:
        """The rise at the start, its deviation, and that of one reading of the height."""
        noise = 3 + _JITTER_SECONDS * (abs(self.now.rise) + 100)
        weight = (noise / self.doubt) ** 2
        slope = (self.spread_th + weight * self.start.rise) / (self.spread_t + weight)
        return slope, noise / sqrt(self.spread_t + weight), noise


def bell(offset: float, deviation: float) -> float:
    """A normal density, less its constant."""
    return exp(-0.5 * (offset / deviation) ** 2) / deviation
