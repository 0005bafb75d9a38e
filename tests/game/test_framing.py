import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlprob.game.framing import MAX_MESSAGE_BYTES, Framer
from rlprob.simulator.game import frame
from tests.support.story import Story
from tests.support.wire import decode, tcp_bytes


def awkward_story():
    story = Story(1, 10)
    story.blue[0].name, story.orange[0].name = '{"Event":"x"}{', "日本語 \\ é 🚗}"
    return story.start().score_for(0).finish(0)


SENT = awkward_story().sent
STREAM = tcp_bytes(SENT)
EXPECTED = [(message.event, message.data) for message in decode(SENT)]
GOOD = frame("RoundStarted", {"MatchGuid": "A"})
HIT = (
    '{"Event":"BallHit","Data":{"Players":[],"Ball":{"PreHitSpeed":1,"PostHitSpeed":%s,'
    '"Location":{"X":0,"Y":0,"Z":0}}}}'
)


def read(*chunks):
    framer = Framer()
    found = [framer.message(envelope, 0) for chunk in chunks for envelope in framer.feed(chunk)]
    framer.finish()
    return [(message.event, message.data) for message in found if message], framer.skipped


def pieces(data, size):
    return [data[start : start + size] for start in range(0, len(data), size)]


def test_splitting_at_any_byte_changes_nothing():
    short = tcp_bytes(SENT[:3])
    for cut in range(len(short)):
        assert read(short[:cut], short[cut:]) == (EXPECTED[:3], 0), cut


@pytest.mark.parametrize("size", [1, 7, 1460, 1 << 20])
def test_reads_of_any_size_change_nothing(size):
    assert read(*pieces(STREAM, size)) == (EXPECTED, 0)


@given(st.lists(st.integers(0, len(STREAM))))
def test_splitting_at_many_bytes_changes_nothing(cuts):
    edges = [0, *sorted(cuts), len(STREAM)]
    assert read(*(STREAM[a:b] for a, b in pairwise(edges))) == (EXPECTED, 0)


def test_a_message_is_given_as_soon_as_it_is_whole():
    assert len(list(Framer().feed(GOOD))) == 1
    assert len(list(Framer().feed(GOOD + b"\0junk"))) == 1


@pytest.mark.parametrize("size", [5, 1 << 20])
def test_data_may_be_an_object_spaced_or_reordered(size):
    stream = "\r\n".join(
        json.dumps({"Data": data, "Event": event}, indent=1) for _, event, data in SENT[:4]
    )
    assert read(*pieces(stream.encode(), size)) == (EXPECTED[:4], 0)


def test_whole_numbers_may_carry_a_point():
    [(_, data)], _ = read(frame("ClockUpdatedSeconds", {"TimeSeconds": 12.0}))
    assert data.time_seconds == 12


@pytest.mark.parametrize("spelling", [b"\xff", b"\\ud83d", b"\\\\ud83d"])
def test_a_broken_character_in_a_name_does_not_cost_the_message(spelling):
    message = frame("GoalScored", {"Scorer": {"Name": "a@b"}}).replace(b"@", spelling)
    [(_, data)], skipped = read(message)
    assert (data.scorer.name, skipped) == ("a\ufffdb", 0)


BAD = {
    "junk": b"\x00\xff\xfe}}{{ junk",
    "truncated": STREAM[:200].split(b"}{")[1],
    "cut in a string": frame("UpdateState", SENT[1][2])[:300],
    "unknown event": frame("Teleported", {}),
    "mistyped": frame("ClockUpdatedSeconds", {"TimeSeconds": "soon"}),
    "missing field": frame("UpdateState", {"Players": []}),
    "data is a list": b'{"Event":"MatchEnded","Data":[1]}',
    "data is no JSON": b'{"Event":"MatchEnded","Data":"{oops"}',
    "event is a number": b'{"Event":7,"Data":"{}"}',
    **{f"speed {word}": (HIT % word).encode() for word in ("NaN", '"nan"', "Infinity", "1e999")},
    "huge number": b'{"Event":"MatchEnded","Data":{"WinnerTeamNum":' + b"9" * 9000 + b"}}",
    "too long": frame("RoundStarted", {"Padding": "x" * MAX_MESSAGE_BYTES}),
    "nested": b'{"Event":"RoundStarted","Data":{"a":' + b"[" * 100_000 + b"]" * 100_000 + b"}}",
    "nested in data": frame("RoundStarted", {"a": "@"}).replace(
        b'\\"@\\"', b"[" * 100_000 + b"]" * 100_000
    ),
}


@pytest.mark.parametrize("size", [4096, 1 << 22])
@pytest.mark.parametrize("kind", BAD)
def test_a_bad_message_is_skipped_and_counted_and_its_neighbours_survive(kind, size):
    found, skipped = read(*pieces(GOOD + BAD[kind] + GOOD, size))
    assert ([event for event, _ in found], skipped) == (["RoundStarted"] * 2, 1)


def test_an_endless_message_is_not_kept():
    framer = Framer()
    assert not list(framer.feed(b'{"Event":"UpdateState","Data":"'))
    for _ in range(100):
        assert not list(framer.feed(b"x" * 65536))
        assert len(framer._pending) <= MAX_MESSAGE_BYTES
    assert (len(list(framer.feed(GOOD))), framer.skipped) == (1, 1)


@given(st.binary(), st.integers(0, len(SENT) - 1), st.integers(1, 2000))
def test_junk_between_messages_costs_none_of_them(junk, index, size):
    stream = tcp_bytes(SENT[:index]) + junk + tcp_bytes(SENT[index:])
    assert read(*pieces(stream, size))[0] == EXPECTED


@given(st.integers(0, len(STREAM)), st.integers(0, 30), st.binary(max_size=30))
def test_damage_costs_only_the_messages_that_it_touches(start, length, junk):
    found, _ = read(STREAM[:start] + junk + STREAM[start + length :])
    assert len(found) >= len(EXPECTED) - 2
