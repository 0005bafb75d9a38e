"""Everything that a screen needs to know at one moment."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rlprob.forecast.series import series_chance
from rlprob.forecast.types import CurvePoint, Forecast, Pair, Prematch
from rlprob.match.clubs import short_name
from rlprob.match.events import (
    USUAL_CLUBS,
    Club,
    Clubs,
    Colour,
    Ended,
    MatchInfo,
    Mode,
    Player,
    Score,
)
from rlprob.match.playlists import NO_NUMBER
from rlprob.match.state import Phase
from rlprob.pipeline.recap import Recap
from rlprob.text import Text, say

StatusCode = Literal["waiting", "connected", "match", "no_number"]


class Status(Struct, frozen=True):
    code: StatusCode
    text: Text


WAITING = Status("waiting", say("Waiting for Rocket League"))
CONNECTED = Status("connected", say("Connected. Waiting for a match"))
IN_MATCH = Status("match", say("Following the match"))
SIDE_UNKNOWN = Status("no_number", say("No forecast until your side is known"))
NO_MATCH = Status("no_number", say("No forecast: the recording shows no match being played"))
# What a player does while queuing.
_WARMING_UP = (NO_NUMBER["free_play"], NO_NUMBER["training"])


class LobbyRow(Struct, frozen=True, kw_only=True):
    """One player as listed. `together` and `against` are our (wins, losses) with them.

    Rows are for the player's own screen: the stream and the JSON lines never read them.
    """

    player: Player
    local: bool = False
    mmr: float | None = None
    rank: str | None = None
    division: int | None = None
    facts: tuple[Text, ...] = ()
    together: tuple[int, int] | None = None
    against: tuple[int, int] | None = None
    note: str = ""  # what the player wrote about them
    remembered: bool = False  # whether earlier matches or replays say how strong they are


class SessionSummary(Struct, frozen=True, kw_only=True):
    """Tonight's play. `streak` is negative for losses."""

    started_at: float
    wins: int
    losses: int
    streak: int
    expected_wins: float
    mmr_change: dict[Mode, float] = {}
    # Each of tonight's matches by id, with its own change once the queue after it has shown it.
    match_mmr_changes: dict[str, float | None] = {}
    unsure_mmr: dict[str, Mode] = {}  # those whose change may include a match that was missed


class PodiumCard(Struct, frozen=True, kw_only=True):
    """The local player's own review in brief."""

    accuracy: float | None
    best_moment: Text | None
    reason: Text | None = None  # why the match went as it did, in one line


class SeriesScore(Struct, frozen=True):
    """Where a series stands. `games` are (blue, orange), and `win` is from the side of `team`.

    While a game is being played, `stakes` are the chances if it is lost and if it is won.
    """

    best_of: int
    games: Score
    win: float
    winner: int | None = None
    team: int = 0
    stakes: Pair | None = None

    def given(self, game_win: float) -> float:
        """The chance beside another figure for this game, such as the calm one."""
        return series_chance(game_win, self.stakes) if self.stakes else self.win


class Override(Struct, frozen=True):
    """What the caster typed for a team. `None` leaves it to the game."""

    name: str | None = None
    colour: Colour | None = None

    def over(self, club: Club) -> Club:
        return Club(self.name or short_name(club.name), self.colour or club.colour)


class Casting(Struct, frozen=True, kw_only=True):
    """The caster's choices, by the sides as they are now. `starting_chance` is blue's."""

    best_of: int | None = None
    teams: tuple[Override, Override] = (Override(), Override())
    swapped: bool = False  # turns over at each change of sides
    starting_chance: float | None = None
    show_names: bool = False
    hide_names: bool = False  # the setting, which overrules `show_names`


class Snapshot(Struct, frozen=True, kw_only=True):
    """What the overlay, the stream and the JSON lines show. `phase` is `None` outside a match."""

    status: Status = WAITING
    phase: Phase | None = None
    info: MatchInfo | None = None
    prematch: Prematch | None = None
    forecast: Forecast | None = None
    result: Ended | None = None
    curve: tuple[CurvePoint, ...] = ()
    goals: tuple[tuple[int, int], ...] = ()  # (seconds played, team)
    swing: float | None = None  # a goal's worth to our side, in points, until the next kickoff
    story: Text | None = None  # and how it came about
    last_result: tuple[MatchInfo, Ended] | None = None  # outlasts its match's `result`
    # These outlast a match too, with the sides as it had them.
    teams: Clubs = USUAL_CLUBS  # as the game sent them
    series: SeriesScore | None = None
    casting: Casting = Casting()

    # The engine adds these to what the pipeline says.
    lobby: tuple[LobbyRow, ...] = ()
    looking_up: bool = False
    session: SessionSummary | None = None
    card: PodiumCard | None = None
    recap: Recap | None = None  # of the match in `last_result`
    notices: tuple[Text, ...] = ()  # what is failing now, each with its remedy
    matches_stored: int = 0  # rises whenever the history changes

    @property
    def shown_teams(self) -> Clubs:
        """The teams for a screen: with the caster's overrides, and names of a bounded length."""
        sent = self.teams
        if self.casting.hide_names:  # a club's name leads to its players, and may be one of theirs
            sent = (
                replace(USUAL_CLUBS[0], colour=sent[0].colour),
                replace(USUAL_CLUBS[1], colour=sent[1].colour),
            )
        blue, orange = self.casting.teams
        return blue.over(sent[0]), orange.over(sent[1])

    @property
    def being_played(self) -> bool:
        """Whether the game is in a match that has yet to end, with a number or without."""
        return (self.phase is not None and self.result is None) or self.in_another_mode

    @property
    def unforecast(self) -> bool:
        """Whether the game is showing something that gets no number: another mode, or free play."""
        return self.phase is None and self.status.code == "no_number"

    @property
    def in_another_mode(self) -> bool:
        """Whether the game is showing a match that gets no number. Free play is no match."""
        return self.unforecast and self.status.text not in _WARMING_UP
