"""From the whistle to the stored match and to the podium card, on real matches with real states.

python -m tests.benchmarks.whistle_to_card [MATCHES]

Beside it: the longest that a thread of the app stalls meanwhile, and the review's own CPU time.
"""

import queue
import statistics
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from rlprob.career.review_child import review_here
from rlprob.engine.engine import Engine
from rlprob.engine.feed import Idle, Link
from rlprob.engine.options import RunOptions
from rlprob.history.store import History
from rlprob.home import Home
from rlprob.settings import Settings
from tests.support.corpus import corpus_matches, live_sent
from tests.support.processes import until
from tests.support.wire import decode

SHARED = Path(__file__).parents[3] / "shared"
NAP = 0.002


class Feed:
    """Messages at once but with their own times: a socket would stamp a hurried match as brief."""

    run_id, skipped = "benchmark", 0

    def __init__(self):
        self.waiting, self.stopped = queue.SimpleQueue(), False

    def send(self, messages):
        for message in messages:
            self.waiting.put(message)

    def read(self, wake):
        yield Link(True)
        while not self.stopped:
            yield Idle(0.005) if self.waiting.empty() else self.waiting.get()

    def stop(self):
        self.stopped = True


def measure(engine, feed, messages):
    """Seconds to the stored match and to the card, and the longest stall meanwhile."""
    whistle = next(at for at, message in enumerate(messages) if message.event == "MatchEnded")
    feed.send(messages[:whistle])
    until(feed.waiting.empty)
    time.sleep(0.5)
    before, stored, stall = engine.snapshot, None, 0.0
    assert before.result is None
    began = now = time.perf_counter()
    feed.send(messages[whistle:-1])
    while not (engine.snapshot.result and engine.snapshot.card):
        time.sleep(NAP)
        stall, now = max(stall, time.perf_counter() - now - NAP), time.perf_counter()
        if stored is None and engine.snapshot.matches_stored > before.matches_stored:
            stored = now - began
    feed.send(messages[-1:])
    time.sleep(3)  # the queue, in which training ends
    return stored or now - began, now - began, stall


def main(count=8):
    complete = [match for match in corpus_matches(SHARED) if match["complete"]]
    longest = max(complete, key=lambda match: match["end_t"])
    chosen = [*complete[:: len(complete) // count + 1], longest]
    with tempfile.TemporaryDirectory() as folder:
        home, feed, times, alone = Home(Path(folder)), Feed(), [], []
        engine = Engine(home, Settings(), [feed], RunOptions(windows=True))
        engine.start()
        for number, match in enumerate(chosen):
            messages = [replace(m, t=m.t + 1000 * number) for m in decode(live_sent(SHARED, match))]
            times.append(measure(engine, feed, messages))
        engine.stop()
        with History(home) as history:
            for record in history.records():
                began = time.process_time()
                review_here(record)
                alone.append(time.process_time() - began)
    names = ("to the stored match", "to the card", "longest stall", "the review alone, CPU")
    print(f"{count} matches, then the longest ({longest['end_t']:.0f} s)")
    for name, (*usual, last) in zip(names, [*zip(*times, strict=True), alone], strict=True):
        median = statistics.median(usual)
        print(f"{name:22} median {median:.3f} s, slowest {max(usual):.3f} s; longest {last:.3f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
