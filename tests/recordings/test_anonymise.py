import json
import re

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlprob.match.lobby import Lobby, PlayerStats
from rlprob.pipeline.pipeline import records_from
from rlprob.recordings.anonymise import anonymise
from rlprob.recordings.recording import LOBBY_EVENT, LobbyLine, Recording, recording_line
from rlprob.simulator.matches import simulate_match
from rlprob.simulator.wire import Driver
from tests.support.installs import write
from tests.support.wire import read_recording, write_recording


def scrub(*payloads):
    lines = anonymise(recording_line(0, "UpdateState", payload) for payload in payloads)
    return [json.loads(line)["Data"] for line in lines]


def replayed(path):
    """Everything but who it was."""
    (record,) = records_from(read_recording(path), started_at=1e9)
    events = [event for event in record.events if type(event).__name__ != "Lineup"]
    return record.info.local_seat, [player.bot for player in record.info.players], events


def test_a_match_plays_the_same_with_no_name_or_id_left(tmp_path):
    drivers = [
        Driver("Zephyr", "Steam|76561190000000042|0", 1),
        Driver("Zephyr", "Epic|feedbeef|0", 0),
        Driver("Quill <b>名", "XboxOne|5550001|0", 1),
        Driver("Sundown", "Unknown|0|0", 0),
    ]
    sent = simulate_match(3, drivers=drivers)
    original = write_recording(tmp_path / "a.jsonl", sent)
    write(original, original.read_bytes().replace(b"Orange", b"Velvet Club"))
    content = b"".join(anonymise(original.read_bytes().splitlines()))
    guid = sent[-1][2]["MatchGuid"] or sent[len(sent) // 2][2]["MatchGuid"]
    secrets = rf"Zephyr|Quill|Sundown|Velvet|7656119|feedbeef|5550001|{guid}"
    assert re.search(secrets.encode(), content) is None
    assert replayed(write(tmp_path / "b.jsonl", content)) == replayed(original)


@pytest.mark.parametrize("name", ["player", "spectator"])
def test_real_captures_keep_everything_but_their_ids(shared, tmp_path, name):
    path = shared / "data" / "captures" / f"{name}.jsonl"
    content = b"".join(anonymise(path.read_bytes().splitlines()))
    assert not re.search(rb"Player (One|Two|Three)|2{32}|A{32}|B{32}", content)

    def shape(path):
        text = msgspec.json.encode(read_recording(path))
        return re.sub(rb'"(Name|PrimaryId|MatchGuid)":"[^"]+"', rb"\1", text)

    assert shape(write(tmp_path / "b.jsonl", content)) == shape(path)


def test_our_own_line_keeps_its_stats_and_follows_the_match_id(tmp_path):
    lobby = Lobby(started_at=1e9, stats={0: PlayerStats(status="found", fetched_at=1e9, wins=5)})
    lines = [
        recording_line(0, LOBBY_EVENT, LobbyLine("C" * 32, lobby)),
        recording_line(1, "MatchCreated", json.dumps({"MatchGuid": "C" * 32})),
    ]
    ours, created = Recording(write(tmp_path / "a.jsonl", b"".join(anonymise(lines))))
    assert ours.lobby == lobby
    assert ours.match == created.data.match_guid != "C" * 32


def test_what_the_match_logic_leans_on_is_kept():
    phantom, guest, ending = scrub(
        {"MatchGuid": "", "Scorer": {"Name": ""}},
        {"Players": [{"PrimaryId": "Steam|77|0"}, {"PrimaryId": "Steam|77|1"}]},
        {"Teams": [{"Name": "Blue"}, {"Name": "Club"}], "Winner": "Club"},
    )
    assert phantom == {"MatchGuid": "", "Scorer": {"Name": ""}}
    assert guest == {"Players": [{"PrimaryId": "Steam|1|0"}, {"PrimaryId": "Steam|1|1"}]}
    assert ending == {"Teams": [{"Name": "Blue"}, {"Name": "Team 1"}], "Winner": "Team 1"}


def test_new_fields_and_broken_payloads_cannot_leak():
    payloads = scrub({"ClubTag": "Zephyr", "Uid": 76561190000000042}, '{"Name": "Zephyr", "Te')
    assert payloads == [{"ClubTag": "Text 1", "Uid": 1}, "unreadable"]


@given(st.integers(0, 90), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_line_comes_out_as_json_without_the_name(place, cut, junk):
    line = recording_line(1, "PlayerJoined", json.dumps({"PlayerName": "Zephyr", "PrimaryId": "x"}))
    (out,) = anonymise([line[:place] + junk + line[place + cut :]])
    assert set(json.loads(out)) == {"t", "Event", "Data"}
    assert b"Zephyr" not in out
