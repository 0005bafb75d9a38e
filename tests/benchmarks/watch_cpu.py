"""CPU for `rlprob watch` to follow, forecast and store a match, against merely parsing it.

    pip install rlstatsapi
    python -m tests.benchmarks.watch_cpu

The match is a 3v3 at 120 states a second of 4.6 KB, sent unpaced. Both sides are whole processes,
start-up included.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile

from rlprob.simulator.game import StandInGame
from rlprob.simulator.matches import simulate_match
from tests.support.processes import RLPROB, until
from tests.support.wire import tcp_bytes

RUNS = 5
LOADOUT = ["Body_Octane", "Skin_Flames_Std", "WHEEL_Vortex_Std", "Boost_Standard"] * 5 + [
    "None"
] * 8
PEER = """
import asyncio, sys, rlstatsapi
async def main():
    async with rlstatsapi.StatsClient(port=int(sys.argv[1])) as client:
        async for message in client.events():
            if message.event == "MatchEnded":
                break
asyncio.run(main())
"""


def cpu_seconds(command, stream):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with StandInGame() as game, tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"RLPROB_HOME": home}
        with subprocess.Popen(
            [*command, str(game.port)], stdout=subprocess.DEVNULL, env=environment
        ) as process:
            until(lambda: game.clients)
            for start in range(0, len(stream), 1 << 16):
                game.send(stream[start : start + (1 << 16)])
            assert process.wait() == 0
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    sent = simulate_match(1, "3v3", states_per_second=120, loadout=LOADOUT)
    sent = sent[: 1 + next(n for n, (_, event, _) in enumerate(sent) if event == "MatchEnded")]
    stream = tcp_bytes(sent)
    print(f"{len(sent)} messages of {len(stream) / len(sent) / 1000:.1f} KB")
    commands = {
        "rlprob watch": [*RLPROB, "watch", "--json", "--matches", "1", "--port"],
        "rlstatsapi": [sys.executable, "-c", PEER],
    }
    runs = [[cpu_seconds(command, stream) for command in commands.values()] for _ in range(RUNS)]
    medians = [statistics.median(column) for column in zip(*runs, strict=True)]
    for name, seconds in zip(commands, medians, strict=True):
        print(f"{name:13} {seconds:5.2f} s  {seconds / len(sent) * 1e6:5.0f} µs a message")
    print(f"ratio {medians[0] / medians[1]:.2f} (target: 0.33 or less)")


if __name__ == "__main__":
    main()
