"""Killing the app again and again in one data folder, at a random moment of each kind of work."""

import datetime
import itertools
import random
import time
from collections import Counter
from dataclasses import dataclass, field

from rlprob.history.rolling import rolling_backups
from rlprob.match.events import RANKED_PLAYLISTS
from tests.support.processes import until
from tests.support.survival import checks
from tests.support.survival.matches import store_unreviewed
from tests.support.survival.rig import Rig

AIMS = (
    "play",
    "journal",
    "storing",
    "podium review",
    "catch-up review",
    "pre-match training",
    "live model update",
    "backup",
    "look-up",
    "play",
)
_AT_START_UP = ("backup", "catch-up review")
_LEARNING = ("pre-match training", "live model update")
_USUAL_SECONDS = 0.05  # of work that has yet to be timed


@dataclass
class Kills:
    """`landed` counts the kills by the work that they cut short, which can be several kinds."""

    faults: list = field(default_factory=list)
    landed: Counter = field(default_factory=Counter)
    counts: Counter = field(default_factory=Counter)
    most_litter: int = 0


def kill_at_random(home, matches, times, stored=(), aims=AIMS, seed=0):
    """Every second round of the aims kills the children too. A last run must mend everything."""
    found, backups_seen = Kills(), set()
    with Rig(home) as rig:
        player = _Player(rig, matches, random.Random(seed))
        for number, aim in enumerate(itertools.islice(itertools.cycle(aims), times)):
            if aim == "backup":
                _let_a_day_pass(home, number)
            elif aim == "catch-up review":
                stored = [*stored, *store_unreviewed(home, matches, 1)]
            playing = player.run_until(aim)
            rig.kill(family=number // len(aims) % 2 == 0)
            found.faults += checks.leftovers(home)
            found.landed.update((rig.reports.cut_short() | playing) - {"trainer"} or ["nothing"])
            found.most_litter = max(found.most_litter, len(checks.litter(home, rig.temp)))
            with checks.copy_of(home) as history:
                found.faults += player.lost_from(history) + checks.misstored(history, stored)
                found.faults += checks.half_written(history, backups_seen)
        player.run_until("look-up")
        player.finish_a_match()
        until(lambda: checks.has(home, player.played[-1].id))
        found.faults += rig.rest()
        rig.quit()
        found.faults += checks.leftovers(home) + checks.litter(home, rig.temp) + rig.complaints()
        found.faults += [f"{work} failed" for work in rig.reports.failed]
        with checks.copy_of(home) as history:
            found.faults += player.lost_from(history) + checks.half_written(history, backups_seen)
        found.counts = rig.reports.done + Counter(
            finished=len(rig.reports.results), rejoined=len(player.rejoined)
        )
    found.faults = list(dict.fromkeys(map(str, found.faults)))
    return found


class _Player:
    """Plays on through the kills: the next run joins a match that was cut short."""

    def __init__(self, rig, matches, rng):
        self.played, self.rejoined = [], set()
        self._rig, self._reports, self._matches, self._rng = rig, rig.reports, matches, rng
        self._unsent = []

    def run_until(self, aim):
        """Return at the moment for the kill, with what is going on that the app does not tell."""
        reports, begun = self._reports, self._reports.begun[aim]
        self._rig.start(lookups=aim == "look-up")
        if aim in ("play", "look-up"):
            return self._play_a_part(aim)
        if aim not in _AT_START_UP:
            begun = reports.begun[aim]
            self.finish_a_match(ranked=aim in _LEARNING)
        reports.wait(lambda: reports.begun[aim] > begun)
        time.sleep(self._rng.uniform(0, reports.seconds.get(aim, _USUAL_SECONDS)))
        return set()

    def finish_a_match(self, *, ranked=False):
        self._rig.send(sent := self._next_messages())
        state = next(payload for _, event, payload in sent if event == "UpdateState")
        if ranked and state["Game"]["PlaylistId"] not in RANKED_PLAYLISTS.values():
            self.finish_a_match(ranked=True)

    def lost_from(self, history):
        announced = [match for match in self.played if match.id in self._reports.results]
        unbroken = [match for match in announced if match.id not in self.rejoined]
        lost = checks.misstored(history, announced, in_full=False)
        return lost + checks.misstored(history, unbroken)

    def _play_a_part(self, aim):
        rig, reports, sent = self._rig, self._reports, self._next_messages()
        events = [event for _, event, _ in sent]
        # The game gives a client that comes back a state at least.
        last = max(n for n in range(events.index("MatchEnded")) if events[n] == "UpdateState")
        cut = self._rng.randint(min(10, last), last)
        asked, kept = len(rig.tracker.requests), reports.done["checkpoint"]
        self._unsent = [(sent[cut][0], "MatchCreated", sent[0][2]), *sent[cut:]]
        rig.send(sent[: cut // 2 + 2])
        reports.wait(lambda: reports.done["checkpoint"] > kept)
        if aim == "look-up":
            until(lambda: rig.tracker.requests[asked:])
        rig.send(sent[cut // 2 + 2 : cut])
        time.sleep(self._rng.uniform(0, _USUAL_SECONDS))
        return {"play", aim}

    def _next_messages(self):
        if sent := self._unsent:
            self._unsent = []
            self.rejoined.add(self.played[-1].id)
            return sent
        match = next(self._matches)
        self.played.append(match._replace(sent=None))
        return match.sent


def _let_a_day_pass(home, days):
    """Give the latest backup an earlier day's name, so that today's is due."""
    for path in rolling_backups(home)[:1]:
        day = datetime.date(2020, 1, 1) + datetime.timedelta(days)
        path.rename(path.with_stem(f"automatic-{day}"))
