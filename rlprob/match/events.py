"""What happens in a match. History stores these, so fields may be added but never changed.

Times are seconds on the recording's own clock, distances uu and speeds uu/s. Pairs are
(blue, orange). Blue is team 0 and attacks +Y.
"""

import heapq
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from rlprob.match.pitch import Vector

Mode = Literal["1v1", "2v2", "3v3"]
Ending = Literal["played", "forfeit", "left", "void"]
StatKind = Literal["shot", "save", "epic_save", "demo", "assist", "crossbar"]
Doubt = Literal["roster", "side"]
Score = tuple[int, int]
Colour = Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}\Z")]

MODES: tuple[Mode, ...] = ("1v1", "2v2", "3v3")
TEAM_SIZE: dict[Mode, int] = {"1v1": 1, "2v2": 2, "3v3": 3}
RANKED_PLAYLISTS: dict[Mode, int] = {"1v1": 10, "2v2": 11, "3v3": 13}
REGULATION_SECONDS = 300
SAVES: tuple[StatKind, ...] = ("save", "epic_save")
ON_GROUND, ON_WALL, BOOSTING = 1, 2, 4  # a car on a wall is on the ground too


def is_bot(player_id: str) -> bool:
    return player_id.startswith("Unknown|")


class Player(Struct, frozen=True):
    """Someone in a match. `seat` indexes `MatchInfo.players` and is unique; names can repeat."""

    seat: int
    name: str
    id: str
    team: int
    present: bool = True

    @property
    def bot(self) -> bool:
        return is_bot(self.id)


class Club(Struct, frozen=True):
    """A team's name, on one line, and its colour as "#rrggbb". History keeps neither."""

    name: str
    colour: Colour


Clubs = tuple[Club, Club]
USUAL_CLUBS: Clubs = (Club("Blue", "#1873FF"), Club("Orange", "#C26418"))


class MatchInfo(Struct, frozen=True):
    id: str
    mode: Mode
    playlist: int | None = None
    ranked: bool = False
    players: tuple[Player, ...] = ()
    team: int = 0
    local_seat: int | None = None
    spectating: bool = False
    late_join: bool = False
    assumes_standard_rules: bool = False
    doubts: tuple[Doubt, ...] | UnsetType = UNSET  # unset is not written, as in version 1

    @property
    def filling(self) -> bool:
        """Whether players are still arriving, so that a gap in the roster is no missing player."""
        return self.doubts is not UNSET and "roster" in self.doubts

    @property
    def side_known(self) -> bool:
        """Whether `team` is the viewer's, rather than blue for want of better."""
        return self.doubts is UNSET or "side" not in self.doubts

    @property
    def account(self) -> str:
        """The local player's id; empty when spectating or not known."""
        return "" if self.local_seat is None else self.players[self.local_seat].id

    def headcount(self, team: int) -> int:
        return sum(player.present and player.team == team for player in self.players)

    def starters(self, team: int) -> tuple[Player, ...]:
        """The side as it began, whoever has left or come since."""
        side = tuple(player for player in self.players if player.team == team)
        return side[: TEAM_SIZE[self.mode]]


class Totals(Struct, frozen=True):
    """One player's line on the scoreboard."""

    points: int = 0
    goals: int = 0
    assists: int = 0
    saves: int = 0
    shots: int = 0
    demos: int = 0


class _Event(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    t: float


class Lineup(_Event, frozen=True):
    """A match's first event; it comes again when the roster, mode or local side changes."""

    info: MatchInfo


class Board(_Event, frozen=True):
    """Score and clock as found rather than played for: a late join, a gap or an admin's edit."""

    score: Score
    clock: int
    overtime: bool


class Clock(_Event, frozen=True):
    """A tick of the game's clock. `seconds` counts down, and up in overtime."""

    seconds: int
    overtime: bool


class Countdown(_Event, frozen=True):
    overtime: bool = False


class Kickoff(_Event, frozen=True):
    """The cars are released. The clock starts at the next touch."""


class Resumed(_Event, frozen=True):
    """The ball is live although no kickoff was seen: after a late join, a gap or a pause."""


class Paused(_Event, frozen=True):
    pass


class Touch(_Event, frozen=True):
    """One hit as the game sent it: one contact can be a burst of a dozen.

    `others` are the seats of further players in the same hit.
    """

    seat: int
    team: int
    x: float
    y: float
    z: float
    speed_before: float
    speed_after: float
    others: tuple[int, ...] = ()


class Stat(_Event, frozen=True):
    kind: StatKind
    seat: int
    team: int
    victim: int | None = None
    place: Vector | None = None  # the ball's, at a crossbar hit


class Goal(_Event, frozen=True):
    """A goal. `team` gets the point, and `score` includes it."""

    team: int
    score: Score
    scorer: int | None = None


class GoalReplay(_Event, frozen=True):
    pass


class Ended(_Event, frozen=True):
    """A match's last event. `totals` are by seat."""

    score: Score
    winner: int | None
    ending: Ending
    totals: tuple[Totals, ...] = ()


Event = (
    Lineup
    | Board
    | Clock
    | Countdown
    | Kickoff
    | Resumed
    | Paused
    | Touch
    | Stat
    | Goal
    | GoalReplay
    | Ended
)


class Sample(Struct, frozen=True, array_like=True, gc=False):
    """The state up to ten times a second while the ball is live. Cars are (seat, boost, speed).

    `flags` has each car's `ON_GROUND`, `ON_WALL` and `BOOSTING`, if they were kept.
    """

    t: float
    ball_speed: int
    cars: tuple[tuple[int, int, int], ...]
    flags: tuple[int, ...] = ()


# All that a match tells. A record keeps the samples apart from the events, as they pack smaller.
Observation = Event | Sample


def in_order(events: Iterable[Event], samples: Iterable[Sample]) -> Iterator[Observation]:
    return heapq.merge(events, samples, key=attrgetter("t"))
