"""The long soak and the many kills.

python -m tests.benchmarks.survival soak [MATCHES]
python -m tests.benchmarks.survival kill [TIMES]
"""

import statistics
import sys
import tempfile
from pathlib import Path

from rlprob.home import Home
from tests.support import survival


def soak(home, matches=500):
    found = survival.soak(home, matches)
    once = sorted(found.stored) == sorted(found.played.items())
    print(f"{matches} played, {len(found.stored)} stored, each once with its winner: {once}")
    print(f"{found.lookups} requests to the tracker; left running: {found.leftovers}")
    fifth = max(matches // 5, 1)
    parts = [found.resident_mb[start : start + fifth] for start in range(0, matches, fifth)]
    print("resident MB by fifth:", *(f"{statistics.median(part):.1f}" for part in parts))
    return once and not found.leftovers and found.exit_code == 0


def kill(home, times=100):
    announced, lost = survival.kill_at_random(home, times)
    leftovers = survival.leftovers(home)
    print(f"{times} kills, {len(announced)} finished matches, {len(lost)} lost; database whole")
    print(f"left running: {leftovers}")
    return not lost and not leftovers


if __name__ == "__main__":
    trial = {"soak": soak, "kill": kill}.get("".join(sys.argv[1:2])) or sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(not trial(Home(Path(folder)), *map(int, sys.argv[2:])))
