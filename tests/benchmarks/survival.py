"""The long soak and the many kills, on real matches with real states.

python -m tests.benchmarks.survival soak [MATCHES]
python -m tests.benchmarks.survival kill [TIMES]
"""

import statistics
import sys
import tempfile
from pathlib import Path

from rlprob.home import Home
from rlprob.learning.live_store import FEWEST_TO_ADAPT
from tests.benchmarks.real_play import SHARED
from tests.support.survival.kills import kill_at_random
from tests.support.survival.matches import real_matches, store_unreviewed
from tests.support.survival.soak import soak

WHOLE_EVERY = 25


def run_soak(home, matches, stored, count=500):
    found = soak(home, matches, count, stored)
    fifth = max(count // 5, 1)
    columns = zip(*found.usage, strict=True)
    for name, values in zip(("resident MB", "threads", "open files"), columns, strict=True):
        medians = (statistics.median(values[at : at + fifth]) for at in range(0, count, fifth))
        print(f"{name} by fifth:", *(f"{each:.1f}" for each in medians), f"most {max(values):.1f}")
    return found


def run_kills(home, matches, stored, times=100):
    found = kill_at_random(home, matches, times, stored)
    print("kills by the work cut short:", dict(found.landed.most_common()))
    print("most temporary files at once:", found.most_litter)
    return found


def main(trial, *size):
    with tempfile.TemporaryDirectory() as folder:
        home, matches = Home(Path(folder)), real_matches(SHARED, WHOLE_EVERY)
        found = trial(home, matches, store_unreviewed(home, matches, FEWEST_TO_ADAPT), *size)
    print("counted:", dict(found.counts.most_common()))
    print(f"faults: {len(found.faults)}", *found.faults, sep="\n")
    return bool(found.faults)


if __name__ == "__main__":
    chosen = {"soak": run_soak, "kill": run_kills}.get("".join(sys.argv[1:2])) or sys.exit(__doc__)
    sys.exit(main(chosen, *map(int, sys.argv[2:])))
