"""A game's two sides and its series, for a page: while it is played, at its end and in a break."""

from msgspec import Struct

from rlprob.forecast.series import games_to_win
from rlprob.forecast.types import percent
from rlprob.forecast.why import LABELS
from rlprob.match.clock import clock_text
from rlprob.match.events import Ended
from rlprob.pipeline.snapshot import SeriesScore, Snapshot
from rlprob.scene import formats
from rlprob.scene.speech import tr
from rlprob.scene.teams import own_name
from rlprob.stream.scene import Team, View, forecast_of, order_of, teams_of
from rlprob.stream.stage import Stage, under_way
from rlprob.text import Text, capitalised


class Side(Struct, frozen=True, kw_only=True):
    team: Team
    goals: int
    percent: int | None = None  # while the game is on
    share: int | None  # of the bar; `None` with no result
    swing: str = ""  # after either side's goal
    scored: bool = False
    pressure: int = 0  # chevrons lit
    note: str = ""


class Series(Struct, frozen=True, kw_only=True):
    """`captions` has the score with each side first. `chances` are empty once it is won."""

    needed: int
    games: tuple[int, int]
    chances: tuple[str, str]
    captions: tuple[str, str]


class Match(Struct, frozen=True, kw_only=True):
    """`caption` heads both sides' figures, and `own_caption` the first side's alone."""

    sides: tuple[Side, Side]
    blue_first: bool
    neutral: bool
    over: bool = False
    caption: str
    own_caption: str
    mode: str
    clock: str = ""
    standing: str  # the game's number, score and clock, in one line
    kickoff: str
    note: str = ""
    outcome: str = ""
    series: Series | None


def match_part(stage: Stage, view: View) -> Match | None:
    """The game being played. Its result stays for a while, and in a series through the break."""
    finished = stage.finished
    stays = finished and (stage.fresh_result or under_way(finished.series))
    if shown := stage.playing or (finished if stays else None):
        return match_of(shown, view, stage.pressure.cue.level)
    now = stage.now
    idle = now.phase in (None, "prematch") and not now.in_another_mode
    return (
        _between(now, now.series, view) if idle and now.series and under_way(now.series) else None
    )


def latest_part(stage: Stage, view: View) -> Match | None:
    """The game being played, or else the last, until the next kicks off."""
    return match_of(stage.latest, view, stage.pressure.cue.level) if stage.latest else None


def match_of(now: Snapshot, view: View, pressure: int = 0) -> Match:
    return _ended(now, now.result, view) if now.result else _playing(now, view, pressure)


def _playing(now: Snapshot, view: View, pressure: int) -> Match:
    forecast, teams, order = forecast_of(now), teams_of(now, view), order_of(now)
    neutral = "spectating" in forecast.labels
    shown = percent(forecast.calm_win if view.calm else forecast.win)
    short = [label in forecast.labels for label in ("short_handed", "opponents_short_handed")]
    if view.calm or any(short) or now.phase != "live":
        pressure = 0
    how = now.story.values.get("how") if now.story else None
    story = capitalised(tr(how)) if isinstance(how, Text) else tr("Goal")

    def side(place: int) -> Side:
        sign, team = 1 - 2 * place, order[place]
        scored = now.swing is not None and bool(now.goals) and now.goals[-1][1] == team
        lit, chance = max(sign * pressure, 0), 100 * place + sign * shown
        quiet = tr(LABELS["short_handed"]) if short[place] else tr("Pressure") if lit else ""
        return Side(
            team=teams[team],
            goals=forecast.score[team],
            percent=chance,
            share=chance,
            swing="" if now.swing is None else formats.swing(sign * round(now.swing)),
            scored=scored,
            pressure=lit,
            note=story if scored else quiet,
        )

    sides = side(0), side(1)
    clock = clock_text(forecast.clock, forecast.overtime)
    clock = f"{tr('OT')} {clock}" if forecast.overtime else clock
    club, series = own_name(now, forecast.team), now.series
    to_win = tr("{team} to win", team=club) if club else tr("Blue to win")
    game = sum(series.games) + 1 if series and series.winner is None else 0
    return Match(
        sides=sides,
        blue_first=order[0] == 0,
        neutral=neutral,
        caption=tr("Chance of winning"),
        own_caption=to_win if neutral else tr("Win chance"),
        mode=forecast.mode,
        clock=clock,
        standing=_standing(game, formats.score(forecast.score, forecast.team), clock),
        kickoff=tr("{percent}% at kickoff", percent=percent(forecast.prematch)),
        note=_note(sides, neutral),
        series=_series(now, view),
    )


