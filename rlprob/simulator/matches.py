"""Believable matches: the ball goes from touch to touch, and goals come from shots."""

import math
import random
from collections.abc import Sequence

from rlprob.match.events import RANKED_PLAYLISTS, TEAM_SIZE, Mode
from rlprob.match.pitch import BALL_RADIUS, GOAL_LINE, WIDEST_BALL, attack_sign, clamp
from rlprob.simulator.wire import Driver, Point, Sent, Wire

OWN_NAME, OWN_ID = "ZeroSecond", "Steam|76561190000000001|0"

_HANDLES = (
    *("Flip", "Boost", "Aerial", "Turbo", "Demo", "Pinch", "Wave", "Ceiling"),
    *("Drift", "Nitro", "Corner", "Sonic"),
)
_CREATURES = ("Otter", "Falcon", "Badger", "Gecko", "Moth", "Lynx", "Panda", "Heron")
# Set so that each mode has about its real number of goals.
_FINISHING: dict[Mode, float] = {"1v1": 0.4, "2v2": 0.27, "3v3": 0.19}


def stranger(rng: random.Random, team: int) -> Driver:
    """A random player. A handle always has the same id, so that players can be met again."""
    handle, creature = rng.randrange(len(_HANDLES)), rng.randrange(len(_CREATURES))
    number = rng.randrange(4)
    name = f"{_HANDLES[handle]}{_CREATURES[creature]}{('', '7', '42', '99')[number]}"
    return Driver(name, f"Steam|7656119100{handle:03}{creature:02}{number:02}|0", team)


def lineup(rng: random.Random, mode: Mode, friends: Sequence[Driver] = ()) -> list[Driver]:
    """A match's players: the local one first, then their side, then the other."""
    team, size = rng.randrange(2), TEAM_SIZE[mode]
    drivers = [Driver(OWN_NAME, OWN_ID, team), *(Driver(f.name, f.id, team) for f in friends)]
    del drivers[size:]
    while len(drivers) < 2 * size:
        driver = stranger(rng, team if len(drivers) < size else 1 - team)
        if all(driver.id != other.id for other in drivers):
            drivers.append(driver)
    return drivers


