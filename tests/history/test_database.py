import contextlib
import os
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rlprob.errors import RlprobError
from rlprob.history import database, schema
from rlprob.history.journal import Journal
from rlprob.history.store import History
from rlprob.home import Home
from tests.history.matches import make_record


def sql(path, script):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(script).fetchall()


@pytest.fixture
def stored(home):
    with History(home) as history:
        history.save(make_record("old"))
    return home


def add_note(db):
    db["matches"].add_column("note", str)


def test_each_migration_runs_once_after_its_own_backup(stored, monkeypatch):
    steps = [*schema.MIGRATIONS, add_note, lambda db: db["matches"].update(1, {"note": "kept"})]
    first = len(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    for _ in range(2):
        with History(stored) as history:
            assert history.get("old") == make_record("old")
    assert sql(stored.database, "SELECT note FROM matches") == [("kept",)]
    assert sql(stored.database, "PRAGMA user_version") == [(first + 2,)]
    for version in (first, first + 1):
        backup = stored.backups / f"history-v{version}.db"
        assert sql(backup, "PRAGMA user_version") == [(version,)]
        assert sql(backup, "SELECT id FROM matches") == [("old",)]


def test_a_migration_that_fails_changes_nothing(stored, monkeypatch):
    def fail(db):
        add_note(db)
        db.execute("DELETE FROM matches")
        db.execute("SELECT * FROM nowhere")

    before = stored.database.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, fail])
    with pytest.raises(RlprobError):
        History(stored)
    assert stored.database.read_bytes() == before


def test_there_is_no_migration_without_a_backup(stored, monkeypatch):
    stored.backups.write_text("in the way")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, add_note])
    with pytest.raises(RlprobError, match="can be written to"):
        History(stored)
    assert sql(stored.database, "PRAGMA user_version") == [(len(schema.MIGRATIONS) - 1,)]


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer rlprob"),
        (foreign, "another program"),
    ],
)
def test_a_database_in_doubt_is_named_and_never_written(stored, spoil, message):
    spoil(stored.database)
    before = stored.database.read_bytes()
    Journal(stored).keep(make_record("new"))
    with pytest.raises(RlprobError, match=message):
        History(stored)
    assert stored.database.read_bytes() == before
    assert len(list(Journal(stored).entries())) == 1


@pytest.mark.parametrize("table", ["matches", "lobbies", "plays", "meetings"])
def test_a_database_that_has_lost_a_table_is_named_and_never_written(stored, table):
    sql(stored.database, f"DROP TABLE {table}")
    before = stored.database.read_bytes()
    Journal(stored).keep(make_record("new"))
    with History(stored) as history:
        assert "damaged" in str(history.try_storing_journal())
    assert stored.database.read_bytes() == before
    assert len(list(Journal(stored).entries())) == 1


def test_a_damaged_match_is_named(stored):
    sql(stored.database, "UPDATE plays SET packed = x'0100'")
    with History(stored) as history, pytest.raises(RlprobError, match="damaged"):
        history.get("old")


def test_a_locked_history_can_be_read_and_takes_the_match_later(stored, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.01)
    Journal(stored).keep(make_record("new"))
    other = sqlite3.connect(stored.database)
    other.execute("BEGIN EXCLUSIVE")
    with History(stored) as history:
        assert "locked" in str(history.try_storing_journal())
        assert history.count() == 1
        history.cache_many("factors", 1, {"old": b"skipped"})
        with pytest.raises(RlprobError, match="locked"):
            history.store_journal()
        other.close()
        assert history.store_journal() == 1
        assert history.try_storing_journal() is None


def test_a_transaction_holds_the_lock_before_it_writes_anything(stored):
    before = stored.database.read_bytes()
    with History(stored) as history, history.writing():
        other = sqlite3.connect(stored.database, timeout=0)
        with contextlib.closing(other), pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")
    assert stored.database.read_bytes() == before


def test_a_full_disk_stores_no_half_of_a_match(stored):
    with History(stored) as history:
        Journal(stored).keep(make_record("new", chances=[n / 9001 for n in range(9000)]))
        history._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(RlprobError, match="full"):
            history.store_journal()
        assert not history.has("new")
    with History(stored) as history:
        assert history.store_journal() == 1
        assert len(history.get("new").curve) == 9000


READ_ONLY = """
import os
from rlprob.errors import RlprobError
from rlprob.history.store import History
from rlprob.home import Home
from tests.history.matches import make_record
if os.geteuid() == 0:  # root may write anywhere
    os.setuid(65534)
with History(Home.default()) as history:
    print(history.count())
    try:
        history.save(make_record("new"))
    except RlprobError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX permissions")
def test_a_read_only_folder_can_be_read():
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        with History(home) as history:
            history.save(make_record("old"))
        home.database.chmod(0o444)
        home.root.chmod(0o555)
        done = subprocess.run(
            [sys.executable, "-c", READ_ONLY],
            capture_output=True,
            text=True,
            env=os.environ | {"RLPROB_HOME": folder},
            cwd=Path(__file__).parents[2],
        )
    assert done.stdout.startswith("1\n"), done.stderr
    assert "read-only" in done.stdout


def test_many_may_open_a_new_history_at_once(tmp_path):
    home = Home(tmp_path / "Zoë #1 100% 日本")

    def save(n):
        with History(home) as history:
            return history.save(make_record(str(n % 3)))

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(save, range(6))) == 3


def test_the_live_path_loads_nothing_heavy():
    script = (
        "import sys, rlprob.history.journal, rlprob.stream.lines, rlprob.learning.prematch_store\n"
        "assert 'sqlite3' not in sys.modules\n"
        "import rlprob.career.session, rlprob.learning.trainer\n"
        "assert not {'scipy', 'pandas', 'pymc', 'rich', 'sqlite_utils'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(("exists", "loaded"), [(True, []), (False, ["sqlite_utils"])])
def test_only_building_the_schema_loads_its_tool_and_never_pandas(home, exists, loaded):
    if exists:
        History(home).close()
    script = (
        "import pathlib, sys; from rlprob.home import Home\n"
        "from rlprob.history.store import History\n"
        "History(Home(pathlib.Path(sys.argv[1]))).close()\n"
        "print(*{'sqlite_utils', 'pandas'} & sys.modules.keys())"
    )
    said = subprocess.check_output([sys.executable, "-c", script, home.root], text=True)
    assert said.split() == loaded
