"""What the reader's thread does with each message before the engine's thread sees it."""

import zlib
from collections import deque

from rlprob.game.connection import Received
from rlprob.game.messages import Message, UpdateState
from rlprob.game.recordings import recording_line

# About two matches' worth.
_RECENT_MESSAGES = 2500
# States come up to 120 times a second. Those with no news are wanted no more often than this.
_STATE_GAP_SECONDS = 0.05


def _news(state: UpdateState) -> object:
    game = state.game
    return (
        state.match_guid,
        game.time_seconds,
        game.teams,
        game.overtime,
        game.replay,
        game.has_winner,
        game.playlist_id,
        game.ball.team_num,
        game.target,
        game.frame is None,
        [(row.primary_id, row.team_num, row.shortcut, row.score) for row in state.players],
    )


class Intake:
    """Drops stale states, never events, and remembers the recent past for a diagnosis."""

    def __init__(self) -> None:
        self._recent: deque[bytes] = deque(maxlen=_RECENT_MESSAGES)
        self._news: object = None
        self._passed_at = 0.0

    def sift(self, received: Received, *, backed_up: bool) -> list[Message]:
        kept = []
        for envelope, message in received:
            news = _news(message.data) if isinstance(message.data, UpdateState) else None
            if news is None or news != self._news:
                line = recording_line(message.t, envelope.event, envelope.data)
                self._recent.append(zlib.compress(line, 1))
            elif backed_up or message.t - self._passed_at < _STATE_GAP_SECONDS:
                continue
            self._news, self._passed_at = news, message.t
            kept.append(message)
        return kept

    def recent_lines(self) -> list[bytes]:
        return [zlib.decompress(line) for line in self._recent.copy()]
