"""How a match ended, from the little that the game says about it."""

from rlprob.match.events import Ending, Score
from rlprob.match.state import MatchState


def _leader(score: Score) -> int | None:
    return None if score[0] == score[1] else int(score[1] > score[0])


def judge(
    state: MatchState, named_winner: int | None, *, played: bool, otherwise: Ending
) -> tuple[int | None, Ending]:
    """(winner, ending). `otherwise` is the ending if nothing shows a winner."""
    leader = _leader(state.score)
    if not played or named_winner not in (None, 0, 1):
        # A cancelled lobby names a winner although nobody played.
        return None, "void"
    if named_winner is not None:
        ran_out = state.overtime or state.clock <= 1
        return named_winner, "played" if ran_out and named_winner == leader else "forfeit"
    goal_at_zero = state.clock == 0 and state.phase in ("goal", "replay")
    if leader is not None and (state.overtime or goal_at_zero):
        return leader, "played"
    return None, otherwise
