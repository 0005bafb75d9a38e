"""The real matches in ../shared, as the game would have sent them."""

import functools
import importlib.util
import sys

from rlprob.pipeline.pipeline import records_from
from tests.support.wire import decode


@functools.cache
def recording_tool(shared):
    spec = importlib.util.spec_from_file_location("recording", shared / "tools" / "recording.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@functools.cache
def corpus_matches(shared):
    return recording_tool(shared).read_matches(shared / "data" / "matches.jsonl")


def corpus_messages(shared, match, states_per_second=0):
    return decode(recording_tool(shared).messages(match, states_per_second))


@functools.cache
def scoring_tool(shared):
    """`score.py`, whose `live` sends a match with its real states."""
    sys.path.insert(0, str(shared / "tools"))
    try:
        return importlib.import_module("score")
    finally:
        sys.path.pop(0)


def live_sent(shared, match):
    live = scoring_tool(shared).live
    return live.messages(match, live.read_track(shared / "data" / "matches.jsonl", match))


def live_record(shared, match):
    (record,) = records_from(decode(live_sent(shared, match)), started_at=1_790_000_000.0)
    return record
