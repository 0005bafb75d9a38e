"""The doctor's checks of rlprob's own side: its settings, its history and a browser."""

import shutil
import tempfile
from pathlib import Path

from rlprob.errors import RlprobError, fault, saving
from rlprob.history.database import explained, open_database, transaction
from rlprob.history.packing import Damaged
from rlprob.home import Home
from rlprob.players.installed import installed_browsers
from rlprob.settings import Settings
from rlprob.setup.doctor import Finding
from rlprob.text import Text, say

LEAST_FREE_BYTES = 20 << 20


def examine_app(home: Home, settings: Settings, settings_problem: Text | None) -> list[Finding]:
    """Check each in turn. It reads the whole history, which can take seconds."""
    findings = [
        Finding("settings", "problem", say("The settings file needs attention"), settings_problem)
        if settings_problem
        else Finding("settings", "ok", say("The settings are in order")),
        _examine_history(home),
    ]
    if settings.lookups:
        findings.append(_examine_browser())
    return findings


def _examine_history(home: Home) -> Finding:
    try:
        _check_room(home.root)
        matches = _count_matches(home) if home.database.exists() else 0
    except RlprobError as error:
        return Finding("history", "problem", say("The history needs attention"), error.text)
    return Finding(
        "history",
        "ok",
        say("The history is in order"),
        say("Matches stored: {count}", count=matches),
    )


def _check_room(root: Path) -> None:
    with saving(say("A trial file"), root):
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
        free = shutil.disk_usage(root).free
    if free < LEAST_FREE_BYTES:
        raise fault("The disk that holds {path} is full. Free some space.", path=str(root))


def _count_matches(home: Home) -> int:
    db = open_database(home)
    try:
        with explained(home.database):
            with transaction(db):
                pass  # only a writer finds out that it is locked
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise Damaged("failed SQLite's check")
            return db.table("matches").count
    finally:
        db.close()


def _examine_browser() -> Finding:
    for program in installed_browsers():
        found = say("A browser for look-ups was found")
        return Finding("browser", "ok", found, Text("{path}", {"path": program}))
    return Finding(
        "browser",
        "problem",
        say("Look-ups are on, but there is no browser for them"),
        say("Install Edge, Chrome or Chromium, or turn look-ups off in Settings."),
    )
