"""Retraining on 5,000 matches, a match's size on disk, and whether a long history slows anything.

python -m tests.benchmarks.history
"""

import tempfile
import time
from pathlib import Path

import msgspec
import numpy as np

from rlprob.career.session import current_session
from rlprob.history.store import History
from rlprob.history.summary import MatchFilter
from rlprob.home import Home
from rlprob.learning.prematch_training import train_prematch
from rlprob.match.lobby import Lobby
from rlprob.pipeline.pipeline import records_from
from rlprob.simulator.career import Career, messages_of, url_id
from rlprob.simulator.tracker import stand_in_stats
from tests.history.matches import EVENING, ME, make_record
from tests.learning.careers import random_profile


def milliseconds(work, repeats=5):
    """The least CPU time."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def fill(history, first, last, rng):
    with history.writing():
        for n in range(first, last):
            at = EVENING + 86400 * (n // 12) + 480 * (n % 12)
            stats = {seat: random_profile(rng, at) for seat in range(4)} if n < 5000 else {}
            names = ("Me", "Regular", f"Rival {n}", f"Opponent {n * 7919 % 100003}")
            ending = "won" if rng.random() < 0.5 else "lost"
            lobby = Lobby(started_at=at, stats=stats)
            history.save(make_record(f"{n:032X}", ending, lobby=lobby, names=names))
    return at + 500


def around_a_match(history, now):
    ids = iter(range(100))

    def save():
        match_id = f"extra {now} {next(ids)}"
        history.save(make_record(match_id, at=EVENING - 1))

    for name, work in {
        "open": lambda: History(history.home).close(),
        "past and met": lambda: (history.past(ME, now), history.met(ME, ["Epic|p1|0"], now)),
        "session": lambda: current_session(history, history.home, ME, now),
        "save": save,
    }.items():
        print(f"  {name}: {milliseconds(work):.1f} ms")


def filters(history):
    for name, chosen in {
        "none": MatchFilter(),
        "account, mode, result": MatchFilter(account=ME, mode="2v2", ranked=True, result="win"),
        "a name that no one has": MatchFilter(account=ME, player="nobody"),
        "a name in every match": MatchFilter(account=ME, player="regular"),
    }.items():
        took = milliseconds(lambda c=chosen: (history.count(c), history.summaries(c, 200)))
        print(f"  count and first page, filter by {name}: {took:.1f} ms")
    print(f"  accounts: {milliseconds(history.accounts):.1f} ms")


def whole_match(seed, mode):
    """With states sampled as in live play, and a full profile for every player."""
    career = Career(seed)
    drivers, sent = career.next_match(mode, in_party=False, states_per_second=10)
    stats = {
        seat: stand_in_stats(url_id(driver.id), career.lobby_mmr[driver.id], EVENING)
        for seat, driver in enumerate(drivers)
    }
    lobby = Lobby(started_at=EVENING, stats=stats)
    return records_from(messages_of(sent), started_at=EVENING, lobby=lobby)[0]


def size_on_disk(home):
    for mode in ("1v1", "2v2", "3v3"):
        records = [whole_match(seed, mode) for seed in range(20)]
        with History(Home(home.root / mode)) as history:
            for record in records:
                history.save(record)
        size = history.home.database.stat().st_size / len(records) / 1000
        plain = np.mean([len(msgspec.json.encode(record)) for record in records]) / 1000
        samples = np.mean([len(record.samples) for record in records])
        print(
            f"{mode}, {len(records)} matches of {samples:.0f} sampled states: "
            f"{size:.0f} KB each on disk, {plain:.0f} KB as plain JSON"
        )


def main():
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        size_on_disk(home)
        with History(home) as history:
            now = fill(history, 0, 5000, rng)
            first = milliseconds(lambda: train_prematch(history, ME, "2v2"), 1)
            again = milliseconds(lambda: train_prematch(history, ME, "2v2"))
            print(
                f"5,000 matches\n  retrain: {again:.0f} ms; rebuilding every factor: {first:.0f} ms"
            )
            around_a_match(history, now)
            now = fill(history, 5000, 50_000, rng)
            print("50,000 matches")
            around_a_match(history, now)
            filters(history)


if __name__ == "__main__":
    main()
