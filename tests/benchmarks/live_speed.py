"""A touch to a forecast (1 ms at the 99th percentile), and the personal update (30 s).

    python -m tests.benchmarks.live_speed

The baseline is the same forecaster with score and clock alone.
On a busy machine, read the CPU times.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from msgspec.structs import replace

from rlprob.forecast.live import LiveForecaster
from rlprob.forecast.live_model import LiveModel, shipped_model
from rlprob.history.store import History
from rlprob.home import Home
from rlprob.learning.live_store import live_verdicts
from rlprob.learning.live_update import update_live_model
from rlprob.match.events import Touch
from tests.support.simulated import simulate_records

STORED = 1000


def touch_times(records, model):
    for record in records:
        forecaster = LiveForecaster(record.info, record.prematch, model=model)
        for event in record.events:
            began = np.array([time.perf_counter(), time.thread_time()])
            forecaster.apply(event)
            forecaster.forecast(event.t)
            if isinstance(event, Touch):
                yield 1000 * ([time.perf_counter(), time.thread_time()] - began)


def main():
    records = [record for record in simulate_records(40) if record.info.ranked]
    for name, model in (("shipped model", shipped_model()), ("score and clock", LiveModel())):
        times = list(touch_times(records, model))
        for clock, (median, slow) in zip(
            ("wall", "CPU"), np.percentile(times, [50, 99], axis=0).T, strict=True
        ):
            print(f"{name}, {clock}: median {median:.3f} ms, 99th percentile {slow:.3f} ms")

    with tempfile.TemporaryDirectory() as folder, History(Home(Path(folder))) as history:
        for n in range(STORED):
            record = records[n % len(records)]
            info = replace(record.info, id=f"{n:032X}")
            history.save(replace(record, info=info, ended_at=record.ended_at + n))
        home, account = Home(Path(folder)), records[0].info.account
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if psutil.WINDOWS else 19)
        wall, cpu = time.perf_counter(), time.process_time()
        update_live_model(history, account)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(f"update with {STORED} matches stored: {wall:.1f} s, of which CPU {cpu:.1f} s")
        for verdict in live_verdicts(home, account)[-3:]:
            print(f"  {verdict.title}: {verdict.why}")


if __name__ == "__main__":
    main()
