"""What the app and the history window's process say to each other. Log records also come back."""

from msgspec import Struct

from rlprob.career.recent_reviews import Sealed
from rlprob.home import Home
from rlprob.settings import Settings

PROCESS = "rlprob.ui.history.process"


class Start(Struct):
    """The first order. `left` is from the last process's `Done`."""

    home: Home
    settings: Settings
    left: bytes | None


class Show(Struct):
    """`beside` is the x of an edge to keep to the right of."""

    last_match: bool = False
    beside: int | None = None


class Raise(Struct):
    """Come forward, but only if on show."""


class Refresh(Struct):
    pass


class Ready(Struct):
    """The window is built, and waits to be shown."""


class Changed(Struct):
    """A deletion, an import or a rescue has changed the history."""


class Done(Struct):
    """The window is closed and its work is over, after so many `Show`s. Only it can read `left`."""

    shows: int
    left: bytes


Order = Start | Show | Raise | Refresh | Settings | Sealed
