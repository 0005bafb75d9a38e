"""What follows a result: it is saved, reviewed, added to tonight's session and learned from."""

import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rlprob.engine.history_thread import HistoryThread
from rlprob.engine.mailbox import Mailbox
from rlprob.engine.options import RunOptions
from rlprob.engine.podium_review import PodiumReview
from rlprob.engine.publisher import Publisher
from rlprob.engine.safekeeping import Safekeeping
from rlprob.errors import RlprobError
from rlprob.home import Home
from rlprob.learning.prematch_store import stale_models
from rlprob.learning.trainer import Trainer
from rlprob.match.events import Mode
from rlprob.pipeline.record import MatchRecord
from rlprob.pipeline.snapshot import SessionSummary
from rlprob.setup.log import LogFacts
from rlprob.text import Text

if TYPE_CHECKING:
    from rlprob.history.store import History
    from rlprob.review.digest import Digest

# What follows a match holds Python's lock for longer than a frame, so its result is painted first.
_PAINT_SECONDS = 0.025


class _Done(NamedTuple):
    saved: Sequence[MatchRecord]
    problem: Text | None
    changed: bool
    session: SessionSummary | None = None
    stale: Sequence[tuple[str, Mode]] = ()
    backup_due: bool = False
    unreviewed: int | None = None  # if the catch-up may take them
    damage: Text | None = None  # met in reading, which makes no match unsaved


