"""Running the real command, and waiting for things to happen."""

import contextlib
import json
import queue
import socket
import subprocess
import sys
import threading
import time

RLPROB = [sys.executable, "-m", "rlprob"]
PATIENCE_SECONDS = 60


def rlprob(*arguments, **options):
    command = [*RLPROB, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)


def json_lines(*arguments):
    run = rlprob(*arguments, "--json")
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def of_type(lines, kind):
    return [line for line in lines if line["type"] == kind]


def until(condition, seconds=PATIENCE_SECONDS):
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Watcher:
    def __init__(self, process):
        self.process, self.seen = process, []
        self._lines = queue.SimpleQueue()
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        for line in self.process.stdout:
            with contextlib.suppress(ValueError):  # a kill can cut the last one short
                self.seen.append(json.loads(line))
                self._lines.put(self.seen[-1])

    def next(self, kind, **fields):
        while True:
            line = self._lines.get(timeout=PATIENCE_SECONDS)
            if line["type"] == kind and fields.items() <= line.items():
                return line


@contextlib.contextmanager
def watching(*arguments, **options):
    """`rlprob watch --json`, killed on the way out if it is still running."""
    command = [*RLPROB, "watch", "--json", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as process:
        watcher = Watcher(process)
        try:
            yield watcher
        finally:
            process.kill()
            watcher.reader.join(10)
