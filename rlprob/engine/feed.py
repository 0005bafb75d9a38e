"""What a source of the game's messages gives the engine."""

from collections.abc import Callable, Generator
from typing import NamedTuple, Protocol

from rlprob.game.messages import Message
from rlprob.recordings.recording import LobbyLine


class Link(NamedTuple):
    """The connection to the game has come up or gone down."""

    up: bool


class Idle(NamedTuple):
    """Nothing is ready. Ask again after so long, or sooner if woken."""

    seconds: float


Item = Message | LobbyLine | Link | Idle


class Feed(Protocol):
    """The game's socket, or a recording."""

    @property
    def run_id(self) -> str:
        """What its matches are named after if they have no id."""

    @property
    def skipped(self) -> int:
        """How many messages could not be read."""

    def recent_lines(self) -> list[bytes]:
        """Its latest messages as a recording, for a diagnosis."""

    def read(self, wake: Callable[[], None]) -> Generator[Item, None, None]:
        """Yield what comes, without ever waiting. Call `wake` to cut an `Idle` short."""

    def stop(self) -> None:
        """Make `read` end after what has already arrived. Any thread may call it."""