class AfterMatch:
    """Makes a finished match safe with `keep`, then stores and reviews it with `run`."""

    def __init__(
        self,
        home: Home,
        options: RunOptions,
        log: Callable[[], LogFacts],
        mailbox: Mailbox,
        publisher: Publisher,
        history: HistoryThread,
    ) -> None:
        self._home, self._options, self._log = home, options, log
        self._mailbox, self._publisher, self._history = mailbox, publisher, history
        self._safekeeping = Safekeeping(home, mailbox, publisher)
        self._trainer = Trainer(
            home, lambda text: mailbox.post(lambda: publisher.notice("training", text))
        )
        self._podium = PodiumReview(mailbox, publisher, self._take_digest)
        self._ball_live = False
        self._unreviewed: int | None = 0
        self._account = ""
        self._accounts_played: set[str] = set()

    @property
    def unsaved(self) -> bool:
        return self.at_risk or self._history.failing

    @property
    def at_risk(self) -> bool:
        """Whether a finished match is in memory alone."""
        return bool(self._safekeeping.held)

    def keep(self, record: MatchRecord) -> None:
        """Write a match, finished or not, to the journal, where a kill cannot lose it."""
        if self._options.save:
            self._safekeeping.keep(record)

    def forget(self, match_id: str) -> None:
        """Drop the checkpoint of a match that has turned out not to be standard."""
        if self._options.save:
            self._safekeeping.forget(match_id)

    def run(self, finished: MatchRecord) -> None:
        """Store the match, review it, and update the session and the models, in the background."""
        if self._options.windows and not (self._options.full_speed or self._ball_live):
            time.sleep(_PAINT_SECONDS)
        self._safekeeping.secure()
        stored = threading.Event()
        # A match can end by the next one beginning. It has no podium, and is left to the catch-up.
        if (self._options.windows or self._publisher.stream_url) and not self._ball_live:
            self._podium.review(finished, after=stored)
        if self._options.save:
            self._account = finished.info.account or self._account
            self._accounts_played.add(self._account)
            # So that the next match of the same recording always has this one in its past.
            self._start(on_stored=stored.set, wait=None if self._options.full_speed else 0)
        else:
            stored.set()

    def catch_up(self, *, learn: bool = False) -> None:
        """Run the same job with no new match: for what is still unsaved, and for the session."""
        self._account = self._log().account or self._account
        self._safekeeping.try_again()
        self._start(learn=learn)

    def history_changed(self) -> None:
        """Catch up with matches that a window has added or deleted."""
        self._publisher.update(matches_stored=self._publisher.snapshot.matches_stored + 1)
        self.catch_up(learn=True)

    def notice_new_account(self) -> None:
        """Show the session of whoever has signed in, if the game's log names someone else."""
        if self._log().account not in ("", self._account):
            self.catch_up()

    def end_session(self) -> None:
        from rlprob.career.session import end_session

        try:
            end_session(self._home, time.time())
        except RlprobError as error:
            self._history.report(error.text)
        else:
            self.catch_up()

    def set_ball_live(self, live: bool, *, hold_training: bool = False) -> None:
        self._ball_live = live
        self._trainer.set_ball_live(live or (hold_training and self._options.real_game))

    def finish(self, cancelled: Callable[[], bool]) -> None:
        """Return once every match is stored and learned from, or has failed to be."""
        self._podium.wait()
        self._mailbox.run_waiting()
        self._take_answers()
        self._start(learn=True, wait=None)
        self._trainer.finish(cancelled)

    def close(self) -> None:
        """Try once more to save what is unsaved, and raise if a match will be lost."""
        self._podium.close()
        self._trainer.close()
        self._safekeeping.close()
        self._take_answers()
        if self._options.save and self.unsaved:
            self._start(wait=None)
        self._safekeeping.check_nothing_is_lost()

    def _take_answers(self) -> None:
        """Those of earlier jobs, which would otherwise overrule the next one's."""
        self._history.wait()
        self._mailbox.run_waiting()

    def _take_digest(self, record: MatchRecord, digest: "Digest | None") -> None:
        if self._options.save:
            self._start(reviewed=(record, digest))

    def _start(
        self,
        *,
        on_stored: Callable[[], None] | None = None,
        reviewed: "tuple[MatchRecord, Digest | None] | None" = None,
        learn: bool = False,
        wait: float | None = 0,
    ) -> None:
        """Start the one job. With `learn`, stale models are trained even if it stores nothing.

        A match that has just finished gives `on_stored`, and comes back later as `reviewed`.
        """
        facts, options = self._log(), self._options
        # The job runs on another thread, so it gets copies.
        held, account, played = self._safekeeping.held, self._account, set(self._accounts_played)
        awaited = bool(on_stored) or self.unsaved  # news, even if another process stores it first
        # The podium's review has the processor first. A recording's matches all get the same
        # models, so that its forecasts never vary.
        may_work = options.live and not self._podium.busy
        may_review = may_work and options.save

        def job() -> _Done:
            from rlprob.career.digests import count_awaiting_review
            from rlprob.career.mmr_log import keep_logged_mmr
            from rlprob.career.session import current_session
            from rlprob.history.rolling import backup_is_due

            with self._history.open() as history:
                problem, changed = None, False
                try:
                    stored = history.store_journal() + sum(map(history.save, held))
                    changed = awaited or stored > 0
                except RlprobError as error:
                    problem = error.text
                if on_stored:
                    on_stored()
                saved = _Done(() if problem else held, problem, changed)
                due = learn or (may_work and (changed or reviewed is not None))
                try:
                    if reviewed and not problem:
                        _keep_digest(history, *reviewed)
                    if options.save and keep_logged_mmr(history, facts):
                        saved = saved._replace(changed=True)
                    latest, now = history.latest_account(), time.time()
                    return saved._replace(
                        session=current_session(history, self._home, account or latest, now),
                        stale=stale_models(history, (played | {latest}) - {""}) if due else (),
                        backup_due=due and options.save and backup_is_due(history),
                        unreviewed=count_awaiting_review(history) if may_review else None,
                        damage=history.damage(),
                    )
                except RlprobError as error:
                    return saved._replace(damage=error.text)

        if done := self._history.ask(job, wait, self._take):
            self._take(done)

    def _take(self, done: _Done) -> None:
        self._safekeeping.release(done.saved)
        self._history.report(done.problem)
        self._publisher.notice("damage", done.damage)
        stored = self._publisher.snapshot.matches_stored + done.changed
        self._publisher.update(session=done.session, matches_stored=stored)
        self._trainer.request_many(done.stale, backup=done.backup_due)
        # Only on news, so that a catch-up that fails is not tried again every minute.
        if done.changed:
            self._unreviewed = 0
        if done.unreviewed not in (None, self._unreviewed):
            self._unreviewed = done.unreviewed
            if done.unreviewed:
                self._trainer.request_reviews()


def _keep_digest(history: "History", record: MatchRecord, digest: "Digest | None") -> None:
    """Spare the catch-up a second review, unless the history kept another copy of the match."""
    from rlprob.career.catch_up import keep_digest

    stored = history.summary(record.info.id)
    if digest and stored and stored.ended_at == record.ended_at:
        keep_digest(history, stored.id, digest)