def _note(sides: tuple[Side, Side], neutral: bool) -> str:
    """The sides' notes as one line, which has to say whose it is."""
    noted = max(sides, key=lambda side: (side.scored, bool(side.note)))
    if noted.scored or not noted.note:
        return noted.note
    if neutral:
        return tr("{team}: {note}", team=noted.team.name, note=noted.note.lower())
    if noted is sides[0]:
        return tr("Attacking") if noted.pressure else noted.note
    return tr("Defending") if noted.pressure else tr(LABELS["opponents_short_handed"])


def _ended(now: Snapshot, result: Ended, view: View) -> Match:
    forecast, teams, order = forecast_of(now), teams_of(now, view), order_of(now)
    neutral, winner, series = "spectating" in forecast.labels, result.winner, now.series
    caption = tr("By forfeit") if result.ending == "forfeit" else tr("Final")
    decider = series is not None and series.winner == winner
    if winner is None:
        outcome = tr("No result")
    elif neutral and (decider or own_name(now, winner)):
        # A club's name may be singular or plural.
        name = teams[winner].name
        outcome = tr("Series won by {team}" if decider else "Won by {team}", team=name)
    elif neutral:
        outcome = tr("Orange wins") if winner else tr("Blue wins")
    else:
        outcome = tr("Victory") if winner == forecast.team else tr("Defeat")
    first, second = (
        Side(
            team=teams[team],
            goals=result.score[team],
            share=None if winner is None else 100 * (team == winner),
            note=tr("Series winners" if decider else "Winners") * (team == winner),
        )
        for team in order
    )
    return Match(
        sides=(first, second),
        blue_first=order[0] == 0,
        neutral=neutral,
        over=True,
        caption=outcome if winner is None else caption,
        own_caption=caption,
        mode=forecast.mode,
        standing=_standing(sum(series.games) if series and winner is not None else 0, caption),
        kickoff=tr("{percent}% at kickoff", percent=percent(forecast.prematch)),
        outcome=outcome,
        series=_series(now, view),
    )


def _between(now: Snapshot, series: SeriesScore, view: View) -> Match:
    """A break with no last game to show, as after a restart: the games won are the score."""
    teams, order = teams_of(now, view), order_of(now)
    first, second = (Side(team=teams[n], goals=series.games[n], share=None) for n in order)
    return Match(
        sides=(first, second),
        blue_first=order[0] == 0,
        neutral=True,
        over=True,
        caption=tr("Games won"),
        own_caption=tr("Series"),
        mode="",
        standing="",
        kickoff="",
        outcome=tr("Next: game {number}", number=sum(series.games) + 1),
        series=_series(now, view),
    )


def _standing(game: int, *facts: str) -> str:
    return " · ".join((tr("Game {number}", number=game), *facts) if game else facts)


def _series(now: Snapshot, view: View) -> Series | None:
    if (series := now.series) is None:
        return None
    forecast, (first, second) = now.forecast, order_of(now)
    shown = percent(series.win)
    if forecast:
        shown = percent(series.given(forecast.calm_win if view.calm else forecast.win))
    ours, theirs = (
        tr(
            "Series {score} · Best of {count}",
            score=formats.score(series.games, team),
            count=series.best_of,
        )
        for team in (first, second)
    )
    return Series(
        needed=games_to_win(series.best_of),
        games=(series.games[first], series.games[second]),
        chances=(f"{shown}%", f"{100 - shown}%") if series.winner is None else ("", ""),
        captions=(ours, theirs),
    )
