import math

import pytest
from msgspec.structs import replace

from rlprob.errors import RlprobError
from rlprob.history.store import History
from rlprob.history.summary import result_line
from rlprob.match.events import Touch
from tests.history.matches import EVENING, ME, make_record
from tests.support.simulated import simulate_records


@pytest.fixture
def history(home):
    with History(home) as opened:
        yield opened


def test_a_whole_match_comes_back_as_it_went_in(home):
    (record,) = simulate_records(1)
    with History(home) as history:
        assert history.save(record)
    with History(home) as history:
        assert history.get(record.info.id) == record
        assert history.heading(record.info.id) == replace(record, events=(), samples=(), curve=())
        summary = history.summary(record.info.id)
        assert result_line(summary, summary) == result_line(record.info, record.result)
        assert history.get("other") is None
        assert not history.has("\udcff")


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        (("won", "live"), ("lost", "live"), "first"),
        (("won", "live"), ("left", "live"), "first"),
        (("left", "live"), ("won", "live"), "second"),
        (("void", "live"), ("lost", "recording"), "second"),
        (("void", "live"), ("left", "live"), "second"),
        (("left", "live"), ("won", "replay"), "first"),
        (("won", "replay"), ("won", "replay"), "first"),
        (("won", "replay"), ("won", "live"), "second"),
        (("won", "replay"), ("left", "live"), "first"),
    ],
)
def test_each_match_is_stored_once(history, first, second, kept):
    records = {
        "first": make_record("m", first[0], source=first[1], seconds=100),
        "second": make_record("m", second[0], source=second[1], seconds=400),
    }
    assert history.save(records["first"])
    assert history.save(records["second"]) == (kept == "second")
    assert list(history.records()) == [records[kept]]


def test_a_rejoin_corrects_the_record_against_players_and_drops_derived_data(history):
    history.save(make_record("m", "left"))
    history.cache_many("review", 1, {"m": b"old"})
    assert history.met(ME, ["Epic|p2|0"], math.inf) == {"Epic|p2|0": ((0, 0), (0, 1))}
    history.save(make_record("m", "won"))
    assert history.met(ME, ["Epic|p2|0"], math.inf) == {"Epic|p2|0": ((0, 0), (1, 0))}
    assert history.cached_many("review", 1, ["m"]) == {}


def test_deleting_leaves_nothing_of_the_match(history, home):
    history.save(make_record("m", names=("Me", "Forgettable")))
    history.cache_many("review", 1, {"m": b"derived"})
    assert history.delete(["m", "absent"]) == 1
    assert history.count() == 0
    assert history.met(ME, ["Epic|p1|0"], math.inf) == {}
    history.close()
    content = home.database.read_bytes()
    assert b"Forgettable" not in content
    assert b"Epic|p1|0" not in content
    with History(home) as again:
        assert again.save(make_record("m")), "importing it on purpose still works"
        assert again.cached_many("review", 1, ["m"]) == {}


def test_derived_data_is_kept_by_version(history):
    history.save(make_record("m"))
    history.cache_many("factors", 1, {"m": b"one", "absent": b"x"})
    assert history.cached_many("factors", 1, ["absent"] * 600 + ["m"]) == {"m": b"one"}
    assert history.cached_many("factors", 2, ["m"]) == {}
    history.cache_many("factors", 2, {"m": b"two"})
    assert [history.cached_many("factors", n, ["m"]) for n in (1, 2)] == [{}, {"m": b"two"}]


GOOD = make_record()


@pytest.mark.parametrize(
    "record",
    [
        make_record(ending=None),
        make_record(at=-5),
        make_record(chances=(math.nan,)),
        replace(GOOD, ended_at=math.inf),
        replace(GOOD, info=replace(GOOD.info, local_seat=9)),
        replace(GOOD, info=replace(GOOD.info, team=2)),
        replace(GOOD, result=replace(GOOD.result, score=(2**63, 0))),
        replace(GOOD, events=(*GOOD.events, Touch(1, 17, 0, 0, 0, 0, 0, 0))),
    ],
)
def test_an_impossible_match_is_refused(history, record):
    with pytest.raises(RlprobError, match="makes no sense"):
        history.save(record)
    assert history.count() == 0


def work_of(history, job):
    """SQLite's own count of instructions, which does not depend on the machine."""
    steps = []
    history._db.set_progress_handler(lambda: steps.append(1), 1)
    job()
    history._db.set_progress_handler(None, 1)
    return len(steps)


def test_a_match_costs_no_more_in_a_history_ten_times_as_long(history):
    def one_match(n):
        now = EVENING + 600 * n
        history.latest_account()
        history.past(ME, now)
        history.met(ME, ["Epic|p1|0", "Epic|p2|0"], now)
        history.save(make_record(str(n), at=now))
        history.revision(ME, "2v2")

    work = []
    for first, last in ((0, 100), (101, 1000)):
        with history.writing():
            for n in range(first, last):
                history.save(make_record(str(n), at=EVENING + 600 * n))
        work.append(work_of(history, lambda n=last: one_match(n)))
    assert work[1] <= work[0] * 1.05
