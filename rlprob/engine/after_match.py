"""What follows a result: it is stored, learned from, reviewed and added to tonight's session."""

import time
from typing import TYPE_CHECKING

from rlprob.engine.history_thread import Archive
from rlprob.engine.mailbox import Mailbox
from rlprob.engine.publisher import Display
from rlprob.errors import RlprobError
from rlprob.history.journal import Journal
from rlprob.home import Home
from rlprob.learning.prematch_store import stale_modes
from rlprob.learning.trainer import Trainer
from rlprob.match.events import Mode
from rlprob.pipeline.record import MatchRecord
from rlprob.pipeline.snapshot import PodiumCard, SessionSummary

if TYPE_CHECKING:
    from rlprob.history.store import History

# Matches that neither the journal nor the database would take wait in memory, up to this many.
_MOST_HELD = 50


class Keeper:
    def __init__(self, home: Home, mailbox: Mailbox, display: Display, archive: Archive) -> None:
        self.account = ""
        self.own_mmr: dict[Mode, float | None] = {}
        self.journal = Journal(home)
        self.learns_at_once = True
        self._home, self._display, self._archive = home, display, archive
        self._held: list[MatchRecord] = []
        self._accounts_played: set[str] = set()
        self._ball_live = False
        self._trainer = Trainer(
            home,
            lambda text: mailbox.post(lambda: display.notice("training", text)),
        )

    @property
    def unsaved(self) -> bool:
        return bool(self._held) or self._archive.failing

    def checkpoint(self, record: MatchRecord) -> bool:
        try:
            self.journal.keep(record)
        except RlprobError as error:
            self._display.notice("journal", error.text)
            return False
        self._display.notice("journal", None)
        return True

    def keep(self, record: MatchRecord) -> None:
        """Returns once a kill could no longer lose the match."""
        if not self.checkpoint(record):
            self._held = [*self._held[1 - _MOST_HELD :], record]
        self.account = record.info.account or self.account
        self._accounts_played.add(self.account)

    def store(self, wait: float | None = 0) -> None:
        """Move what was kept into the database, then learn from it."""
        held = list(self._held)

        def job(history: "History") -> bool:
            for record in held:
                history.save(record)
            return history.try_storing_journal() is None

        def then(stored: bool) -> None:
            if not stored:
                return
            self._held = [record for record in self._held if record not in held]
            self._count_a_change()
            if self.learns_at_once:
                self.learn()

        self._archive.ask(job, then, wait)
        self.refresh_session()

    def learn(self, wait: float | None = 0) -> None:
        """Train each model that has not seen the history as it is now."""
        accounts = set(self._accounts_played)

        def job(history: "History") -> list[tuple[str, Mode]]:
            return [
                (account, mode)
                for account in (accounts | {history.latest_account()}) - {""}
                for mode in stale_modes(self._home, history, account)
            ]

        def then(stale: list[tuple[str, Mode]]) -> None:
            for account, mode in stale:
                self._trainer.request(account, mode)

        self._archive.ask(job, then, wait)

    def history_changed(self) -> None:
        self._count_a_change()
        self.refresh_session()
        self.learn()

    def review(self, record: MatchRecord) -> None:
        def job(_: "History") -> PodiumCard | None:
            from rlprob.review.card import podium_card

            return podium_card(record)

        def then(card: PodiumCard | None) -> None:
            if self._display.snapshot.result == record.result:
                self._display.show(card=card)

        def prepare_report(history: "History") -> None:
            from rlprob.career.digests import digests_of

            if history.has(record.info.id):
                digests_of(history, [record.info.id])

        self._archive.ask(job, then)
        self._archive.ask(prepare_report, lambda _: None)

    def refresh_session(self) -> None:
        account, own_mmr = self.account, dict(self.own_mmr)

        def job(history: "History") -> SessionSummary | None:
            from rlprob.career.session import current_session

            shown = account or history.latest_account()
            return current_session(history, self._home, shown, time.time(), own_mmr)

        self._archive.ask(job, self._display.show_session)

    def end_session(self) -> None:
        def job(_: "History") -> None:
            from rlprob.career.session import end_session

            end_session(self._home, time.time())

        self._archive.ask(job, lambda _: self.refresh_session())

    def set_ball_live(self, live: bool) -> None:
        if live != self._ball_live:
            self._ball_live = live
            self._trainer.set_ball_live(live)

    def finish_learning(self) -> None:
        self.set_ball_live(False)
        self.learn(wait=None)
        self._trainer.finish()

    def close(self) -> None:
        self._trainer.close()

    def _count_a_change(self) -> None:
        self._display.show(matches_stored=self._display.snapshot.matches_stored + 1)
