from msgspec.structs import replace

from rlprob.career.ledger import rating_history
from rlprob.history.store import History
from rlprob.match.lobby import PlayerStats, PlaylistStats
from tests.review.script import ME, Script, store


def win(n, mode="2v2", ranked=True, account=ME, **lobby):
    script = Script(mode, f"M{n}", ranked=ranked, account=account)
    return script.goals("000").end(at=1.79e9 + 600 * n, **lobby)


def looked_up(mmrs):
    return {
        seat: PlayerStats(status="found", fetched_at=1.79e9, playlists={11: PlaylistStats(mmr=mmr)})
        for seat, mmr in mmrs.items()
    }


def ratings(home, version=None):
    with History(home) as history:
        return rating_history(history, ME, version)


def test_a_failed_first_look_up_does_not_start_it_at_the_anchor(home):
    store(home, [win(0), win(1, own_mmr=1500)])
    assert ratings(home)["2v2"].changes[0].before == 1500


def test_it_starts_from_the_mmr_and_rates_opponents_by_the_best_that_is_known(home):
    store(
        home,
        [
            win(0, stats=looked_up({0: 1300, 1: 1400, 3: 1500})),
            win(1, stats=looked_up({1: 1400}), own_mmr=1310),
            win(2, own_mmr=1320),
            win(3),
        ],
    )
    changes = ratings(home)["2v2"].changes
    assert changes[0].before == 1300
    assert [change.opponent for change in changes] == [1450, 1355, 1320, 1000]
    assert [change.before for change in changes[1:]] == [change.after for change in changes[:-1]]


def test_only_the_accounts_own_ranked_results_count(home):
    store(
        home,
        [
            win(5),
            replace(win(1), source="recording"),
            win(2, "1v1"),
            replace(win(3), source="replay"),
            win(4, ranked=False),
            win(6, account="Steam|2|0"),
            Script(match="VOID").rally().end("void"),
        ],
    )
    rated = {mode: [c.match for c in each.changes] for mode, each in ratings(home).items()}
    assert rated == {"1v1": ["M2"], "2v2": ["M1", "M5"]}


def test_the_history_is_recomputed_under_any_version_and_after_a_delete(home):
    store(home, [win(0), win(1)])
    assert ratings(home, 1)["2v2"].changes[0].after == 1020
    assert ratings(home, 2)["2v2"].changes[0].after > 1020
    with History(home) as history:
        history.delete(["M0"])
    assert ratings(home, 1)["2v2"].rating == 1020


def test_a_rejoin_takes_back_the_penalty_for_leaving(home):
    store(home, [Script(match="M0").rally().end("left")])
    assert ratings(home)["2v2"].changes[0].performance.abandoned
    store(home, [win(0)])
    (change,) = ratings(home)["2v2"].changes
    assert (change.result, change.performance.abandoned) == (1, False)