class _Simulation:
    def __init__(
        self, wire: Wire, rng: random.Random, mode: Mode, blue_edge: float, state_rate: float
    ) -> None:
        self.wire, self.rng, self.mode, self.blue_edge = wire, rng, mode, blue_edge
        self.state_gap = 1 / state_rate if state_rate else math.inf
        self.next_state = self.state_gap
        self.next_tick = math.inf

    def play(self) -> None:
        wire = self.wire
        wire.create()
        self.wait(5)
        wire.initialise()
        while True:
            self.wait(4)
            scored = self.round()
            self.next_tick = math.inf
            if scored:
                self.wait(3.6)
                wire.start_replay()
                self.wait(5)
            lead = wire.score[0] - wire.score[1]
            gives_up = abs(lead) >= 4 and wire.clock < 200 and self.rng.random() < 0.4
            if lead and (wire.overtime or wire.clock == 0 or gives_up):
                break
            wire.overtime = wire.overtime or wire.clock == 0
            wire.countdown()
        wire.end(int(lead < 0))
        self.wait(3)
        wire.send("PodiumStart")
        self.wait(12)
        wire.destroy()

    def wait(self, seconds: float) -> None:
        wire = self.wire
        until = wire.t + seconds
        while (due := min(self.next_tick, self.next_state)) <= until:
            wire.t = max(wire.t, due)
            if due == self.next_tick:
                wire.tick(wire.clock + (1 if wire.overtime else -1))
                self.next_tick = due + 1 if wire.clock else math.inf
            else:
                wire.state()
                self.next_state += self.state_gap
        wire.t = max(wire.t, until)

    def round(self) -> bool:
        """Play from the cars' release to a goal (true) or the ball's landing at 0:00."""
        wire, rng = self.wire, self.rng
        wire.release()
        self.wait(rng.uniform(1.9, 2.4))
        self.next_tick = wire.t + 1 if wire.clock or wire.overtime else math.inf
        first = rng.randrange(2)
        self.touch(self.pick(first), (0, 0, BALL_RADIUS), rng.uniform(2400, 3200))
        self.wait(0.05)
        driver = self.pick(1 - first)
        where: Point = (rng.gauss(0, 40), rng.gauss(0, 40), 95)
        self.touch(driver, where, rng.uniform(500, 1600))
        danger, passer = 0.0, None
        while True:
            attack = attack_sign(driver.team)
            edge = self.blue_edge * attack
            if rng.random() < danger * _FINISHING[self.mode] * math.exp(0.6 * edge):
                self.finish(driver, passer, where)
                return True
            if wire.clock == 0 and not wire.overtime and rng.random() < 0.6:
                self.wait(1)
                return False
            if rng.random() < danger * 0.6:
                driver, where = self.save(driver)
                passer = None
            else:
                self.wait(min(0.35 + rng.expovariate(0.6), 6))
                previous = driver
                keeps = rng.random() < 0.5 + 0.05 * edge
                driver = self.pick(driver.team if keeps else 1 - driver.team)
                passer = previous if keeps and previous is not driver else None
                where = self.travel(where, attack)
                self.maybe_demolish()
            speed = clamp(rng.gauss(2000, 650), 400, 4200)
            self.touch(driver, where, speed)
            distance = math.hypot(where[0] * 1.4, GOAL_LINE - where[1] * attack_sign(driver.team))
            danger = min(1.25 * math.exp(-distance / 2500) * speed / 2000, 0.95)

    def travel(self, where: Point, attack: int) -> Point:
        rng = self.rng
        x = where[0] * 0.4 + rng.gauss(0, 1900)
        y = where[1] * 0.85 + attack * self.wire.ball_speed * rng.uniform(-0.3, 1.9)
        z = BALL_RADIUS + (rng.expovariate(1 / 330) if rng.random() < 0.6 else 0)
        limit = GOAL_LINE - rng.uniform(150, 900)
        return clamp(x, -WIDEST_BALL, WIDEST_BALL), clamp(y, -limit, limit), min(z, 1900)

    def finish(self, scorer: Driver, passer: Driver | None, where: Point) -> None:
        self.wait(0.2)
        self.wire.feed("Shot", scorer)
        distance = GOAL_LINE - where[1] * attack_sign(scorer.team)
        self.wait(min(distance / self.wire.ball_speed + 0.2, 3.5))
        self.wire.goal(scorer)
        if passer:
            self.wire.feed("Assist", passer)

    def save(self, shooter: Driver) -> tuple[Driver, Point]:
        rng, keeper = self.rng, self.pick(1 - shooter.team)
        self.wait(0.2)
        self.wire.feed("Shot", shooter)
        self.wait(rng.uniform(0.4, 1.2))
        self.wire.feed("EpicSave" if rng.random() < 0.2 else "Save", keeper)
        line = attack_sign(shooter.team) * rng.uniform(4500, 5050)
        return keeper, (rng.uniform(-800, 800), line, rng.uniform(BALL_RADIUS, 560))

    def maybe_demolish(self) -> None:
        if self.rng.random() < 0.02:
            team = self.rng.randrange(2)
            self.wire.feed("Demolish", self.pick(team), self.pick(1 - team))

    def touch(self, driver: Driver, where: Point, speed: float) -> None:
        for car in self.wire.drivers:
            car.boost, car.speed = self.rng.randrange(101), self.rng.uniform(500, 2300)
        self.wire.ball_speed *= self.rng.uniform(0.55, 0.95)
        self.wire.hit(driver, (round(where[0]), round(where[1]), round(where[2])), speed)

    def pick(self, team: int) -> Driver:
        return self.rng.choice([driver for driver in self.wire.drivers if driver.team == team])


def simulate_match(
    seed: int,
    mode: Mode = "2v2",
    *,
    drivers: list[Driver] | None = None,
    edge: float = 0.0,
    states_per_second: float = 0.0,
    loadout: Sequence[str] = (),
) -> list[Sent]:
    """A ranked match, seen by the first of `drivers`.

    `edge` favours that player's side, in roughly log-odds of winning. A state follows each change
    even at a rate of 0.
    """
    rng = random.Random(seed)
    drivers = drivers or lineup(rng, mode)
    guid = f"{rng.getrandbits(128):032X}"
    wire = Wire(guid, RANKED_PLAYLISTS[mode], drivers, drivers[0])
    wire.loadout = list(loadout)
    _Simulation(wire, rng, mode, edge * attack_sign(drivers[0].team) / 2, states_per_second).play()
    return wire.sent
