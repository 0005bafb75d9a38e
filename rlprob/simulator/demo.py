"""An evening of play for the demo: a history, then match after match over real sockets."""

import contextlib
import itertools
import random
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass

from rlprob.game.connection import Ports
from rlprob.history.store import History
from rlprob.home import Home
from rlprob.match.events import Mode
from rlprob.simulator.career import Career, url_id
from rlprob.simulator.game import StandInGame
from rlprob.simulator.tracker import StandInTracker

PAST_MATCHES = 24

_SEED = 7
_MODES: tuple[Mode, ...] = ("2v2", "3v3", "1v1")
_DROPS_A_MESSAGE = 1 / 2000
_QUEUE_SECONDS = 4


@dataclass(frozen=True)
class Demo:
    ports: Ports
    tracker_url: str


@contextlib.contextmanager
def running_demo(home: Home, speed: float) -> Iterator[Demo]:
    career, stop = Career(_SEED), threading.Event()
    with History(home) as history:
        for record in career.records(PAST_MATCHES, time.time()):
            history.save(record)

    def mmr_of(wanted: str) -> float | None:
        return next((mmr for id_, mmr in career.lobby_mmr.items() if url_id(id_) == wanted), None)

    def play(game: StandInGame) -> None:
        rng = random.Random(_SEED)
        for mode in itertools.cycle(_MODES):
            while not game.wait_for_client(0.2) and not stop.is_set():
                pass
            _, sent = career.next_match(mode, in_party=False, states_per_second=10)
            game.play(sent, speed, drop_after=lambda _: rng.random() < _DROPS_A_MESSAGE)
            if stop.wait(_QUEUE_SECONDS / speed):
                return

    with StandInTracker(mmr_of) as tracker, StandInGame() as game:
        threading.Thread(target=play, args=(game,), name="demo", daemon=True).start()
        try:
            yield Demo(Ports(game.port, game.web_port), tracker.url)
        finally:
            stop.set()
