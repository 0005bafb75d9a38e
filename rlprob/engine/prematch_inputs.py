"""Briefs a match: the player's models and past, the game's log, and the lobby's look-ups."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from rlprob.career.lobby_rows import Met
from rlprob.engine.history_thread import Archive
from rlprob.engine.mailbox import Mailbox
from rlprob.engine.publisher import Display
from rlprob.forecast.factors_player import Past
from rlprob.home import Home
from rlprob.learning.live_store import load_live_model
from rlprob.learning.prematch_store import load_prematch_model
from rlprob.match.lobby import Lobby, PlayerStats
from rlprob.pipeline.current_match import CurrentMatch, facts_of
from rlprob.players.lookups import Lookups
from rlprob.setup.log import GameLog

if TYPE_CHECKING:
    from rlprob.history.store import History


class Scout:
    """`on_news` is called when something arrives after `brief` has returned."""

    def __init__(
        self,
        home: Home,
        mailbox: Mailbox,
        display: Display,
        archive: Archive,
        on_news: Callable[[CurrentMatch], None],
    ) -> None:
        self.met: Met = {}
        self.log: GameLog | None = None
        self.recorded_lobbies: dict[str, Lobby] = {}
        # How long a first forecast may wait for the history before it goes out without.
        self.patience: float | None = 0.25
        self._home, self._mailbox, self._display, self._archive = home, mailbox, display, archive
        self._on_news = on_news
        self._lookups: Lookups | None = None
        self._tracker_url: str | None = None
        self._match: CurrentMatch | None = None
        self._matches_seen = 0
        self._briefing = False
        self._briefed_for: tuple[str, str] | None = None
        self._asked: list[str] = []

    def use_tracker(self, url: str | None) -> None:
        if url == self._tracker_url:
            return
        if self._lookups:
            self._lookups.close()
            self._mailbox.post(lambda: self._display.notice("lookups", None))
        self._tracker_url, self._lookups = url, None
        if url:
            self._lookups = Lookups(
                self._home,
                url,
                lambda *found: self._mailbox.post(lambda: self._take_stats(*found)),
                lambda text: self._mailbox.post(lambda: self._display.notice("lookups", text)),
            )
            if self._match and not self._match.state.result:
                self._look_up(self._match)

    def retry_lookups(self) -> None:
        if self._lookups:
            self._lookups.retry()

    def lookups_done(self, wait_seconds: float) -> bool:
        return self._lookups is None or self._lookups.wait(wait_seconds)

    def brief(self, match: CurrentMatch) -> None:
        """Called at each change of lineup."""
        info = match.info
        if match is not self._match:
            self._match, self._briefed_for, self._asked, self.met = match, None, [], {}
            self._matches_seen += 1
            match.brief(utc_offset=time.localtime().tm_gmtoff)
        if info.id in self.recorded_lobbies:
            match.brief(**facts_of(self.recorded_lobbies[info.id], info.players))
        if self._briefed_for != (info.account, info.mode):
            self._briefed_for = (info.account, info.mode)
            model, problem = load_prematch_model(self._home, info.account, info.mode)
            match.brief(prematch_model=model, live_model=load_live_model(self._home, info.account))
            self._display.notice("model", problem)
        self.read_log(match)
        self._look_up(match)
        if info.account and self._home.database.exists():
            self._recall(match)

    def read_log(self, match: CurrentMatch) -> None:
        """The log is flushed in blocks, so the queue's lines can come late."""
        known, info = match.briefing, match.info
        if self.log is None or known.party_size is not None or info.spectating:
            return
        facts = self.log.read().for_match(info.id)
        if facts.party_size is not None and facts.account in ("", info.account):
            match.brief(own_mmr=facts.own_mmr(info.playlist), party_size=facts.party_size)

    def _recall(self, match: CurrentMatch) -> None:
        account, before = match.info.account, match.briefing.started_at
        ids = [player.id for player in match.info.players]

        def job(history: "History") -> tuple[Past, Met]:
            return history.past(account, before), history.met(account, ids, before)

        def take(found: tuple[Past, Met]) -> None:
            if match is self._match and match.info.account == account:
                self.met = found[1]
                self._inform(match, past=found[0])

        self._briefing = True
        try:
            first = match.briefing.past is None and not self._archive.failing
            self._archive.ask(job, take, self.patience if first else 0)
        finally:
            self._briefing = False

    def _look_up(self, match: CurrentMatch) -> None:
        if self._lookups is None or match.info.id in self.recorded_lobbies:
            return
        # Seats can be dealt again before kickoff, so look-ups get numbers that cannot.
        wanted = []
        for player in match.info.players:
            if player.id not in self._asked and player.id not in match.briefing.stats:
                self._asked.append(player.id)
            if player.id in self._asked:
                wanted.append(replace(player, seat=self._asked.index(player.id)))
        self._lookups.request(str(self._matches_seen), wanted)

    def _take_stats(self, request: str, number: int, stats: PlayerStats) -> None:
        match = self._match
        if match and request == str(self._matches_seen):
            self._inform(match, stats=match.briefing.stats | {self._asked[number]: stats})

    def _inform(self, match: CurrentMatch, **facts: Any) -> None:
        match.brief(**facts)
        if not self._briefing:
            self._on_news(match)
