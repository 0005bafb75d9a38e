"""What follows a match: its result, the review in brief and tonight's record."""

from msgspec.structs import replace

from rlprob.forecast.types import Forecast
from rlprob.match.events import Ended
from rlprob.pipeline.snapshot import PodiumCard, Snapshot
from rlprob.scene import formats, wording
from rlprob.scene.speech import tr
from rlprob.scene.teams import own_name
from rlprob.scene.types import Card, Headline, Hints, Summary, TextCard
from rlprob.settings import Settings
from rlprob.text import capitalised


class StayingPodium:
    """Keeps the last podium until it is dismissed, the next match begins or the game closes."""

    def __init__(self) -> None:
        self._podium: Snapshot | None = None
        self._dismissed: Ended | None = None

    def follow(self, now: Snapshot) -> None:
        if now.phase == "ended" and now.forecast:
            self._podium = now
        elif now.phase or now.status.code == "waiting" or now.in_another_mode:
            self._podium = None

    def dismiss(self) -> None:
        self._dismissed = self._podium.result if self._podium else None

    def shown_for(self, now: Snapshot, settings: Settings) -> Snapshot:
        """What to compose in place of `now`."""
        podium = self._podium
        if podium is None:
            return now
        if podium.result is self._dismissed:
            return replace(now, phase=None)
        # Whoever wants nothing over a live ball does not want it in free play either.
        in_the_way = now.status.code == "no_number" and settings.show != "always"
        if now.phase or in_the_way or not settings.podium_card:
            return now
        return replace(
            podium,
            card=now.card,
            session=now.session,
            notices=now.notices,
            series=now.series,
            casting=now.casting,
        )


def result_headline(
    snapshot: Snapshot, result: Ended, forecast: Forecast, settings: Settings
) -> Headline:
    won, spectating = result.winner == forecast.team, "spectating" in forecast.labels
    club = own_name(snapshot, result.winner) if spectating and result.winner is not None else ""
    if result.winner is None:
        caption = tr("You left") if result.ending == "left" else tr("No result")
    elif club:
        caption = tr("{team} wins", team=club)
    elif spectating:
        caption = tr("Orange wins") if result.winner else tr("Blue wins")
    else:
        caption = tr("Victory") if won else tr("Defeat")
    compact, change = settings.layout == "number", _mmr_change(snapshot, forecast)
    if change is not None:
        note = tr("{change} MMR this match", change=change)
    elif result.ending == "forfeit":
        note = tr("By forfeit")
    elif result.ending == "left" and forecast.ranked and not spectating:
        note = tr("Counts as a loss")
    else:
        # A spectator's caption names the winner, so this is the winner's too.
        theirs = spectating and result.winner == 1 - forecast.team
        start = wording.percent(forecast.prematch)
        note = tr("{percent}% at kickoff", percent=100 - start if theirs else start)
    if compact:
        note = caption if change is None else f"{caption} {change}\u00a0MMR"
    return Headline(
        team=forecast.team,
        percent=50 if result.winner is None else 100 * won,
        score=formats.score(result.score, forecast.team),
        caption=caption,
        club=club,
        note=note,
        caveat=compact,
        news=change is not None,
        compact=compact,
    )


def podium_cards(snapshot: Snapshot, forecast: Forecast, settings: Settings) -> list[Card]:
    """In the order in which they become known, so that none pushes another down."""
    cards: list[Card] = []
    session = snapshot.session
    # Until the match is stored, the record is one match short.
    if session and forecast.match in session.match_mmr_changes:
        awaited = forecast.ranked and _mmr_change(snapshot, forecast) is None
        lines = wording.session_details(session, forecast.mode if awaited else None)
        figure = wording.session_record(session)
        cards.append(Summary(title=tr("Tonight"), figure=figure, lines=lines))
    if settings.podium_card and snapshot.card:
        cards += _review(snapshot.card)
    return cards


def podium_hints(review_keys: str, dismiss_keys: str) -> Hints:
    """The overlay takes no clicks, so the card must name what does."""
    menu = tr("Tray menu")
    review = (tr("Open the review"), review_keys or menu)
    return Hints((review, (tr("Dismiss"), dismiss_keys or menu)))


def _mmr_change(snapshot: Snapshot, forecast: Forecast) -> str | None:
    session = snapshot.session
    if session is None or (points := session.match_mmr_changes.get(forecast.match)) is None:
        return None
    return formats.mmr_points(points, sure=forecast.match not in session.unsure_mmr)


def _review(card: PodiumCard) -> list[Card]:
    cards: list[Card] = [TextCard(capitalised(tr(card.reason)))] if card.reason else []
    if card.accuracy is not None or card.best_moment:
        lines = [tr("Too few touches to score")] if card.accuracy is None else []
        if card.best_moment:
            lines.append(tr("Best moment: {moment}", moment=card.best_moment))
        figure = "" if card.accuracy is None else formats.percent(round(card.accuracy) / 100)
        cards.append(Summary(title=tr("Your accuracy"), figure=figure, lines=tuple(lines)))
    return cards
