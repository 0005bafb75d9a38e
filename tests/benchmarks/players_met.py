"""What knowing the players met is worth, and what it costs before a kickoff.

python -m tests.benchmarks.players_met [worth] [speed]
"""

import sys
import tempfile
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from rlprob.career.players import dossier, list_players, recall_strengths
from rlprob.history import rows
from rlprob.history.store import History
from rlprob.history.summary import summarise
from rlprob.home import Home
from rlprob.match.lobby import Lobby
from tests.benchmarks.history import milliseconds
from tests.career import rematches
from tests.career.rematches import ALL_EQUAL, FRIENDS, NO_ONE_RECURS, RANKED_DUELS, World, log_loss
from tests.history.matches import EVENING, ME

GAMES = Path(__file__).parents[3] / "shared" / "data" / "tables" / "pro-games.csv"
CAREERS, MATCHES = 20, 160
WORLDS = {
    "private 2v2 among nine friends": FRIENDS,
    "ranked duels": RANKED_DUELS,
    "ranked duels, a pool of 20": replace(RANKED_DUELS, pool=20),
    "the same, look-ups one evening in three": replace(RANKED_DUELS, pool=20, looked_up=1 / 3),
    "ranked duels, always looked up": replace(RANKED_DUELS, looked_up=1),
    "ranked 2v2 with a friend 200 above": World("2v2", friend=200),
    "no one recurs": NO_ONE_RECURS,
    "ranked duels, all equal": ALL_EQUAL,
    "private 2v2, all equal": replace(FRIENDS, rating=0, hidden=0, smurfs=0),
}


def worth():
    print(f"Expected log loss saved in a match, over {CAREERS} careers of {MATCHES} matches:")
    for name, world in WORLDS.items():
        gains, repeats, moved = [], [], []
        for seed in range(100, 100 + CAREERS):
            played = list(rematches.career(world, seed, MATCHES))
            gains.append(np.mean([log_loss(p, a) - log_loss(p, b) for p, b, a, _ in played]))
            moved += [abs(told - without) for _, told, without, _ in played]
            repeats += [
                a.result.winner == b.result.winner
                for (*_, a), (*_, b) in pairwise(played)
                if a.info.players == b.info.players
            ]
        error = np.std(gains, ddof=1) / np.sqrt(CAREERS)
        again = f"; {np.mean(repeats):.0%} of rematches go the same way" if repeats else ""
        print(
            f"  {name:40} {np.mean(gains):+.4f} ± {error:.4f}; "
            f"moves it {100 * np.mean(moved):.1f} points{again}"
        )
    if GAMES.exists():
        series = [games for games in rematches.professional_games(GAMES) if games]
        saved = np.array([sum(np.log(2) - log_loss(*game) for game in each) for each in series])
        won, forecast = np.concatenate(series).T
        error = saved.std() * np.sqrt(len(series)) / len(won)
        print(
            f"{len(won)} real rematches in {len(series)} professional series: "
            f"{saved.sum() / len(won):+.4f} ± {error:.4f} against a coin. The favourite was given "
            f"{np.maximum(forecast, 1 - forecast).mean():.1%} and won "
            f"{(won == (forecast > 0.5)).mean():.1%}"
        )


def fill(history, count):
    """3v3 with one regular teammate. Rows are written directly, as saving each takes minutes."""
    with history.writing():
        for n in range(count):
            others = [f"Epic|{(4 * n + k) % 150_001 + 1:032x}|0" for k in range(4)]
            info = rematches.info_of(f"{n:032X}", ["Epic|friend|0", others[0]], others[1:])
            lobby = Lobby(started_at=EVENING - 900 * (count - n))
            record = rematches.record_of(info, lobby, (n % 5, 2) if n % 5 != 2 else (3, 2), (8, 6))
            row = {"seq": n} | rows.match_row(record, summarise(record, record.result))
            meetings = [{"seq": n} | each for each in rows.meeting_rows(info, row["won"])]
            heading = {"seq": n, "packed": rows.split(record)[0]}
            for table, new in (("matches", [row]), ("lobbies", [heading]), ("meetings", meetings)):
                marks = ", ".join(f":{name}" for name in new[0])
                query = f"INSERT INTO {table} ({', '.join(new[0])}) VALUES ({marks})"
                history._db.executemany(query, new)
    return info


def speed(count=50_000):
    with tempfile.TemporaryDirectory() as folder, History(Home(Path(folder))) as history:
        met = fill(history, count)
        lobby = Lobby(started_at=EVENING)
        strangers = rematches.info_of("new", ["Epic|a|0", "Epic|b|0"], ["c", "d", "e"])

        def before_kickoff(info):
            past = history.past(ME, EVENING)
            history.met(ME, [player.id for player in info.players], EVENING)
            return recall_strengths(history, info, lobby, past)

        friend = list_players(history, ME, "friend", "most")[0]
        once = list_players(history, ME, "", "latest")[-1]
        print(f"{count:,} matches of 3v3, CPU time:")
        for name, work in {
            "before a kickoff, form alone": lambda: history.past(ME, EVENING),
            "before a kickoff, five strangers": lambda: before_kickoff(strangers),
            "before a kickoff, five players met": lambda: before_kickoff(met),
            "the page's list, latest": lambda: list_players(history, ME, "", "latest"),
            "the page's list, most often": lambda: list_players(history, ME, "", "most"),
            "a search": lambda: list_players(history, ME, "abc", "latest"),
            "a search for one letter": lambda: list_players(history, ME, "e", "latest"),
            "a teammate of every match": lambda: dossier(history, ME, friend, EVENING),
            "a player met twice": lambda: dossier(history, ME, once, EVENING),
        }.items():
            print(f"  {name}: {milliseconds(work, 2):.0f} ms")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("worth", "speed"):
        {"worth": worth, "speed": speed}[part]()
