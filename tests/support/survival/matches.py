"""The matches that the trials play: a few whole, and the rest forfeited at their first goal."""

import itertools
import random
import time
from collections import Counter
from typing import NamedTuple

from rlprob.history.store import History
from rlprob.match.events import MODES, RANKED_PLAYLISTS
from rlprob.match.sampler import Sampler
from rlprob.pipeline.pipeline import records_from
from rlprob.simulator.matches import simulate_match
from tests.support.corpus import corpus_matches, scoring_tool
from tests.support.wire import decode

_FIRST_GOAL_SECONDS = 60
_STANDARD = {1, 2, 3, *RANKED_PLAYLISTS.values()}


class Match(NamedTuple):
    id: str
    winner: int
    sent: list
    in_play: Counter  # the messages while the ball was live, by event: ten states a second

    @classmethod
    def of(cls, sent):
        in_play, live, sampler = Counter(), False, Sampler()
        for t, event, _ in sent:
            in_play[event] += live and (event != "UpdateState" or sampler.admits(t))
            live = event == "RoundStarted" or (live and event not in ("GoalScored", "MatchEnded"))
        ending = next(payload for _, event, payload in sent if event == "MatchEnded")
        return cls(ending["MatchGuid"], ending["WinnerTeamNum"], sent, in_play)


def store_unreviewed(home, matches, count):
    """Begin with so many ranked matches and nothing derived from them, as after an import."""
    stored = []
    with History(home) as history:
        while len(stored) < count:
            match, started_at = next(matches), time.time() - 600 * (count - len(stored))
            (record,) = records_from(decode(match.sent), started_at=started_at, source="live")
            if record.info.ranked:
                history.save(record)
                stored.append(match._replace(sent=None))
    return stored


def real_matches(shared, whole_every=0, seed=0):
    """The corpus's, without end: each gets a new id, and with it new players."""
    corpus = [
        match
        for match in corpus_matches(shared)
        if match["playlist_id"] in _STANDARD and len(match["players"]) == 2 * match["team_size"]
    ]
    random.Random(seed).shuffle(corpus)
    whole = itertools.cycle(m for m in corpus if m["complete"] and m["winner"] is not None)
    short = itertools.cycle(m for m in corpus if 0 < _first_goal_at(m) <= _FIRST_GOAL_SECONDS)
    for number in itertools.count(1):
        if whole_every and number % whole_every == 0:
            sent = _sent(shared, next(whole), number)
        else:
            sent = _forfeited(_sent(shared, _opening(next(short)), number))
        yield Match.of(sent)


def simulated_matches():
    for seed in itertools.count():
        sent = simulate_match(seed, MODES[seed % 3], states_per_second=30)
        yield Match.of(_forfeited(sent))


def _sent(shared, match, number):
    live = scoring_tool(shared).live
    track = live.read_track(shared / "data" / "matches.jsonl", match)
    track["t"] = track["t"][track["t"] <= 1000 * match["end_t"]]
    return live.messages(match | {"id": f"{number:x}{match['id']}"}, track)


def _first_goal_at(match):
    return next((event["t"] for event in match["events"] if event["type"] == "goal"), 0)


def _opening(match):
    end_t = _first_goal_at(match)
    events = [event for event in match["events"] if event["t"] <= end_t]
    return match | {"events": events, "end_t": end_t, "complete": False, "leavers": []}


def _forfeited(sent):
    goal = next(at for at, (_, event, _) in enumerate(sent) if event == "GoalScored")
    t, _, state = next(each for each in sent[goal::-1] if each[1] == "UpdateState")
    winner = max(state["Game"]["Teams"], key=lambda team: team["Score"])["TeamNum"]
    guid = {"MatchGuid": state["MatchGuid"]}
    return [
        *sent[: goal + 1],
        (t + 2, "MatchEnded", guid | {"WinnerTeamNum": winner}),
        (t + 5, "PodiumStart", guid),
        (t + 7, "MatchDestroyed", guid),
    ]
