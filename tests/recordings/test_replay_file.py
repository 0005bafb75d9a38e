import functools

import numpy as np
import psutil
import pytest
from msgspec.structs import replace

from rlprob.engine.replay_record import record_of
from rlprob.errors import RlprobError
from rlprob.history.rows import split
from rlprob.match import events as ev
from rlprob.pipeline.pipeline import records_from
from rlprob.recordings import replay_file
from rlprob.recordings.replay_file import read_replay
from rlprob.recordings.replay_messages import replay_messages
from tests.support.corpus import corpus_matches
from tests.support.replays import real_replay

NAMED = [
    "06c86f6ebf44",
    "08465923a763",
    "1529278646c4",
    "2d3bf3e43486",
    "2d8f9a95a58f",
    "847e0c37412b",
    "c16f0ad4fa70",
    "c206ed6b2872",
    "cd9fbee8dbc5",
    "da06a5874ba1",
]
HEADER = b"\0" * 24 + b"TAGame.Replay_Soccar_TA"


@functools.cache
def read(shared, name):
    replay = real_replay(shared, name)
    return replay, record_of(replay, 1.7e9, replay.players[-1].id)


def real_track(shared, name):
    """The corpus's track, with its players' columns in the order of our seats."""
    with np.load(shared / "data" / "tracks" / f"{name}.npz") as file:
        track = dict(file, t=file["t"] / 1000, car_xyz=file["car_xyz"] * 64.0)
    ours = read(shared, name)[1].truth.cars_at(track["t"])
    gaps = np.linalg.norm(ours[:, :, None] - track["car_xyz"][:, None], axis=3)
    columns = np.nansum(gaps, axis=0).argmin(axis=1)
    track |= {key: track[key][:, columns] for key in ("speed", "boost", "flags", "car_xyz")}
    track["flags"][:, np.isnan(ours).all(axis=(0, 2))] = 0  # it leaves out a bot who never drove
    return track


def shared_touches(found, real):
    """One to one, by the same team, within 0.15 s."""
    unused = list(found)
    for touch in real:
        near = [t for t in unused if t.team == touch["team"] and abs(t.t - touch["t"]) <= 0.15]
        if near:
            unused.remove(min(near, key=lambda t: abs(t.t - touch["t"])))
    return len(found) - len(unused)


@pytest.mark.parametrize("name", NAMED)
def test_a_replay_gives_the_corpus_score_goals_and_touches(shared, name):
    match = next(match for match in corpus_matches(shared) if match["id"] == name)
    _, record = read(shared, name)
    real = {kind: [e for e in match["events"] if e["type"] == kind] for kind in ("goal", "touch")}
    goals, touches = ([e for e in record.events if type(e) is kind] for kind in (ev.Goal, ev.Touch))
    assert record.result.score == tuple(match["final"])
    assert ev.TEAM_SIZE[record.info.mode] == match["team_size"]
    assert (record.result.ending == "played") == match["complete"]
    assert match["winner"] in (None, record.result.winner)
    assert [goal.t for goal in goals] == pytest.approx([e["t"] for e in real["goal"]], abs=0.05)
    assert [goal.team for goal in goals] == [e["team"] for e in real["goal"]]
    both = shared_touches(touches, real["touch"])
    assert both / len(real["touch"]) >= 0.85
    assert both / len(touches) >= 0.85
    stats = [e.kind.removeprefix("epic_") for e in record.events if isinstance(e, ev.Stat)]
    for kind in ("shot", "save", "demo"):
        assert abs(stats.count(kind) - sum(e["type"] == kind for e in match["events"])) <= 1


@pytest.mark.parametrize("name", NAMED)
def test_a_replay_gives_the_states_and_crossbar_hits_of_its_track(shared, name):
    (_, record), track = read(shared, name), real_track(shared, name)
    assert len(record.samples) == pytest.approx(len(track["t"]), rel=0.02)
    nearest = np.searchsorted(track["t"], [sample.t - 0.002 for sample in record.samples])
    same_frame = [
        (sample, n)
        for sample, n in zip(record.samples, nearest, strict=True)
        if n < len(track["t"]) and abs(track["t"][n] - sample.t) <= 0.002
    ]
    assert len(same_frame) > 300
    agreed = []
    for sample, n in same_frame:
        assert abs(sample.ball_speed - track["ball_speed"][n]) <= 1
        assert [car[0] for car in sample.cars] == np.flatnonzero(track["flags"][n] & 1).tolist()
        for (seat, boost, speed), flags in zip(sample.cars, sample.flags, strict=True):
            assert abs(speed - track["speed"][n, seat]) <= 10
            assert abs(boost - int(track["boost"][n, seat])) <= 1
            differing = flags ^ (int(track["flags"][n, seat]) >> 1)
            agreed.append([not differing & bit for bit in (ev.ON_GROUND, ev.ON_WALL, ev.BOOSTING)])
    assert (np.mean(agreed, axis=0) >= (0.96, 0.98, 0.999)).all()
    bars = [e for e in record.events if isinstance(e, ev.Stat) and e.kind == "crossbar"]
    real = track["crossbar"][~track["crossbar_post"]]
    assert [bar.t for bar in bars] == pytest.approx(real[:, 0] / 1000, abs=0.002)
    assert np.reshape([bar.place for bar in bars], (-1, 3)) == pytest.approx(real[:, 1:4], abs=25)


