"""What keeping still costs: the number on show against a forecast made at every live state.

python -m tests.benchmarks.stillness
"""

import numpy as np

from rlprob.pipeline.pipeline import Pipeline
from tests.benchmarks.real_play import SHARED
from tests.support.corpus import corpus_matches, live_sent
from tests.support.wire import decode

EVERY = 24


def gaps_in_points(match):
    pipeline = Pipeline("live", "BENCH", lambda t: 1.79e9 + t, lambda match: None)
    for message in decode(live_sent(SHARED, match)):
        pipeline.feed(message)
        now = pipeline.snapshot()
        if message.event == "UpdateState" and now.phase == "live" and now.forecast:
            yield 100 * abs(now.forecast.win - pipeline.match._forecaster.forecast(message.t).win)


if __name__ == "__main__":
    matches = corpus_matches(SHARED)[::EVERY]
    gaps = [gap for match in matches for gap in gaps_in_points(match)]
    print(f"{len(matches)} matches: mean {np.mean(gaps):.2f}, 99% {np.percentile(gaps, 99):.2f}")
