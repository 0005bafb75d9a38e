"""Opening, upgrading and checking the database. A file in doubt is never written."""

import contextlib
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from rlprob.files import replacing
from rlprob.history import schema
from rlprob.history.faults import LOCKED, UNWRITABLE, HistoryFault, code_of, explained, tolerating
from rlprob.history.packing import Damaged, Newer
from rlprob.history.sqlite import Database
from rlprob.home import Home
from rlprob.text import say

if TYPE_CHECKING:
    from rlprob.history.schema_tool import SchemaTool

LOCK_SECONDS = 3.0

_LAST_CREDIBLE_VERSION = 0xFFFF


def open_database(home: Home) -> Database:
    with explained(home.database):
        home.root.mkdir(parents=True, exist_ok=True)
        try:
            return _open(home, "mode=rwc")
        except sqlite3.OperationalError as error:
            # Even reading makes a file beside the database, which a read-only folder forbids.
            whole = home.database.is_file() and not Path(f"{home.database}-wal").exists()
            if code_of(error) in UNWRITABLE and whole:
                return _open(home, "mode=ro&immutable=1")
            raise


@contextlib.contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Make several changes as one, holding the write lock from the start."""
    with db.atomic():
        # It changes nothing, but waits for the lock. A write that follows a read cannot wait.
        db.execute("PRAGMA incremental_vacuum")
        yield


def check_structure(db: Database, *, indexes: bool) -> None:
    """Raise `Damaged` unless the tables and their pages are in order. It reads the whole file."""
    if not _our_tables() <= _tables(db):
        raise Damaged("its tables have changed")
    if db.execute(f"PRAGMA {'integrity' if indexes else 'quick'}_check(1)").fetchall() != [("ok",)]:
        raise Damaged("failed SQLite's check")


def wait_until_unused(home: Home) -> None:
    """Raise if another connection stays open: it would go on writing to a file that was moved."""
    with (
        tolerating("damaged", "full", "unwritable"),  # then nothing can be writing to it
        explained(home.database),
        contextlib.closing(_connect(home, "mode=rw")) as probe,
    ):
        probe.execute("PRAGMA locking_mode = EXCLUSIVE")
        probe.execute("BEGIN EXCLUSIVE")


def _tables(db: Database) -> set[tuple[str, ...]]:
    return set(db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master"))


def _our_tables() -> set[tuple[str, ...]]:
    with contextlib.closing(Database(":memory:", isolation_level=None)) as new:
        tool = _schema_tool(new)
        for step in schema.MIGRATIONS:
            step(tool)
        return _tables(new)


def _schema_tool(db: Database) -> "SchemaTool":
    from rlprob.history.schema_tool import SchemaTool

    return SchemaTool(db, execute_plugins=False)


def _connect(home: Home, options: str) -> Database:
    path = home.database.absolute()
    # An empty authority, so that a Windows network path is not taken for a host's name.
    uri = path.as_uri().replace("file://", "file:////", 1) if path.drive[:2] == "\\\\" else None
    return Database(
        f"{uri or path.as_uri()}?{options}", uri=True, timeout=LOCK_SECONDS, isolation_level=None
    )


def _open(home: Home, options: str) -> Database:
    db = _connect(home, options)
    # Damaged text must cost its own row, not the whole query.
    db.text_factory = lambda text: text.decode(errors="replace")
    try:
        db.execute("PRAGMA recursive_triggers = ON")
        version = _version(db, home)
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            db.execute(f"PRAGMA {pragma}")
        if version < len(schema.MIGRATIONS):
            _migrate(db, home)
    except BaseException:
        db.close()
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
    if application != schema.APPLICATION_ID and not {"lobbies", "plays"} <= db.table_names():
        text = say(
            "{path} belongs to another program and was left as it is. "
            "Move it elsewhere, and rlprob will start a new history.",
            path=str(home.database),
        )
        raise HistoryFault("foreign", text)
    if application != schema.APPLICATION_ID or not 1 <= version <= _LAST_CREDIBLE_VERSION:
        raise Damaged("impossible header")
    if version > len(schema.MIGRATIONS):
        if (version ^ len(schema.MIGRATIONS)).bit_count() == 1 and _tables(db) == _our_tables():
            raise Damaged("a flipped bit in its version")
        raise Newer("a later schema")
    return int(version)


def _migrate(db: Database, home: Home) -> None:
    tool = _schema_tool(db)  # before the lock, as a cold import can be slow
    _enable_wal(db)
    while True:
        with transaction(db):
            version = _version(db, home)  # again under the lock: another process may be ahead
            if version == len(schema.MIGRATIONS):
                return
            if version:
                _back_up(home, version)
            schema.MIGRATIONS[version](tool)
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {version + 1}")


def _enable_wal(db: Database) -> None:
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            # This pragma does not wait for a lock, and at first launch several threads arrive.
            if code_of(error) not in LOCKED or time.monotonic() > deadline:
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
