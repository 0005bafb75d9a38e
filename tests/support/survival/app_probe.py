"""`rlprob` itself, telling a trial of its work, and taking each message's time from the trial.

By its own clock, a match that is sent in a second would keep ten states and leave nothing to
review. So a message comes as its time, a space, its bytes and a newline.
"""

import time

from rlprob.cli.main import main
from rlprob.engine import podium_review
from rlprob.engine.intake import Intake
from rlprob.engine.publisher import Publisher
from rlprob.engine.reading_check import ReadingCheck
from rlprob.history.journal import Journal
from rlprob.history.store import History
from rlprob.learning import trainer
from rlprob.players.browser import Browser
from rlprob.stream.phone import networks
from tests.support.survival.reporting import PHONE_HOST, report, tell


def keep_the_matchs_time():
    read, rest = Intake.read, b""

    def read_timed(self, chunk, _, *, backed_up=False):
        nonlocal rest
        if backed_up:  # the game waits, so that no state is dropped for our hurry
            time.sleep(0.05)
        *lines, rest = (rest + chunk).split(b"\n")
        timed = (line.split(b" ", 1) for line in lines)
        return [each for t, message in timed for each in read(self, message, float(t))]

    Intake.read = read_timed


def tell_results():
    publish, told = Publisher._publish, None

    def telling(self, snapshot):
        nonlocal told
        if snapshot.last_result and snapshot.last_result is not told:
            info, ended = told = snapshot.last_result
            tell("result", info.id, ended.winner)
        publish(self, snapshot)

    Publisher._publish = telling


if __name__ == "__main__":
    keep_the_matchs_time()
    tell_results()
    for half in ("write", "secure"):
        report(Journal, half, "journal", lambda _, record, *__: record.result)
    report(Journal, "keep", "checkpoint", lambda _, record: not record.result)
    report(History, "_save", "storing")
    report(podium_review, "review_for_podium", "podium review")
    report(ReadingCheck, "_judge", "reading check", lambda _, feed, match: match)
    report(Browser, "__init__", "browser start")
    report(trainer.Trainer, "_run", "trainer")
    trainer.WORKER = "tests.support.survival.worker_probe"
    networks.local_networks = lambda: [networks.Network("Wi-Fi", PHONE_HOST)]
    main()
