"""Reading a `.replay` file through a child process, so that no file can crash or hang the app."""

import subprocess
from pathlib import Path

import msgspec

from rlprob.child import Child
from rlprob.errors import RlprobError, fault
from rlprob.recordings.replay_types import Refusal, Replay
from rlprob.text import say

LARGEST_MB = 20  # the game itself stops recording at 10
DEADLINE_SECONDS = 120.0

PARSER = "rlprob.recordings.replay_parser"
_SIGNATURE, _SIGNATURE_WITHIN = b"TAGame.Replay_", 64

DAMAGED = say("The file is damaged, or comes from a newer game than this rlprob can read.")


def looks_like_replay(path: Path) -> bool:
    with path.open("rb") as file:
        return _SIGNATURE in file.read(_SIGNATURE_WITHIN)


def read_replay(path: Path) -> Replay:
    """Parse a replay. Raises `RlprobError` with the reason, or `OSError` if it cannot be read."""
    if not looks_like_replay(path):
        raise fault("The file is damaged, or is not a Rocket League replay.")
    if path.stat().st_size > LARGEST_MB * 2**20:
        raise fault("The file is over {size} MB, which no replay is.", size=LARGEST_MB)
    content, child = path.read_bytes(), Child(PARSER)
    try:
        answer, _ = child.process.communicate(content, DEADLINE_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise fault(
            "Reading it took over {seconds:.0f} s. Try again when the PC is idle.",
            seconds=DEADLINE_SECONDS,
        ) from error
    finally:
        with child.process:
            child.kill()
    if child.process.returncode != 0:
        raise fault("The replay parser crashed: the file is damaged, or memory ran out.")
    try:
        outcome: Replay | Refusal = msgspec.json.decode(answer, type=Replay | Refusal)
    except msgspec.DecodeError as error:
        raise RlprobError(DAMAGED) from error
    if isinstance(outcome, Replay):
        return outcome
    if outcome.why == "too_old":
        raise fault("Replays from before mid-2018 cannot be read.")
    raise RlprobError(DAMAGED)