@pytest.mark.parametrize("name", NAMED)
def test_a_replay_keeps_its_true_ball_and_cars_within_100_kb(shared, name):
    (_, record), track = read(shared, name), real_track(shared, name)
    ball = np.linalg.norm(record.truth.ball_at(track["t"]) - track["ball_xyz"], axis=1)
    cars = np.linalg.norm(record.truth.cars_at(track["t"]) - track["car_xyz"], axis=2)
    assert np.mean(ball < 100) > 0.98
    assert np.mean(np.isfinite(cars) == (track["flags"] & 1)) > 0.99
    assert np.nanmedian(cars) < 100  # the track's are stale, and to the nearest 64 uu
    assert sum(map(len, split(record))) < 100_000


def test_a_car_that_drives_fast_faces_the_way_that_it_goes(shared):
    truth = read(shared, "reskinned-ball")[1].truth
    times = truth.times()
    x, y, _ = np.moveaxis(truth.cars_at(times + 0.05) - truth.cars_at(times - 0.05), 2, 0)
    assert (
        np.median(np.cos(np.arctan2(y, x) - truth.facings_at(times))[np.hypot(x, y) > 100]) > 0.98
    )


def test_a_replay_is_the_players_own_although_it_sends_both_teams_cars(shared):
    replay, record = read(shared, "reskinned-ball")
    me = replay.players[-1]
    assert (record.info.account, record.info.team, record.info.spectating) == (
        me.id,
        me.team,
        False,
    )
    assert len(record.samples[0].cars) == 4


def test_a_replay_is_keyed_by_the_match_guid_even_when_the_header_lacks_it(shared):
    assert read(shared, "06c86f6ebf44")[1].info.id == "21DAA96411E950C90A94738FE9134521"


@pytest.mark.parametrize(
    ("name", "team"),
    [("06c86f6ebf44", 0), ("08465923a763", 0), ("da06a5874ba1", 1), ("847e0c37412b", None)],
)
def test_the_recorder_is_found_from_whatever_the_file_says(shared, name, team):
    replay, _ = read(shared, name)
    assert team == (None if replay.recorder is None else replay.players[replay.recorder].team)


def test_a_replay_that_starts_mid_match_is_a_late_join_with_the_whole_score(shared):
    _, record = read(shared, "starts-mid-match")
    assert (record.info.late_join, record.info.mode) == (True, "3v3")
    assert (record.result.score, record.result.winner) == ((1, 2), 1)


def test_a_reskinned_ball_is_standard_and_nobody_in_it_asked_for_an_alias(shared):
    replay, record = read(shared, "reskinned-ball")
    assert (replay.other_mode, record.info.mode, record.result.score) == (None, "2v2", (0, 5))
    assert not {p.name for p in record.info.players} & {p.alias for p in replay.players}


def test_a_real_heatseeker_match_is_known_by_its_play_alone(shared):
    replay = replace(read_replay(shared / "data" / "replays" / "heatseeker.replay"), playlist=6)
    assert records_from(replay_messages(replay), started_at=0.0, source="replay") == []


def test_a_bot_is_known_for_one(shared):
    _, record = read(shared, "offline-or-bots")
    assert sum(player.bot for player in record.info.players) == 1
    assert (record.result.score, record.result.ending) == ((1, 2), "played")


@pytest.mark.parametrize(
    ("child", "deadline", "reason"),
    [
        ("import os; os._exit(139)", 60, "crashed"),
        ("import time; time.sleep(60)", 0.3, "took over"),
        ("print('{')", 60, "damaged"),
    ],
)
def test_a_parser_that_crashes_hangs_or_babbles_gives_a_reason(
    tmp_path, monkeypatch, child, deadline, reason
):
    (tmp_path / "bad_parser.py").write_text(child)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(replay_file, "PARSER", "bad_parser")
    monkeypatch.setattr(replay_file, "DEADLINE_SECONDS", deadline)
    (path := tmp_path / "a.replay").write_bytes(HEADER)
    with pytest.raises(RlprobError, match=reason):
        read_replay(path)
    assert not [each for each in psutil.Process().children() if "bad_parser" in each.cmdline()]


@pytest.mark.parametrize(
    ("start", "size", "reason"),
    [(b"", 0, "not a Rocket League replay"), (HEADER, 99, "damaged"), (HEADER, 21 << 20, "20 MB")],
)
def test_what_is_no_replay_is_refused(tmp_path, start, size, reason):
    (path := tmp_path / "a.replay").write_bytes(start.ljust(size, b"\xff"))
    with pytest.raises(RlprobError, match=reason):
        read_replay(path)
