"""The child process that makes the sample match. Pickled lists of its frames go out."""

import os
import pickle
import sys
import threading

from rlprob.files import scratch_folder
from rlprob.home import Home
from rlprob.pipeline.snapshot import Snapshot
from rlprob.simulator.sample import sample_engine


def _send(frames: list[Snapshot]) -> None:
    pickle.dump(frames, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> None:
    with scratch_folder() as empty:
        engine = sample_engine(Home(empty), _send)

        def end_with_the_input() -> None:
            os.read(sys.stdin.fileno(), 1)  # not the buffer, whose lock would stop a clean exit
            engine.abandon()

        threading.Thread(target=end_with_the_input, daemon=True).start()
        engine.start()
        engine.wait()


if __name__ == "__main__":
    main()
