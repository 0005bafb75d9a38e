from pathlib import Path

import pytest

from rlprob.history.store import History
from rlprob.match.lobby import Lobby, PlayerStats, PlaylistStats
from rlprob.recordings.recording import LOBBY_EVENT, LobbyLine, recording_line
from rlprob.simulator.matches import OWN_ID, simulate_match
from rlprob.simulator.tracker import FAULTS, StandInTracker
from tests.support.processes import json_lines, of_type, rlprob
from tests.support.story import GUID, Story
from tests.support.wire import write_recording


@pytest.fixture
def recording(tmp_path):
    return write_recording(tmp_path / "match.jsonl", simulate_match(1))


def test_lines_follow_the_contract_and_nothing_is_stored(recording, home):
    *forecasts, result = json_lines("play", recording)
    assert result.keys() == {"type", "match", "mode", "ranked", "team", "score", "winner", "ending"}
    assert forecasts[0]["win"] == pytest.approx(0.5, abs=1e-9)
    for line in forecasts:
        assert (line["type"], line["match"], line["mode"]) == ("forecast", result["match"], "2v2")
        assert 0 < line["interval"][0] <= line["win"] <= line["interval"][1] < 1
        assert 50 + sum(why["points"] for why in line["why"]) == pytest.approx(100 * line["win"])
        assert len(line["chance"]["3s"]) == len(line["chance"]["20s"]) == 2
    assert not home.database.exists()
    assert json_lines("history") == []


def test_saving_stores_each_match_once_and_finishes_learning(recording):
    first, again = of_type(json_lines("play", recording, recording, "--save"), "result")
    assert json_lines("history") == [first] == [again]
    assert json_lines("model")[0]["2v2"]["matches"] == 1


def test_a_rejoin_replaces_left_in_the_history(tmp_path):
    story = Story().start().run_to(250)
    story.destroy()
    story.create()
    path = write_recording(tmp_path / "m.jsonl", story.score_for(0).finish(0).sent)
    left, real = of_type(json_lines("play", path, "--save"), "result")
    assert (left["ending"], left["winner"]) == ("left", None)
    assert json_lines("history") == [real]


def test_a_mode_with_no_number_says_why(tmp_path):
    path = write_recording(tmp_path / "m.jsonl", Story(playlist=27).start().finish(0).sent)
    (line,) = json_lines("play", path)
    assert (line["type"], line["reason"]) == ("status", "No forecast for Hoops")


def test_a_recording_with_no_match_in_it_says_so(tmp_path):
    path = write_recording(tmp_path / "m.jsonl", [(0, "MatchDestroyed", {})])
    (line,) = json_lines("play", path)
    assert "no match" in line["reason"]


def test_our_own_recordings_bring_their_date_and_stats(tmp_path, home):
    def rated(mmr):
        return PlayerStats(status="found", fetched_at=1.7e9, playlists={10: PlaylistStats(mmr=mmr)})

    lobby = Lobby(started_at=1.7e9, stats={0: rated(1100), 1: rated(1000)})
    path = write_recording(tmp_path / "m.jsonl", Story(1, 10).start().run_to(200).finish(0).sent)
    path.write_bytes(recording_line(0, LOBBY_EVENT, LobbyLine(GUID, lobby)) + path.read_bytes())
    assert json_lines("play", path, "--save")[0]["win"] == pytest.approx(0.673, abs=0.002)
    with History(home) as history:
        assert history.get(GUID).ended_at == pytest.approx(1.7e9 + 106, abs=1)


@pytest.mark.slow
def test_look_ups_are_in_by_kickoff(recording):
    with StandInTracker(lambda wanted: 1200 if wanted in OWN_ID else 1000) as tracker:
        lines = json_lines("play", recording, "--tracker-url", tracker.url)
    kickoff = next(line for line in lines if line["phase"] == "live")
    assert lines[0]["prematch"] == 0.5
    assert kickoff["win"] == pytest.approx(kickoff["prematch"]) == pytest.approx(0.673, abs=0.002)
    assert sum(request.part == "profile" for request in tracker.requests) == 4


@pytest.mark.slow
def test_a_refusal_is_said_and_the_match_goes_on(recording):
    with StandInTracker() as tracker:
        tracker.script(FAULTS["challenge"])
        run = rlprob("play", recording, "--tracker-url", tracker.url)
    assert (run.returncode, "tracker.gg" in run.stderr) == (0, True)
    assert run.stdout.splitlines()[-1].startswith(("Won", "Lost"))


def test_skipped_messages_are_counted(recording):
    recording.write_bytes(b"junk\n" + recording.read_bytes() + b'{"Event":"New","Data":"{}"}')
    assert "skipped: 2" in rlprob("play", recording).stderr


@pytest.mark.parametrize("content", [None, b"not a recording"])
def test_a_missing_or_foreign_file_gets_one_sentence(tmp_path, content):
    if content:
        (tmp_path / "x").write_bytes(content)
    run = rlprob("play", tmp_path / "x", "--json")
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (1, "", 1)


def test_a_corrupt_history_is_named_and_left_alone(recording, home):
    home.root.mkdir()
    home.database.write_bytes(b"not a database" * 100)
    run = rlprob("play", recording, "--save", "--json")
    assert (run.returncode, "Traceback" in run.stderr) == (1, False)
    assert str(home.database) in run.stderr
    assert '"result"' in run.stdout
    assert home.database.read_bytes() == b"not a database" * 100


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="needs /dev/stdin")
def test_a_recording_can_come_through_a_pipe(recording):
    piped = rlprob("play", "/dev/stdin", input=recording.read_text(encoding="utf-8"))
    assert piped.stdout == rlprob("play", recording).stdout != ""
