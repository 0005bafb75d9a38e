"""The pitch in nine zones, as the player who touches the ball sees it."""

from typing import Literal, get_args

from rlprob.match.pitch import GOAL_LINE, SIDE_WALL, attack_sign
from rlprob.text import Text, say

Third = Literal["defence", "midfield", "attack"]
THIRDS: tuple[Third, ...] = get_args(Third)

# A zone is 3 × third + lane: thirds from the player's own goal, lanes from their left.
ZONE_NAMES: tuple[Text, ...] = (
    say("in your left corner"),
    say("in front of your goal"),
    say("in your right corner"),
    say("on the left of midfield"),
    say("in the centre of midfield"),
    say("on the right of midfield"),
    say("on the left of the attack"),
    say("in front of their goal"),
    say("on the right of the attack"),
)


def zone_of(team: int, x: float, y: float) -> int:
    # The game's axes are left-handed: facing +Y, +X is on the left.
    facing = attack_sign(team)
    return 3 * _third_of(y * facing, GOAL_LINE) + _third_of(-x * facing, SIDE_WALL)


def _third_of(position: float, half: float) -> int:
    return (position >= -half / 3) + (position > half / 3)
