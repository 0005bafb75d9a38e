"""The real matches in ../shared, as the game would have sent them."""

import functools
import importlib.util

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


def corpus_record(shared, match):
    (record,) = records_from(corpus_messages(shared, match), started_at=1_790_000_000.0)
    return record
