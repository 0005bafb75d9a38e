from hypothesis import given, settings
from hypothesis import strategies as st

from rlprob.recordings.replay_parser import parse
from rlprob.recordings.replay_types import Refusal, Replay


@given(st.binary(max_size=200))
def test_noise_is_refused(content):
    assert parse(content) == Refusal("damaged")


@settings(max_examples=12)
@given(at=st.integers(0, 410_000), junk=st.binary(min_size=1, max_size=8), cut=st.booleans())
def test_a_damaged_replay_is_read_or_refused(shared, at, junk, cut):
    content = (shared / "data" / "replays" / "2d3bf3e43486.replay").read_bytes()
    outcome = parse(content[:at] + junk + (b"" if cut else content[at + len(junk) :]))
    assert isinstance(outcome, Refusal if cut else Refusal | Replay)
