import json
from http.client import HTTPConnection

from rlprob.players.address import HISTORY_PATH, PROFILE_PATH
from rlprob.simulator.tracker import FAULTS, StandInTracker, stand_in_stats

NOW = 1_800_000_000.0


def get(site, path):
    connection = HTTPConnection(site.url.removeprefix("http://"))
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.status, json.load(response)


def test_a_player_is_the_same_each_time_and_differs_from_others():
    assert stand_in_stats("a", None, NOW) == stand_in_stats("a", None, NOW)
    assert stand_in_stats("a", None, NOW) != stand_in_stats("b", None, NOW)


def test_a_made_up_player_hangs_together():
    stats = stand_in_stats("a", 1080, NOW)
    doubles = stats.playlists[11]
    assert (doubles.mmr, doubles.rank, doubles.division) == (1080, "Champion I", 0)
    assert doubles.mmr <= doubles.season_peak <= doubles.peak
    assert doubles.mmr_history[-1][1] == 1080
    assert all(row.wins <= row.matches and row.collected_at < NOW for row in stats.sessions)
    assert stand_in_stats("a", 1400, NOW).playlists[10].rank == "Supersonic Legend"


def test_it_serves_the_three_paths_follows_its_script_and_keeps_a_log():
    path = f"{PROFILE_PATH}/epic/a%2Fb"
    with StandInTracker(mmr_of={"a/b": 1234}.get) as site:
        site.script(FAULTS["private"], url_id="a/b", part="profile", times=1)
        assert get(site, path)[0] == 451
        site_id = get(site, path)[1]["data"]["metadata"]["playerId"]
        assert get(site, f"{HISTORY_PATH}/{site_id}")[1]["data"]["11"][-1]["rating"] == 1234
        assert len(get(site, f"{path}/sessions")[1]["data"]["items"]) == 4
        assert get(site, "/a/b")[0] == 404
    parts = [request.part for request in site.requests]
    assert parts == ["profile", "profile", "history", "sessions", "other"]
