"""A real match as today's game would send it, at the game's own pace, and a history of such."""

import time
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from rlprob.career.catch_up import keep_digest
from rlprob.history.store import History
from rlprob.home import Home
from rlprob.pipeline.pipeline import records_from
from rlprob.review.digest import digest_of
from rlprob.review.match_review import review_match
from rlprob.settings_file import SettingsFile
from rlprob.simulator.game import frame
from tests.support.corpus import corpus_matches, live_sent
from tests.support.wire import decode

SHARED = Path(__file__).parents[3] / "shared"
MATCH = "42e67b4d3ca8"  # a 3v3 whose first goal comes at 50 s
EARLIER_MATCH = "db0dcbf36dcc"
# The game sends each player's 28 items in every state. A replay's states have none.
LOADOUT = ["Body_Octane", "Skin_Flames_Std", "WHEEL_Vortex_Std", "Boost_Standard"] * 5
LOADOUT += ["None"] * 8


def real_match(match_id=MATCH):
    match = next(match for match in corpus_matches(SHARED) if match["id"] == match_id)
    sent = live_sent(SHARED, match)
    for _, event, payload in sent:
        if event == "UpdateState":
            for player in payload["Players"]:
                player["Loadout"] = LOADOUT
    return sent


def stocked_home(folder, count, reviewed=True):
    """With so many copies of a real match."""
    home = Home(folder / "stocked")
    SettingsFile(home).update(first_run_done=True)
    (record,) = records_from(decode(real_match(EARLIER_MATCH)), started_at=time.time() - 86400)
    digest = digest_of(record, review_match(record)) if reviewed else None
    with History(home) as history:
        for index in range(count):
            match_id, earlier = f"{index:032X}", index * 7200
            history.save(
                replace(
                    record,
                    info=replace(record.info, id=match_id),
                    lobby=replace(record.lobby, started_at=record.lobby.started_at - earlier),
                    ended_at=record.ended_at - earlier,
                )
            )
            if digest:
                keep_digest(history, match_id, digest)
    return home


def framed(sent, states_per_second):
    """(time, bytes). A replay has ten states a second, so each is repeated to make up the rate."""
    messages = [(t, event == "UpdateState", frame(event, payload)) for t, event, payload in sent]
    frames, state = [], None
    for (t, is_state, message), (until, state_follows, following) in pairwise(messages):
        frames.append((t, message))
        # A state from before an event would contradict it.
        state = message if is_state else following if state_follows else state
        steps = round((until - t) * states_per_second) if state else 0
        frames += [(t + (until - t) * step / steps, state) for step in range(1, steps)]
    return [*frames, messages[-1][::2]]


def play(game, frames):
    """Send each at its time. Returns when each was sent."""
    sent_at, began = [], time.monotonic() - frames[0][0]
    for t, message in frames:
        time.sleep(max(0, began + t - time.monotonic()))
        sent_at.append(time.monotonic())
        game.send(message)
    return sent_at


def cpu_seconds(process):
    """From the process's CPU clock, which is far finer than the ticks that psutil reads."""
    return time.clock_gettime((~process.pid << 3) | 2)
