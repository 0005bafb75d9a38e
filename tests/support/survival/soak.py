"""Match after match through one run of the app, with drops and failing look-ups."""

import itertools
import random
import sys
from collections import Counter
from dataclasses import dataclass, field

from rlprob.engine.misreadings import Misreadings
from rlprob.simulator.tracker import FAULTS
from tests.support.processes import PATIENCE_SECONDS, until
from tests.support.survival import checks
from tests.support.survival.rig import Rig

PASSING_FAULTS = ("not_found", "private", "rate_limit", "site_fault", "empty", "dropped")
_DROP_CHANCE = 0.001  # at each message
_LOOKED_UP_EVERY = 25  # so often, the lobby lasts until the browser has asked for someone


@dataclass
class Soak:
    """`usage` has the app's resident MB, threads and open files after each match."""

    faults: list = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)
    usage: list = field(default_factory=list)


def soak(home, matches, count, stored=(), seed=0):
    """After each fifth, the app has as long as it needs for its background work."""
    rng, found, played = random.Random(seed), Soak(), []

    def drop_after():
        found.counts["drops"] += (dropping := rng.random() < _DROP_CHANCE)
        return dropping

    with Rig(home) as rig:
        rig.start(lookups=True)
        for number, match in enumerate(itertools.islice(matches, count), 1):
            if number % 5 == 2:
                rig.tracker.script(FAULTS[rng.choice(PASSING_FAULTS)], times=1)
            if number == count // 2:
                _give_an_unknown_field(match)
            try:
                _play(rig, match, drop_after, look_up=number % _LOOKED_UP_EVERY == 1)
            except AssertionError:  # one fault must not cost an hour's figures
                found.faults.append(f"match {number}, {match.id}, hung")
                if rig.app.poll() is not None:
                    raise
            played.append(match._replace(sent=None))
            found.usage.append(_usage(rig.app))
            if number == count or (count >= 25 and number % (count // 5) == 0):
                found.faults += rig.rest()
        if (code := rig.quit()) and sys.platform != "win32":  # where terminating is killing
            found.faults.append(f"exit code {code}")
        found.faults += checks.leftovers(home) + rig.complaints()
        found.faults += checks.litter(home, rig.temp) if sys.platform != "win32" else []
        found.faults += [f"{work} failed" for work in rig.reports.failed]
        found.counts += rig.reports.done + rig.pages + Counter(requests=len(rig.tracker.requests))
    if (misread := [each.kind for each in Misreadings(home).found()]) != ["fields"]:
        found.faults.append(f"the reading check found {misread}")
    with checks.copy_of(home) as history:
        found.faults += checks.misstored(history, [*stored, *played])
        found.faults += checks.half_written(history, set())
        if history.count() != len(stored) + count:
            found.faults.append(f"{history.count()} matches are stored")
    found.counts["states"] = sum(match.in_play["UpdateState"] for match in played)
    return found


def _play(rig, match, drop_after, look_up):
    reports, asked = rig.reports, len(rig.tracker.requests)
    reviewed = reports.done["podium review"]
    kickoff = [event for _, event, _ in match.sent].index("RoundStarted")
    rig.send(match.sent[:kickoff])
    if look_up:
        until(lambda: rig.tracker.requests[asked:], 3 * PATIENCE_SECONDS)
    rig.send(match.sent[kickoff:-1], drop_after)
    reports.wait(lambda: reports.done["podium review"] > reviewed)
    until(lambda: checks.has(rig.home, match.id))
    rig.send(match.sent[-1:])


def _give_an_unknown_field(match):
    """So that the reading check has something to find, and a recording to save."""
    for _, event, payload in match.sent:
        if event == "BallHit":
            payload["Spin"] = 1


def _usage(app):
    files = app.num_handles() if sys.platform == "win32" else app.num_fds()
    return app.memory_info().rss / 1e6, app.num_threads(), files
