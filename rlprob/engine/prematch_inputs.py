"""What a match is told from outside: the models, the log, the player's past and the players met."""

import importlib
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from rlprob.career.notes import notes_on
from rlprob.engine.history_thread import HistoryThread
from rlprob.engine.options import RunOptions
from rlprob.engine.publisher import Publisher
from rlprob.forecast.live_model import shipped_model
from rlprob.home import Home
from rlprob.learning.live_store import load_live_model, shipped_fingerprint
from rlprob.learning.prematch_store import load_trained
from rlprob.match.lobby import is_someone
from rlprob.pipeline.current_match import CurrentMatch
from rlprob.setup.log import LogFacts

# How long a first forecast may wait for the history before it goes out without.
_HISTORY_SECONDS = 0.25


class PrematchInputs:
    """Briefs each match. What comes too late for `brief` is added, and `on_news` is then called."""

    def __init__(
        self,
        home: Home,
        options: RunOptions,
        log: Callable[[], LogFacts],
        publisher: Publisher,
        history: HistoryThread,
        on_news: Callable[[CurrentMatch], None],
    ) -> None:
        self._home, self._log, self._on_news = home, log, on_news
        self._publisher, self._history = publisher, history
        self._full_speed = options.full_speed
        self._match: CurrentMatch | None = None
        self._models_for: tuple[str, str] | None = None  # account and mode

    def prepare(self) -> None:
        """Load what the first forecast would otherwise wait for."""
        shipped_model()
        shipped_fingerprint()
        self._history.ask(
            partial(importlib.import_module, "rlprob.career.players"), 0, lambda _: None
        )

    def brief(self, match: CurrentMatch) -> None:
        """Tell a match all that is known now, and ask for the rest. For each change of lineup."""
        info = match.info
        if match is not self._match:
            self._match, self._models_for = match, None
            if not match.briefing.recorded:
                match.brief(utc_offset=time.localtime().tm_gmtoff)
        if self._models_for != (info.account, info.mode):
            self._models_for = (info.account, info.mode)
            trained, problem = load_trained(self._home, info.account, info.mode)
            live_model = load_live_model(self._home, info.account)
            match.brief(prematch_model=trained.model, live_model=live_model)
            self._publisher.notice("model", problem)
        self._brief_from_log(match)
        if info.account and self._home.database.exists():
            self._recall(match)

    def read_log(self, match: CurrentMatch) -> None:
        """Look again for the queue's lines, which the game may write after the match has begun."""
        if self._brief_from_log(match):
            self._on_news(match)

    def _brief_from_log(self, match: CurrentMatch) -> bool:
        """Add the player's MMR and party size. Returns whether the log had that news."""
        info = match.info
        if match.briefing.party_size is not None or info.spectating:
            return False
        facts = self._log().for_match(info.id)
        if facts.party_size is None or facts.account not in ("", info.account):
            return False
        match.brief(own_mmr=facts.own_mmr(info.playlist), party_size=facts.party_size)
        return True

    def _recall(self, match: CurrentMatch) -> None:
        info, lobby, known = match.info, match.lobby, match.briefing
        ids = [player.id for player in info.players if is_someone(player.id)]
        recorded = known.strengths if known.recorded else {}

        def job() -> dict[str, Any]:
            from rlprob.career.players import recall_strengths  # not before the overlay is up

            with self._history.open() as history:
                past = history.past(info.account, lobby.started_at)
                return {
                    "past": past,
                    "met": history.met(info.account, ids, lobby.started_at),
                    "strengths": recall_strengths(history, info, lobby, past) | recorded,
                    "notes": notes_on(self._home, ids),
                }

        def if_late(facts: dict[str, Any]) -> None:
            if match.info.account == info.account:
                match.brief(**facts)
                self._on_news(match)

        first = match.briefing.past is None and not self._history.failing
        wait = None if self._full_speed else _HISTORY_SECONDS if first else 0
        if facts := self._history.ask(job, wait, if_late):
            match.brief(**facts)
