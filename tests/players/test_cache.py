from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlprob.match.lobby import PlayerStats
from rlprob.players.address import Address
from rlprob.players.cache import MAX_ENTRIES, Entry, ReplyCache
from rlprob.simulator.tracker import stand_in_stats

URL = "http://127.0.0.1:1"
NOW = 1_800_000_000.0
ADDRESS = Address("epic", "one")
ENTRY = Entry(stand_in_stats("one", 1000, NOW), 7, ("history",))
CLOCK = SimpleNamespace(time=lambda: NOW)


@pytest.fixture(autouse=True, scope="module")
def stopped_clock():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("rlprob.players.cache.time", CLOCK)
        yield


def opened(home, later=0, url=URL):
    CLOCK.time = lambda: NOW + later
    return ReplyCache(home, url)


def test_a_reply_is_kept_for_ten_minutes_across_restarts(home):
    opened(home).put(ADDRESS, ENTRY)
    assert opened(home, 599).get(ADDRESS) == ENTRY
    assert opened(home, 600).get(ADDRESS) is None
    assert b"mmr" not in (home.cache / "lookups.json").read_bytes()


def test_a_reply_expires_while_running(home):
    cache = opened(home)
    cache.put(ADDRESS, ENTRY)
    CLOCK.time = lambda: NOW + 601
    assert cache.get(ADDRESS) is None


def test_a_clock_set_back_makes_nothing_last_for_ever(home):
    opened(home).put(ADDRESS, ENTRY)
    opened(home).pause(60)
    cache = opened(home, -86400)
    assert (cache.get(ADDRESS), cache.pause_left) == (None, 0)


def test_another_site_or_account_shares_nothing(home):
    opened(home).put(ADDRESS, ENTRY)
    opened(home).set_blocked(True)
    other = opened(home, url="http://127.0.0.1:2")
    assert (other.get(ADDRESS), other.blocked) == (None, False)
    assert opened(home).get(Address("epic", "one", "a" * 32)) is None
    assert opened(home).get(Address("psn", "one")) is None


def test_a_pause_is_resumed_with_what_is_left(home):
    opened(home).pause(60)
    opened(home).pause(5)
    assert opened(home, 45).pause_left == 15


def test_a_block_lasts_until_it_is_lifted(home):
    opened(home).set_blocked(True)
    assert opened(home, 1e7).blocked and opened(home, -1e7).blocked
    opened(home).set_blocked(False)
    assert not opened(home).blocked


def test_the_oldest_replies_make_room(home):
    cache = opened(home, 100)
    for number in range(MAX_ENTRIES + 1):
        stats = PlayerStats(status="not_found", fetched_at=NOW + number)
        cache.put(Address("steam", str(number)), Entry(stats))
    assert cache.get(Address("steam", "0")) is None
    assert cache.get(Address("steam", "1")) is not None


@pytest.mark.parametrize(
    "content", [b"", b"\xff\0", b"[]", b'{"version": 2}', b'{"x":' + b"[" * 99999], ids=len
)
def test_a_damaged_file_is_replaced(home, content):
    home.cache.mkdir(parents=True)
    (home.cache / "lookups.json").write_bytes(content)
    opened(home).put(ADDRESS, ENTRY)
    assert opened(home).get(ADDRESS) == ENTRY


@given(st.integers(0, 3000), st.binary(min_size=1, max_size=4))
def test_damage_anywhere_costs_at_most_the_cache(home, place, junk):
    opened(home).put(ADDRESS, ENTRY)
    file = home.cache / "lookups.json"
    whole = file.read_bytes()
    file.write_bytes(whole[:place] + junk + whole[place + 1 :])
    assert isinstance(opened(home).get(ADDRESS), Entry | None)
    file.unlink()


def test_a_folder_that_cannot_be_written_leaves_the_cache_in_memory(home):
    home.root.mkdir()
    home.cache.write_text("a file in the folder's place")
    cache = opened(home)
    cache.put(ADDRESS, ENTRY)
    assert cache.get(ADDRESS) == ENTRY
