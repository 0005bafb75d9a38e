import contextlib
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlprob.errors import RlprobError
from rlprob.match.lobby import Lobby
from rlprob.pipeline.pipeline import records_from
from rlprob.recordings.recording import LOBBY_EVENT, LobbyLine, Recording, recording_line
from tests.support.story import GUID, Story
from tests.support.wire import decode, read_recording, tcp_bytes, write_recording


@pytest.fixture
def sent():
    story = Story()
    story.blue[0].name = "Zoë 日本"
    return story.start().score_for(0).run_to(295).finish(0).sent


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_a_recording_reads_the_same_however_it_was_saved(tmp_path, sent, encoding, line_end):
    path = write_recording(tmp_path / "match.jsonl", sent)
    path.write_bytes(path.read_bytes().decode().replace("\n", line_end).encode(encoding))
    recording = Recording(path)
    assert (list(recording), recording.skipped) == (decode(sent), 0)


def test_raw_bytes_get_times_that_only_go_forward(tmp_path, sent):
    (tmp_path / "raw.bin").write_bytes(tcp_bytes(sent))
    messages = read_recording(tmp_path / "raw.bin")
    assert [message.data for message in messages] == [message.data for message in decode(sent)]
    assert all(a.t < b.t for a, b in pairwise(messages))


def test_times_may_be_written_as_text(tmp_path):
    (tmp_path / "m.jsonl").write_text('{"t": "1.5", "Event": "RoundStarted", "Data": "{}"}')
    assert [message.t for message in read_recording(tmp_path / "m.jsonl")] == [1.5]


def test_a_recording_cut_short_keeps_what_it_has(tmp_path, sent):
    path = write_recording(tmp_path / "match.jsonl", sent)
    path.write_bytes(path.read_bytes()[:-20])
    recording = Recording(path)
    assert (list(recording), recording.skipped) == (decode(sent)[:-1], 1)


@pytest.mark.parametrize(("started_at", "kept"), [(1.7e9, True), (-5.0, False), (1e300, False)])
def test_a_lobby_line_needs_a_real_date(tmp_path, sent, started_at, kept):
    line = LobbyLine(GUID, Lobby(started_at=started_at, own_mmr=1000))
    path = write_recording(tmp_path / "match.jsonl", sent)
    path.write_bytes(recording_line(0, LOBBY_EVENT, line) + path.read_bytes())
    assert (next(iter(Recording(path))) == line) == kept


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("missing.jsonl", None, "There is no file"),
        ("empty.jsonl", b"", "is empty"),
        ("photo.png", b"\x89PNG" + bytes(range(256)) * 99, "no Stats API message"),
        ("other.json", b'{"t": 1, "name": "x"}', "no Stats API message"),
        ("game.replay", b"\0\1\2", "rlprob import"),
        ("", None, "it is a folder"),
    ],
)
def test_a_missing_or_foreign_file_is_named(tmp_path, name, content, said):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(RlprobError, match=said) as error:
        read_recording(tmp_path / name)
    assert str(tmp_path / name) in str(error.value)


@given(st.lists(st.tuples(st.floats(0, 1), st.sampled_from([*b'0123456789-e."{}\\'])), max_size=60))
def test_a_damaged_recording_gives_sane_forecasts_or_a_refusal(tmp_path, sent, damage):
    path = write_recording(tmp_path / "match.jsonl", sent)
    content = bytearray(path.read_bytes())
    for place, byte in damage:
        content[int(place * (len(content) - 1))] = byte
    path.write_bytes(content)
    with contextlib.suppress(RlprobError):
        for record in records_from(read_recording(path), started_at=1.7e9):
            assert all(0 <= point.low <= point.win <= point.high <= 1 for point in record.curve)
