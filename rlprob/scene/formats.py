"""Small numbers, scores and sides in the player's language."""

from decimal import ROUND_HALF_UP, Decimal, localcontext

from rlprob.forecast.match_words import tally_text
from rlprob.languages import read_language
from rlprob.match.events import Score
from rlprob.names import TEAM_NAMES
from rlprob.scene.speech import language, tr

MISSING = "–"


def decimal(value: float, digits: int = 0) -> str:
    """A number without a thousands separator. A half rounds up, as in the windows' tables."""
    with localcontext(rounding=ROUND_HALF_UP):
        written = f"{Decimal(float(value)):z.{digits}f}"
    return written.replace(".", read_language(language()).decimal_point)


def rating(value: float | None) -> str:
    """A whole number without a thousands separator, as the game writes ratings."""
    return MISSING if value is None else str(round(value))


def signed(value: float, digits: int = 1) -> str:
    rounded = round(value, digits)
    return ("+" if rounded > 0 else "−" if rounded < 0 else "") + decimal(abs(rounded), digits)


def mmr_points(points: float, *, sure: bool) -> str:
    return ("" if sure else "≈ ") + signed(points, 0)


def swing(points: int) -> str:
    return signed(points, 0) if points else "±0"


def percent(share: float) -> str:
    return tr("{number}%", number=decimal(100 * share))


def score(goals: Score, team: int) -> str:
    return tally_text(goals, team)


def team_name(team: int) -> str:
    return tr(TEAM_NAMES[team])
