"""Filling in what a state leaves out from what the match has already shown."""

from msgspec.structs import astuple, replace

from rlprob.game import messages as wire
from rlprob.game.messages import MISSING, PlayerRow
from rlprob.match.events import Player, is_bot
from rlprob.match.roster import MAX_SEATS
from rlprob.match.state import MatchState

_IDENTITY = ("name", "primary_id", "team_num", "shortcut")
_TOTALS = ("score", "goals", "shots", "assists", "saves", "demos")
_NOTHING = ("", MISSING)
_TEAM_BY_SHORTCUT = {shortcut: (shortcut - 1) // 4 for shortcut in range(1, 9)}


class GapFiller:
    """Completes one match's states. `known` are its players from before a rejoin or a restart."""

    def __init__(self, known: tuple[Player, ...]) -> None:
        self._rows = [PlayerRow(player.name, player.team, player.id) for player in known]
        self._ball_team = wire.NO_TEAM
        self._clock = MISSING

    def note_clock(self, seconds: int) -> None:
        self._clock = seconds

    def complete(self, state: wire.UpdateState, ours: MatchState | None) -> wire.UpdateState | None:
        """The state made whole, or `None` while the score or the clock has never been sent."""
        rows, game = self._complete_rows(state.players), state.game
        if game.ball.team_num == MISSING:
            game = replace(game, ball=replace(game.ball, team_num=self._ball_team))
        self._ball_team = game.ball.team_num
        if game.time_seconds == MISSING:
            game = replace(game, time_seconds=ours.clock if ours else self._clock)
        if rows is state.players and game is state.game and _teams_are_whole(game.teams):
            return state
        teams = _both_teams(game.teams, ours.score if ours else (MISSING, MISSING))
        if MISSING in (game.time_seconds, teams[0].score, teams[1].score):
            return None
        return replace(state, players=rows, game=replace(game, teams=teams))

    def _complete_rows(self, sent: list[PlayerRow]) -> list[PlayerRow]:
        rows = sent
        if not all(map(_is_whole, sent)):
            rows = list(map(_filled, sent, _earlier_rows(sent, self._rows)))
            _place_on_the_smaller_side(rows)
        if len(rows) < len(self._rows):  # those who are gone may be back
            listed = {(row.primary_id, row.name) for row in rows}
            gone = [row for row in self._rows if (row.primary_id, row.name) not in listed]
            self._rows = (rows + gone)[:MAX_SEATS]
        else:
            self._rows = rows
        return rows


def _earlier_rows(sent: list[PlayerRow], known: list[PlayerRow]) -> list[PlayerRow]:
    """Each row's player as last seen, or a blank row. One that says little gets whoever is left."""
    pairs = [
        (_likeness(row, earlier), -abs(place - before), place, before)
        for place, row in enumerate(sent)
        for before, earlier in enumerate(known)
    ]
    found: dict[int, int] = {}
    for likeness, _, place, before in sorted(pairs, reverse=True):
        if likeness >= 0 and place not in found and before not in found.values():
            found[place] = before
    return [known[found[place]] if place in found else PlayerRow() for place in range(len(sent))]


def _is_whole(row: PlayerRow) -> bool:
    return bool(row.name and row.primary_id) and MISSING not in astuple(row)


def _likeness(row: PlayerRow, earlier: PlayerRow) -> int:
    """How much two rows agree on who they are; negative if they are of different players."""
    if row.primary_id and earlier.primary_id:
        if row.primary_id != earlier.primary_id:
            return -1
        if not is_bot(row.primary_id):
            return 8 + (row.name == earlier.name)
    if row.name and earlier.name and row.name != earlier.name:
        return -1
    return (
        4 * (row.name == earlier.name != "")
        + 2 * (row.shortcut == earlier.shortcut)
        + (row.team_num == earlier.team_num)
    )


def _filled(row: PlayerRow, earlier: PlayerRow) -> PlayerRow:
    gaps = (name for name in (*_IDENTITY, *_TOTALS) if getattr(row, name) in _NOTHING)
    row = replace(row, **{name: getattr(earlier, name) for name in gaps})
    if row.team_num == MISSING:
        row.team_num = _TEAM_BY_SHORTCUT.get(row.shortcut, MISSING)
    return replace(row, **{name: 0 for name in _TOTALS if getattr(row, name) == MISSING})


def _place_on_the_smaller_side(rows: list[PlayerRow]) -> None:
    """A player whose team has never been sent is likelier to fill a gap than to leave one."""
    for row in rows:
        if row.team_num == MISSING:
            blue, orange = (sum(other.team_num == team for other in rows) for team in (0, 1))
            if blue != orange:
                row.team_num = int(orange < blue)


def _teams_are_whole(sent: list[wire.TeamRow]) -> bool:
    if len(sent) != 2:
        return False
    blue, orange = sent
    return blue.team_num == 0 and orange.team_num == 1 and MISSING not in (blue.score, orange.score)


def _both_teams(sent: list[wire.TeamRow], score: tuple[int, int]) -> list[wire.TeamRow]:
    """Blue's row and orange's. Rows with no number take the free ones in order."""
    numbered = {team.team_num: team for team in sent}
    unnumbered = (team for team in sent if team.team_num == MISSING and len(sent) == 2)
    rows = [numbered.get(number) or next(unnumbered, wire.TeamRow()) for number in (0, 1)]
    return [
        replace(row, team_num=number, score=score[number] if row.score == MISSING else row.score)
        for number, row in enumerate(rows)
    ]
