"""What the reader's thread does with the game's bytes before the engine's thread sees them."""

import re
import zlib
from collections import deque

from rlprob.game.framing import Envelope, Framer
from rlprob.game.messages import Message
from rlprob.game.traffic import Traffic
from rlprob.recordings.recording import recording_line

# About two matches' worth.
_RECENT_MESSAGES = 2500
# States come up to 120 times a second. Those with no news are wanted no more often than this.
_STATE_GAP_SECONDS = 0.05

_THROUGH_THE_ID = 80  # bytes
_SPEED = re.compile(rb'Speed\\?": ?[-+.\deE]+')


def _gist(piece: bytes) -> object:
    """What would make a state news: its id, headcount and power-ups, and `Game` but for speed.

    It is read from the bytes, as decoding is most of what a state costs. `None` if it is no state.
    A name cannot pass for the key, since its quotes are escaped once more.
    """
    game = piece.rfind(b'\\"Game\\":')
    if game < 0 and (game := piece.rfind(b'"Game":')) < 0:
        return None
    players = piece.count(b"PrimaryId"), b"SpecialPickup" in piece
    return piece[:_THROUGH_THE_ID], players, _SPEED.sub(b"", piece[game:])


class Intake:
    """Drops stale states, never events, and remembers the recent past for a diagnosis."""

    def __init__(self) -> None:
        self.framer = Framer()
        self.traffic = Traffic()
        self.news_at = 0.0  # when the last message came that was more than new speeds
        self._recent: deque[bytes] = deque(maxlen=_RECENT_MESSAGES)
        self._last_gist: object = None
        self._passed_at = 0.0

    def read(self, chunk: bytes, t: float, *, backed_up: bool = False) -> list[Message]:
        messages, gist = [], None
        self.traffic.note_bytes(chunk, t)

        def is_stale(piece: bytes) -> bool:
            nonlocal gist
            gist = _gist(piece)
            too_soon = backed_up or t - self._passed_at < _STATE_GAP_SECONDS
            return too_soon and gist is not None and gist == self._last_gist

        for envelope in self.framer.feed(chunk, is_stale):
            if message := self.framer.message(envelope, t):
                if gist is None or gist != self._last_gist:
                    self.news_at = t
                    self._remember(envelope, t)
                self._last_gist, self._passed_at = gist, t
                self.traffic.note_read(envelope)
                messages.append(message)
            elif self.traffic.note_unread(envelope):
                self._remember(envelope, t)
        return messages

    def _remember(self, envelope: Envelope, t: float) -> None:
        # Small tables, as clearing the usual ones takes longer than packing a state.
        packer = zlib.compressobj(1, wbits=12, memLevel=3)
        line = recording_line(t, envelope.event, envelope.data)
        self._recent.append(packer.compress(line) + packer.flush())

    def recent_lines(self) -> list[bytes]:
        return [zlib.decompress(line) for line in self._recent.copy()]
