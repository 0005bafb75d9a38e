import contextlib
import sqlite3

import pytest

from rlprob.history.sqlite import Database


@pytest.fixture
def db():
    with contextlib.closing(Database(":memory:", isolation_level=None)) as made:
        made.execute("PRAGMA foreign_keys = ON")
        made.execute(
            "CREATE TABLE t (n PRIMARY KEY, next REFERENCES t DEFERRABLE INITIALLY DEFERRED)"
        )
        yield made


def stored(db):
    assert not db.in_transaction
    return [n for (n,) in db.execute("SELECT n FROM t ORDER BY n")]


def test_a_part_that_fails_is_undone_with_its_own_parts_and_the_rest_is_kept(db):
    with db.atomic():
        db.insert("t", {"n": 1})
        with pytest.raises(KeyboardInterrupt), db.atomic():
            db.insert("t", {"n": 2})
            with db.atomic():
                db.insert("t", {"n": 3})
            raise KeyboardInterrupt
        db.insert("t", {"n": 4})
    assert stored(db) == [1, 4]


def test_a_commit_that_fails_leaves_no_transaction_open(db):
    with pytest.raises(sqlite3.IntegrityError), db.atomic():
        db.insert("t", {"n": 1, "next": 2})
    assert stored(db) == []


def test_an_error_that_ends_the_whole_transaction_is_the_one_raised(db):
    with pytest.raises(sqlite3.IntegrityError), db.atomic(), db.atomic():
        db.execute("INSERT OR ROLLBACK INTO t (n) VALUES (1), (1)")
    assert stored(db) == []
