"""A made-up player's evenings: matches with lobbies, and an MMR that follows the results."""

import random
import time
from collections.abc import Iterator

import msgspec

from rlprob.game.messages import PAYLOADS, Message
from rlprob.match.events import Mode
from rlprob.match.lobby import Lobby
from rlprob.pipeline.pipeline import records_from
from rlprob.pipeline.record import MatchRecord
from rlprob.players.ranks import MMR_A_WIN
from rlprob.simulator.matches import OWN_ID, lineup, stranger
from rlprob.simulator.performance import perform
from rlprob.simulator.plan import NEVER, MatchPlan, Span, plan_match
from rlprob.simulator.tracker import stand_in_stats
from rlprob.simulator.wire import Driver, Sent

STARTING_MMR: dict[Mode, float] = {"1v1": 905, "2v2": 1085, "3v3": 1010}

_MODES: tuple[Mode, ...] = ("2v2", "2v2", "2v2", "3v3", "2v2", "1v1")
_MATCHES_AN_EVENING = 6
_SLOT_SECONDS = 600
_DAY_SECONDS = 86_400


def messages_of(sent: list[Sent]) -> list[Message]:
    return [
        Message(t, event, msgspec.convert(payload, PAYLOADS[event])) for t, event, payload in sent
    ]


def url_id(player_id: str) -> str:
    """What the tracker knows a made-up player by: they are all on Steam."""
    return player_id.split("|")[1]


class Career:
    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)
        self._friend = stranger(self._rng, 0)
        self.own_mmr = dict(STARTING_MMR)
        self.lobby_mmr: dict[str, float] = {}

    def next_match(
        self, mode: Mode, in_party: bool, states_per_second: float = 0, idle_teammate: Span = NEVER
    ) -> tuple[list[Driver], list[Sent]]:
        plan = self._plan_next(mode, in_party, idle_teammate)
        return plan.drivers, perform(plan, states_per_second)[0]

    def _plan_next(self, mode: Mode, in_party: bool, idle_teammate: Span = NEVER) -> MatchPlan:
        """Plan a match, set `lobby_mmr` by player id, and move `own_mmr` by the result."""
        rng, own = self._rng, self.own_mmr[mode]
        drivers = lineup(rng, mode, [self._friend] if in_party else [])
        self.lobby_mmr = {d.id: round(rng.gauss(own, 45)) for d in drivers} | {OWN_ID: own}
        side = drivers[0].team
        gap = sum(self.lobby_mmr[d.id] * (1 if d.team == side else -1) for d in drivers)
        edge = 0.1 + 0.0072 * gap / (len(drivers) / 2)
        plan = plan_match(rng, mode, drivers, edge, idle_teammate)
        self.own_mmr[mode] += MMR_A_WIN if plan.winner == side else -MMR_A_WIN
        return plan

    def past(self, count: int, until: float) -> Iterator[tuple[Lobby, MatchPlan]]:
        """Past matches, oldest first: a few each evening, the last shortly before `until`."""
        utc_offset, evenings = time.localtime().tm_gmtoff, {}
        midnight = until - (until + utc_offset) % _DAY_SECONDS
        for left in reversed(range(count)):
            evening, slot = divmod(left + _MATCHES_AN_EVENING // 2, _MATCHES_AN_EVENING)
            if evening not in evenings:
                bedtime = midnight - (evening - 1) * _DAY_SECONDS - self._rng.uniform(1, 5) * 3600
                ended = bedtime if evening else until + 3 * _SLOT_SECONDS
                evenings[evening] = (ended, self._rng.random() < 0.5)
            ended, in_party = evenings[evening]
            started_at = ended - (slot + 1.5) * _SLOT_SECONDS
            mode = _MODES[(2 * evening + slot // 3) % len(_MODES)]
            plan = self._plan_next(mode, in_party)
            lobby = Lobby(
                started_at=started_at,
                utc_offset=utc_offset,
                stats={
                    seat: stand_in_stats(url_id(driver.id), self.lobby_mmr[driver.id], started_at)
                    for seat, driver in enumerate(plan.drivers)
                },
                own_mmr=self.lobby_mmr[OWN_ID],
                party_size=2 if in_party and mode != "1v1" else 1,
            )
            yield lobby, plan


def record_of(lobby: Lobby, plan: MatchPlan, states_per_second: float = 0) -> MatchRecord:
    messages = messages_of(perform(plan, states_per_second)[0])
    return records_from(messages, started_at=lobby.started_at, source="live", lobby=lobby)[0]
