"""The match as an audience sees it, worded and rounded, so that no page works a number out again.

Pairs have the viewer's side first, which for a spectator is blue. Nothing here is for the
operator, and nothing names a player.
"""

from collections.abc import Mapping

from msgspec import Struct

from rlprob.forecast.types import Forecast
from rlprob.languages import LANGUAGE_CODES
from rlprob.match.events import USUAL_CLUBS
from rlprob.pipeline.snapshot import Snapshot
from rlprob.scene import wording
from rlprob.scene.speech import tr
from rlprob.scene.teams import team_name
from rlprob.stream.stage import Stage
from rlprob.team_colours import STANDARD_COLOURS, ink_on, legible_pair


class View(Struct, frozen=True):
    """The options in a page's address that change what it is sent."""

    language: str = "en"
    calm: bool = False
    colour_blind: bool = False
    own_record: bool = False

    @classmethod
    def of(cls, options: Mapping[str, str]) -> "View":
        wanted = options.get("lang", "").lower()
        return cls(
            next((code for code in LANGUAGE_CODES if wanted.startswith(code)), "en"),
            options.get("calm") == "1",
            options.get("palette") == "colour-blind",
            options.get("session") == "1",
        )


class Team(Struct, frozen=True):
    name: str
    colour: str
    ink: str  # for type on that colour


def session_part(stage: Stage, view: View) -> dict[str, str] | None:
    """Tonight's record. A caster's is left out, unless the address asks for it."""
    if stage.casting and not view.own_record:
        return None
    if not (session := stage.now.session) or not session.wins + session.losses:
        return None
    each = " · ".join(f"{mode} {total}" for mode, total in wording.mmr_totals(session).items())
    return {
        "tonight": tr("Tonight"),
        "record": wording.session_record(session),
        "streak": wording.streak(session),
        "expected": wording.session_details(session)[0],
        "mmr": each and f"MMR {each}",
    }


def forecast_of(now: Snapshot) -> Forecast:
    assert now.forecast is not None, "the stage holds no game without one"
    return now.forecast


def order_of(now: Snapshot) -> tuple[int, int]:
    """The teams in the order of every pair."""
    team = now.series.team if now.series and not now.forecast else forecast_of(now).team
    return team, 1 - team


def teams_of(now: Snapshot, view: View) -> tuple[Team, Team]:
    """Blue's and orange's. In a clash the same club changes kit, whichever side it is on."""
    clubs = now.shown_teams
    own = {usual.colour.lower(): STANDARD_COLOURS[0][n] for n, usual in enumerate(USUAL_CLUBS)}
    first, second = (own.get(club.colour.lower(), club.colour.lower()) for club in clubs)
    second_stays = clubs[1].name < clubs[0].name
    colours = legible_pair(first, second, view.colour_blind, second_stays=second_stays)
    blue, orange = (
        Team(team_name(now, team), colour, ink_on(colour)) for team, colour in enumerate(colours)
    )
    return blue, orange
