"""The log file. It rotates, and it takes nothing from the game's log or the tracker's replies."""

import contextlib
import logging
import logging.handlers

from rlprob.home import Home

MAX_BYTES = 500_000
OLD_FILES = 2


def start_logging(home: Home) -> None:
    # A full disk must not fill standard error with tracebacks about the log itself.
    logging.raiseExceptions = False
    handler: logging.Handler = logging.NullHandler()
    with contextlib.suppress(OSError):
        home.logs.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(
            home.logs / "rlprob.log", maxBytes=MAX_BYTES, backupCount=OLD_FILES, encoding="utf-8"
        )
    logging.basicConfig(
        handlers=[handler], format="%(asctime)s %(levelname)s %(name)s: %(message)s", force=True
    )
