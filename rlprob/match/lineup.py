"""What kind of match this is and who plays it, as far as the states have shown."""

from rlprob.game.messages import UpdateState
from rlprob.match import events as ev
from rlprob.match.playlists import Rules, rules_for
from rlprob.match.roster import Roster
from rlprob.match.viewer import Viewer


class LineupReader:
    """Works out a match's `MatchInfo`. `known` is the one from before a rejoin or a restart."""

    def __init__(self, account: str, known: ev.MatchInfo | None) -> None:
        self.roster = Roster(known.players if known else ())
        self.playlist = known.playlist if known else None
        self.late = known.late_join if known else False
        self._account = account
        self._viewer = Viewer(known)
        self._side_size = ev.TEAM_SIZE[known.mode] if known else 0

    def read(self, state: UpdateState) -> bool:
        """Take in a state; true if anything changed."""
        changed = self.roster.update(state.players)
        if changed:
            self._viewer.roster_changed()
        changed |= self._viewer.vote(state, self.roster)
        if state.game.playlist_id and state.game.playlist_id != self.playlist:
            self.playlist, changed = state.game.playlist_id, True
        return changed

    def rules(self, arena: str) -> Rules | str:
        """The match's rules, or the reason why it gets no number."""
        rules = rules_for(self.playlist, arena)
        smaller, larger = self.roster.side_sizes()
        too_many = (smaller if self._side_size else larger) > len(ev.MODES)
        return "4v4" if isinstance(rules, Rules) and rules.mode is None and too_many else rules

    def settle(self) -> bool:
        """Fix the mode as play begins: it now grows only if both sides do. True if it grew."""
        self.roster.locked = True
        size = self.roster.side_sizes()[0] if self._side_size else self._likely_size()
        grew, self._side_size = size > self._side_size, max(size, self._side_size)
        return grew

    def info(self, match_id: str, rules: Rules) -> ev.MatchInfo:
        seat, team, spectating = self._viewer.verdict(self.roster.players, self._account)
        size = min(self._side_size or self._likely_size() or 1, len(ev.MODES))
        return ev.MatchInfo(
            id=match_id,
            mode=rules.mode or ev.MODES[size - 1],
            playlist=self.playlist,
            ranked=rules.kind == "ranked",
            players=self.roster.players,
            team=team,
            local_seat=seat,
            spectating=spectating,
            late_join=self.late,
            assumes_standard_rules=rules.kind == "private",
        )

    def _likely_size(self) -> int:
        """Guess the size of a side. A late join's first states can put players on either."""
        smaller, larger = self.roster.side_sizes()
        return (smaller + larger + 1) // 2 if self.late else larger
