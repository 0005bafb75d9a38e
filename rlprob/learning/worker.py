"""The trainer's child process: reads an `Order`, and writes an `Answer` as its last line.

Before that it writes the id of each match as it begins to review it, as a line of JSON.
"""

import contextlib
import sys
from pathlib import Path

import msgspec
from msgspec import Struct

from rlprob.errors import RlprobError
from rlprob.home import Home
from rlprob.match.events import Mode
from rlprob.text import Text

# One child reviews only so many, so that training never waits long behind it.
REVIEWS_A_RUN = 15


class Order(Struct):
    """`hopeless` are matches whose review keeps ending the process."""

    home: str
    jobs: list[tuple[str, Mode]]
    backup: bool = False
    review: bool = False
    hopeless: list[str] = []


class Answer(Struct):
    problem: Text | None = None
    more_to_review: bool = False


def back_up(home: Home) -> None:
    from rlprob.career.notes import back_up_notes
    from rlprob.history import rolling
    from rlprob.history.store import History

    try:
        with History(home) as history:
            rolling.back_up(history)
    except BaseException:
        with contextlib.suppress(RlprobError):  # the history's fault is the one to tell
            back_up_notes(home)
        raise
    back_up_notes(home)


def learn(home: Home, jobs: list[tuple[str, Mode]]) -> Text | None:
    """Train the models. Returns the sentence on any damaged matches that were passed over."""
    # Here, so that the app can import this module's types without scipy.
    from rlprob.history.store import History
    from rlprob.learning.live_update import update_live_model
    from rlprob.learning.prematch_training import train_prematch

    with History(home) as history:
        for account, mode in jobs:
            train_prematch(history, account, mode)
        for account in dict.fromkeys(account for account, _ in jobs):
            update_live_model(history, account)
        return history.damage()


def review(home: Home, hopeless: list[str]) -> Answer:
    from rlprob.career.catch_up import catch_up, keep_digest
    from rlprob.history.store import History

    with History(home) as history:
        for match_id in hopeless:
            keep_digest(history, match_id, None)
        more = catch_up(history, REVIEWS_A_RUN, _write_line)
        return Answer(history.damage(), more)


def _write_line(value: object) -> None:
    sys.stdout.buffer.write(b"\n" + msgspec.json.encode(value))
    sys.stdout.buffer.flush()


def main() -> None:
    order = msgspec.json.decode(sys.stdin.buffer.read(), type=Order)
    home, problem, more = Home(Path(order.home)), None, False
    try:
        if order.backup:
            back_up(home)
    except RlprobError as error:
        problem = error.text
    try:
        if order.jobs:
            problem = learn(home, order.jobs) or problem
        if order.review:
            reviewed = review(home, order.hopeless)
            problem, more = reviewed.problem or problem, reviewed.more_to_review
    except RlprobError as error:
        problem = error.text
    _write_line(Answer(problem, more))


if __name__ == "__main__":
    main()
