"""Opening and upgrading the database, and naming its faults. A file in doubt is never written."""

import contextlib
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from rlprob.errors import RlprobError, fault
from rlprob.files import replacing
from rlprob.history import schema
from rlprob.history.packing import Damaged, Newer
from rlprob.history.sqlite import Database
from rlprob.home import Home
from rlprob.text import Text, say

LOCK_SECONDS = 3.0

_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)


def open_database(home: Home) -> Database:
    with explained(home.database):
        home.root.mkdir(parents=True, exist_ok=True)
        try:
            return _open(home, "mode=rwc")
        except sqlite3.OperationalError as error:
            # Even reading makes a file beside the database, which a read-only folder forbids.
            whole = home.database.is_file() and not Path(f"{home.database}-wal").exists()
            if _code(error) in _UNWRITABLE and whole:
                return _open(home, "mode=ro&immutable=1")
            raise


@contextlib.contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Make several changes as one, holding the write lock from the start."""
    with db.atomic():
        # It changes nothing, but waits for the lock. A write that follows a read cannot wait.
        db.execute("PRAGMA incremental_vacuum")
        yield


@contextlib.contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn whatever the database raises into a sentence with a remedy."""
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.InterfaceError):
        raise
    except (sqlite3.Error, OSError, Damaged) as error:
        raise RlprobError(_fault(error, str(path))) from error


def _open(home: Home, options: str) -> Database:
    path = home.database.absolute()
    # An empty authority, so that a Windows network path is not taken for a host's name.
    uri = path.as_uri().replace("file://", "file:////", 1) if path.drive[:2] == "\\\\" else None
    connection = sqlite3.connect(
        f"{uri or path.as_uri()}?{options}", uri=True, timeout=LOCK_SECONDS, isolation_level=None
    )
    try:
        db = Database(connection, execute_plugins=False)
        version = _version(db, home)
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            db.execute(f"PRAGMA {pragma}")
        if version < len(schema.MIGRATIONS):
            _migrate(db, home)
    except BaseException:
        connection.close()
        raise
    return db


def _version(db: Database, home: Home) -> int:
    application, version, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or version or tables):
        # SQLite takes a file of one byte for an empty database, and would write over it.
        if home.database.stat().st_size == 1:
            raise Damaged("not a database")
        return 0
    if application != schema.APPLICATION_ID or version < 1:
        raise fault(
            "{path} belongs to another program and was left as it is. "
            "Move it elsewhere, and rlprob will start a new history.",
            path=str(home.database),
        )
    if version > len(schema.MIGRATIONS):
        raise Newer("a later schema")
    return int(version)


def _migrate(db: Database, home: Home) -> None:
    _enable_wal(db)
    while True:
        with transaction(db):
            version = _version(db, home)  # again under the lock: another process may be ahead
            if version == len(schema.MIGRATIONS):
                return
            if version:
                _back_up(home, version)
            schema.MIGRATIONS[version](db)
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {version + 1}")


def _enable_wal(db: Database) -> None:
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            db.enable_wal()
            return
        except sqlite3.OperationalError as error:
            # This pragma does not wait for a lock, and at first launch several threads arrive.
            if _code(error) not in _LOCKED or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _back_up(home: Home, version: int) -> None:
    home.backups.mkdir(parents=True, exist_ok=True)
    with (
        replacing(home.backups / f"history-v{version}.db") as draft,
        contextlib.closing(sqlite3.connect(home.database)) as source,
        contextlib.closing(sqlite3.connect(draft)) as copy,
    ):
        source.backup(copy)


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _fault(error: Exception, path: str) -> Text:
    code = _code(error)
    if isinstance(error, Newer):
        return say(
            "The history at {path} was saved by a newer rlprob and was left as it is. "
            "Update rlprob to use it.",
            path=path,
        )
    if code in _LOCKED:
        return say(
            "The history at {path} is locked by another program. "
            "Close that program; new matches are kept aside until then.",
            path=path,
        )
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or getattr(error, "errno", 0) == 28:
        return say(
            "The disk that holds the history at {path} is full or failing. Free some space on it.",
            path=path,
        )
    if code in _UNWRITABLE or isinstance(error, OSError):
        return say(
            "The history at {path} is read-only or cannot be opened. "
            "Check that its folder exists and can be written to.",
            path=path,
        )
    return say(
        "The history at {path} is damaged and was left as it is. Move it elsewhere to start "
        "a new one, then import your latest backup.",
        path=path,
    )
