"""Believable matches between made-up players, in which the ball obeys the physics."""

import random
from collections.abc import Sequence

from rlprob.match.events import TEAM_SIZE, Mode
from rlprob.simulator.performance import perform
from rlprob.simulator.plan import NEVER, Span, plan_match
from rlprob.simulator.wire import Driver, Sent

OWN_NAME, OWN_ID = "ZeroSecond", "Steam|76561190000000001|0"

_HANDLES = (
    *("Flip", "Boost", "Aerial", "Turbo", "Demo", "Pinch", "Wave", "Ceiling"),
    *("Drift", "Nitro", "Corner", "Sonic"),
)
_CREATURES = ("Otter", "Falcon", "Badger", "Gecko", "Moth", "Lynx", "Panda", "Heron")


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


def simulate_match(
    seed: int,
    mode: Mode = "2v2",
    *,
    drivers: list[Driver] | None = None,
    edge: float = 0.0,
    states_per_second: float = 0.0,
    loadout: Sequence[str] = (),
    idle_teammate: Span = NEVER,
) -> list[Sent]:
    """The messages of a ranked match, seen by the first of `drivers`.

    `edge` favours that player's side, in roughly log-odds of winning. A state follows each change
    even at a rate of 0. The second driver sits still between the message times `idle_teammate`.
    """
    rng = random.Random(seed)
    plan = plan_match(rng, mode, drivers or lineup(rng, mode), edge, idle_teammate)
    return perform(plan, states_per_second, loadout)[0]
