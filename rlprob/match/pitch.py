"""The standard pitch and ball, in uu and uu/s. Blue, team 0, attacks +Y."""

Vector = tuple[float, float, float]

GOAL_LINE = 5120.0
LAST_THIRD = GOAL_LINE / 3
SIDE_WALL = 4096.0
CORNER = 1152.0  # how much of each wall a corner cuts off
GOAL_HALF_WIDTH = 893.0
BALL_RADIUS = 93.0  # the height of its centre at rest
BALL_REACH = 92.75  # from its centre to where a car meets it
WIDEST_BALL, HIGHEST_BALL = 4000.0, 1950.0  # as far as its centre gets
TOP_BALL_SPEED = 6000.0
# Well clear of the gap between the ball's centre and the point of contact.
AERIAL_HEIGHT = 300.0


def attack_sign(team: int) -> int:
    return 1 - 2 * team


def is_possible_car(boost: float, speed: float) -> bool:
    return 0 <= boost <= 100 and 0 <= speed <= TOP_BALL_SPEED


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
