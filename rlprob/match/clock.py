"""The game's clock, which counts down from 5:00, and up in overtime."""

from rlprob.match.events import REGULATION_SECONDS


def seconds_played(clock: int, overtime: bool) -> int:
    """Seconds of game clock gone: past 300 in overtime."""
    return REGULATION_SECONDS + clock if overtime else max(REGULATION_SECONDS - clock, 0)


def clock_text(clock: int, overtime: bool = False) -> str:
    """As the game shows it: `1:05`, or `+1:05` in overtime."""
    return f"{'+' * overtime}{clock // 60}:{clock % 60:02}"
