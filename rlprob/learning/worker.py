"""The trainer's child process: reads an `Order`, and writes what failed as a `Text`, or null."""

import sys
from pathlib import Path

import msgspec
from msgspec import Struct

from rlprob.errors import RlprobError
from rlprob.home import Home
from rlprob.match.events import Mode


class Order(Struct):
    home: str
    jobs: list[tuple[str, Mode]]


def learn(home: Home, jobs: list[tuple[str, Mode]]) -> None:
    # Here, so that the app can import this module's types without scipy.
    from rlprob.history.store import History
    from rlprob.learning.live_update import update_live_model
    from rlprob.learning.prematch_training import train_prematch

    with History(home) as history:
        for account, mode in jobs:
            train_prematch(history, account, mode)
        for account in dict.fromkeys(account for account, _ in jobs):
            update_live_model(history, account)


def main() -> None:
    order = msgspec.json.decode(sys.stdin.buffer.read(), type=Order)
    problem = None
    try:
        learn(Home(Path(order.home)), order.jobs)
    except RlprobError as error:
        problem = error.text
    sys.stdout.buffer.write(b"\n" + msgspec.json.encode(problem))


if __name__ == "__main__":
    main()
