"""What the overlay shows, already worded and rounded: equal scenes are equal pixels."""

from msgspec import Struct


class Headline(Struct, frozen=True, kw_only=True):
    """The number and the bar. Once the match is over, `score` stands in for the number."""

    team: int
    percent: int
    caption: str
    note: str = ""
    caveat: bool = False  # the note changes what the number means, so every layout shows it
    score: str = ""
    swing: int | None = None
    pressure: int = 0  # -3 to 3, positive when our side attacks
    compact: bool = False


class TextCard(Struct, frozen=True):
    text: str
    warning: bool = False


class Graph(Struct, frozen=True, kw_only=True):
    """The curve. `points` are (seconds played, percent); `goals` are (seconds played, ours)."""

    team: int
    title: str
    detail: str
    points: tuple[tuple[int, float], ...]
    goals: tuple[tuple[int, bool], ...]


class Why(Struct, frozen=True, kw_only=True):
    team: int
    title: str
    detail: str
    reasons: tuple[tuple[str, int], ...]
    footnote: str


class PlayerLine(Struct, frozen=True, kw_only=True):
    team: int
    name: str
    rank: str
    mmr: str
    facts: str
    local: bool


class Players(Struct, frozen=True):
    """Who is in the match: for each side, its heading and its players."""

    sides: tuple[tuple[str, tuple[PlayerLine, ...]], ...]


class Summary(Struct, frozen=True, kw_only=True):
    """One figure with a few lines under it: the player's accuracy, or tonight's record."""

    title: str
    figure: str
    lines: tuple[str, ...]


Card = TextCard | Graph | Why | Players | Summary


class Scene(Struct, frozen=True):
    headline: Headline | None = None
    cards: tuple[Card, ...] = ()
