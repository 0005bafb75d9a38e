"""What kind of match this is and who plays it, as far as the states have shown."""

import math

from msgspec import UNSET

from rlprob.game.messages import UpdateState
from rlprob.match import events as ev
from rlprob.match.playlists import Rules, rules_for
from rlprob.match.roster import Roster
from rlprob.match.viewer import Verdict, Viewer

# A roster fills in about a second. One that has stood still this long is all there is.
_FILLING_SECONDS = 5.0


class LineupReader:
    """Works out a match's `MatchInfo`. `known` is the one from before a rejoin or a restart."""

    def __init__(self, account: str, known: ev.MatchInfo | None) -> None:
        self.roster = Roster(known.players if known else ())
        self.playlist = known.playlist if known else None
        self.late = known.late_join if known else False
        self._account = account
        self._viewer = Viewer(known)
        self._side_size = ev.TEAM_SIZE[known.mode] if known else 0
        self._arena = ""
        # Whether players may still be arriving, and when the last did.
        self._gathering, self._arrival_at = True, math.inf

    @property
    def first_filling(self) -> bool:
        """Whether players may still be arriving in a roster that has never been whole."""
        return self._gathering and not self.roster.refilling

    def read(self, t: float, state: UpdateState) -> bool:
        """Take in a state; true if anything changed."""
        listed = len(self.roster.seated()) if self._gathering else 0
        changed = self.roster.update(state.players)
        if changed:
            self._viewer.roster_changed()
        changed |= self._viewer.vote(state, self.roster)
        if state.game.playlist_id and state.game.playlist_id != self.playlist:
            self.playlist, changed = state.game.playlist_id, True
        if state.game.arena and state.game.arena != self._arena:
            self._arena, changed = state.game.arena, True
        if self._gathering:
            if len(self.roster.seated()) > listed:
                self._arrival_at = t
            # A roster that is filling only grows.
            shrank = len(self.roster.seated()) < listed and self.first_filling
            if shrank or self._all_are_here():
                changed |= self.stop_gathering()
        return changed

    def gather_again(self, t: float) -> None:
        """Expect the roster to fill again from nothing, as it does after a repeated start."""
        if not self._gathering:
            self._gathering, self._arrival_at, self.roster.refilling = True, t, True

    def waited_enough(self, t: float) -> bool:
        """Whether nobody more is coming. A side that has had nobody yet is still to come."""
        quiet = self._gathering and t - self._arrival_at > _FILLING_SECONDS
        return quiet and self.roster.has_two_sides()

    def stop_gathering(self) -> bool:
        """Take the roster as it stands from now on. True if it was not yet."""
        gathering, self._gathering = self._gathering, False
        self.roster.stop_refilling()
        return gathering

    def rules(self, shown: str | None) -> Rules | str:
        """The match's rules, or why it gets no number. `shown` is what its play points to."""
        rules = rules_for(self.playlist, self._arena, shown)
        too_many = self._size_now() > len(ev.MODES)
        return "4v4" if isinstance(rules, Rules) and rules.mode is None and too_many else rules

    def settle(self) -> bool:
        """Fix the mode as play begins: it now grows only if both sides do. True if it grew."""
        self.roster.locked = True
        size = self._size_now()
        grew, self._side_size = size > self._side_size, max(size, self._side_size)
        return grew

    def info(self, match_id: str, rules: Rules) -> ev.MatchInfo:
        verdict = self._viewer.verdict(self.roster.players, self._account)
        seat, team, spectating = verdict or Verdict(None, 0, False)
        size = min(self._side_size or self._likely_size() or 1, len(ev.MODES))
        mode = rules.mode or ev.MODES[size - 1]
        short = self.roster.side_sizes()[0] < ev.TEAM_SIZE[mode]
        doubts: dict[ev.Doubt, bool] = {"roster": short and self.first_filling, "side": not verdict}
        return ev.MatchInfo(
            id=match_id,
            mode=mode,
            playlist=self.playlist,
            ranked=rules.kind == "ranked",
            players=self.roster.players,
            team=team,
            local_seat=seat,
            spectating=spectating,
            late_join=self.late,
            assumes_standard_rules=rules.kind == "private",
            doubts=tuple(filter(doubts.get, doubts)) or UNSET,
        )

    def _all_are_here(self) -> bool:
        """Whether the roster is known to be whole. Where it gives the mode, only time tells."""
        if self.roster.refilling:
            return self.roster.lists_everyone()
        rules = rules_for(self.playlist, self._arena)
        mode = rules.mode if isinstance(rules, Rules) else None
        return self.roster.side_sizes()[0] >= (ev.TEAM_SIZE[mode] if mode else len(ev.MODES))

    def _size_now(self) -> int:
        return self.roster.side_sizes()[0] if self._side_size else self._likely_size()

    def _likely_size(self) -> int:
        """Guess the size of a side. A late join's first states can put players on either."""
        smaller, larger = self.roster.side_sizes()
        return (smaller + larger + 1) // 2 if self.late else larger
