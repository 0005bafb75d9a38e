import pytest
from msgspec.structs import replace

from rlprob.history.summary import SPARK_POINTS, summarise
from rlprob.match.events import Clock
from tests.history.matches import make_lobby, make_record


def summary_of(record):
    return summarise(record, record.result)


@pytest.mark.parametrize("team", [0, 1])
@pytest.mark.parametrize(
    ("ending", "story", "marks"),
    [
        ("won", {"chances": (0.5, 0.1, 0.9)}, ("comeback",)),
        ("lost", {"chances": (0.5, 0.1, 0.9)}, ("throw",)),
        ("left", {"chances": (0.5, 0.1, 0.9)}, ()),
        ("won", {"chances": (0.5, 0.3)}, ()),
        ("won", {"lobby": make_lobby((900, 900, 1000, 1000))}, ("upset",)),
        ("lost", {"lobby": make_lobby((900, 900, 1000, 1000))}, ()),
    ],
)
def test_marks(team, ending, story, marks):
    assert summary_of(make_record("m", ending, team=team, **story)).marks == marks


@pytest.mark.parametrize(
    ("ending", "about", "won"),
    [
        ("won", {}, True),
        ("left", {}, False),
        ("left", {"ranked": False}, None),
        ("void", {}, None),
        ("won", {"spectating": True}, None),
    ],
)
def test_what_counts_for_the_player(ending, about, won):
    assert summary_of(make_record("m", ending, **about)).won is won


def test_the_tiny_curve_runs_from_kickoff_to_the_result():
    spark = summary_of(make_record("m", "lost", chances=(0.55, 0.8, 0.2))).spark
    assert (len(spark), spark[0], spark[20], spark[-1]) == (SPARK_POINTS, 55, 80, 0)
    assert summary_of(make_record(chances=())).spark == b""


def test_overtime_and_own_mmr():
    record = make_record(lobby=make_lobby((1000,), own_mmr=1009))
    assert (summary_of(record).overtime, summary_of(record).own_mmr) == (False, 1009)
    assert summary_of(replace(record, events=(*record.events, Clock(400, 1, True)))).overtime
    assert summary_of(make_record(ranked=False, own_mmr=700)).own_mmr is None
