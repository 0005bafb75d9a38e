"""How a match ended, from the little that the game says about it."""

from rlprob.match.events import Ending
from rlprob.match.play_reader import PlayReader


def judge(
    play: PlayReader, named_winner: int | None, otherwise: Ending
) -> tuple[int | None, Ending]:
    """Decide (winner, ending). `otherwise` is the ending if nothing shows a winner."""
    state = play.state
    leader = None if state.lead == 0 else int(state.lead < 0)
    if named_winner is None:
        if leader is not None and (state.overtime or play.goal_at_zero):
            return leader, "played"
        return None, otherwise if play.played or play.kicked_off else "void"
    # A cancelled lobby names a winner although nobody played, and no contest names team -1.
    if not play.played or named_winner not in (0, 1):
        return None, "void"
    ran_out = state.overtime or state.clock <= 1
    return named_winner, "played" if ran_out and named_winner == leader else "forfeit"
