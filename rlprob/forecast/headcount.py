"""How many players a side really has."""

from typing import NamedTuple

from rlprob.forecast.run_of_play import RunOfPlay
from rlprob.match.events import TEAM_SIZE
from rlprob.match.state import MatchState

IDLE_SECONDS = 20.0  # of live play


class Headcount(NamedTuple):
    team: int
    playing: int
    idle: int  # present, and not counted


def headcount(play: RunOfPlay, state: MatchState, team: int) -> Headcount:
    """A private lobby can list a spare, who counts after a touch. A parked car does not count."""
    info = state.info
    most = TEAM_SIZE[info.mode]
    if state.phase == "prematch" or info.filling:
        return Headcount(team, most, 0)
    present = [p.seat for p in info.players if p.present and p.team == team]
    if info.assumes_standard_rules:
        touched = sum(seat in play.touched for seat in present)
        most = min(most, max(touched, len(info.starters(1 - team))))
    parked = [seat for seat, car in play.cars.known.items() if car.parked >= IDLE_SECONDS]
    idle = 0
    # Players know why their own car is parked, and when all are, they are waiting by agreement.
    if parked and any(
        p.present and p.seat in play.cars.known and p.seat not in parked for p in info.players
    ):
        idle = sum(seat in parked for seat in present if seat != info.local_seat)
    playing = min(len(present) - idle, most)
    return Headcount(team, playing, min(len(present), most) - playing)
