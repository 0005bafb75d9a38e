"""The quick forms of tests/benchmarks/survival.py."""

import pytest

from rlprob.players.installed import installed_browsers
from tests.support.survival.kills import AIMS, kill_at_random
from tests.support.survival.matches import real_matches, simulated_matches, store_unreviewed
from tests.support.survival.soak import soak

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not installed_browsers(), reason="needs Edge, Chrome or Chromium"),
]


def test_the_real_app_stores_real_matches_whole_and_does_its_background_work(home, shared):
    matches = real_matches(shared)
    found = soak(home, matches, 4, store_unreviewed(home, matches, 2))
    assert found.faults == []
    once_a_match = ("podium review", "reading check")
    assert [found.counts[work] for work in once_a_match] == [4, 4]
    others = ("catch-up review", "pre-match training", "backup", "requests", "stream", "phone")
    assert [work for work in others if not found.counts[work]] == []


def test_a_kill_loses_no_finished_match_and_leaves_nothing_behind(home):
    aims = tuple(dict.fromkeys(AIMS))
    found = kill_at_random(home, simulated_matches(), len(aims), aims=aims)
    assert found.faults == []
    assert found.counts["finished"] >= 5
    assert found.counts["rejoined"] >= 2
    assert found.most_litter > 0  # the browser's profile, which the next browser cleared away
