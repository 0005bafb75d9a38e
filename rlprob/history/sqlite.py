"""The little that daily use adds to `sqlite3`, so that a match need not load sqlite-utils."""

import contextlib
import sqlite3
from collections.abc import Iterator, Mapping


class Database(sqlite3.Connection):
    """Connect with `isolation_level=None`: only `atomic` begins a transaction."""

    @contextlib.contextmanager
    def atomic(self) -> Iterator[None]:
        """All of the changes within, or none. It may be nested."""
        nested = self.in_transaction
        self.execute("SAVEPOINT part" if nested else "BEGIN")
        try:
            yield
            self.execute("RELEASE part" if nested else "COMMIT")
        except BaseException:
            if not nested:
                self.rollback()
            elif self.in_transaction:  # a full disk can end the whole transaction by itself
                self.execute("ROLLBACK TO part")
                self.execute("RELEASE part")
            raise

    def insert(self, table: str, row: Mapping[str, object]) -> int | None:
        """Returns its rowid. The table's and the columns' names must be our own."""
        columns, places = ", ".join(row), ", ".join("?" * len(row))
        statement = f"INSERT INTO {table} ({columns}) VALUES ({places})"
        return self.execute(statement, tuple(row.values())).lastrowid

    def table_names(self) -> set[str]:
        rows = self.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in rows}
