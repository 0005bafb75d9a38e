import shutil

import numpy as np
import pytest

from rlprob.engine.replay_record import record_of
from rlprob.errors import RlprobError
from rlprob.fitting.replays import read_replays
from rlprob.match import events as ev
from tests.support.corpus import corpus_matches
from tests.support.replays import real_replay

DUEL, DOUBLES = "2d3bf3e43486", "c16f0ad4fa70"


def folder_of(shared, folder, files):
    for name, replay in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(shared / "data" / "replays" / f"{replay}.replay", folder / name)
    return folder


def test_each_standard_match_is_read_once_and_the_rest_are_told(shared, tmp_path):
    files = {"a/deep/1.REPLAY": DUEL, "b/again.replay": DUEL, "heat.replay": "heatseeker"}
    folder = folder_of(shared, tmp_path / "saved", files | {"top.replay": "reskinned-ball"})
    (folder / "junk.replay").write_bytes(b"junk")
    told = []
    matches = read_replays(folder, told.append)
    assert [(match.source, match.info.mode) for match in matches] == [
        ("a", "1v1"),
        ("saved", "2v2"),
    ]
    assert (matches[1].winner, matches[1].mmrs, matches[1].level) == (1, (None,) * 4, None)
    assert told == [
        "Skipped heat.replay: No forecast for Heatseeker.",
        "Skipped junk.replay: The file is damaged, or is not a Rocket League replay.",
    ]


def test_a_match_has_the_states_of_an_import_the_true_ball_and_the_files_mmrs(shared, tmp_path):
    (match,) = read_replays(folder_of(shared, tmp_path, {"a.replay": DOUBLES}), pytest.fail)
    imported, track = record_of(real_replay(shared, DOUBLES), 1.7e9, ""), match.track
    for ours, theirs in zip(match.as_sent((0, 1)).samples, imported.samples, strict=True):
        assert (ours.t, ours.ball_speed, ours.flags) == (theirs.t, theirs.ball_speed, theirs.flags)
        # A speed that ends in 5 can round either way after its trip through km/h.
        assert (np.abs(np.subtract(ours.cars, theirs.cars)) <= (0, 0, 10)).all()
    assert np.linalg.norm(track.ball_velocity, axis=1) == pytest.approx(track.ball_speed, abs=2)
    touches = [event for event in match.events if isinstance(event, ev.Touch)]
    moments = track.latest(np.array([touch.t for touch in touches]))
    places = [(touch.x, touch.y, touch.z) for touch in touches]
    for near in (track.ball[moments], track.cars[moments, [touch.seat for touch in touches]]):
        assert np.median(np.linalg.norm(near - places, axis=1)) < 300
    real = next(each for each in corpus_matches(shared) if each["id"] == DOUBLES)
    ours = {(p.team, round(match.mmrs[p.seat] or 0)) for p in match.info.players}
    assert ours == {(player["team"], player.get("mmr") or 0) for player in real["players"]}


def test_a_folder_that_is_not_there_is_named(tmp_path):
    with pytest.raises(RlprobError, match="nowhere is not a folder"):
        read_replays(tmp_path / "nowhere", pytest.fail)
