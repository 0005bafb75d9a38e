"""The database's tables, as the steps that build them. Add steps; never change one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rlprob.history.schema_tool import SchemaTool

APPLICATION_ID = int.from_bytes(b"RLPB")


def _first_tables(db: "SchemaTool") -> None:
    for statement in (
        # `seq` orders matches that began at the same instant. `names` is for searching.
        """CREATE TABLE matches (
            seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, account TEXT NOT NULL,
            started_at REAL NOT NULL, ended_at REAL NOT NULL, utc_offset INTEGER NOT NULL,
            mode TEXT NOT NULL, ranked INTEGER NOT NULL, source TEXT NOT NULL,
            spectating INTEGER NOT NULL, team INTEGER NOT NULL, blue INTEGER NOT NULL,
            orange INTEGER NOT NULL, winner INTEGER, ending TEXT NOT NULL,
            overtime INTEGER NOT NULL, prematch REAL NOT NULL, mmr_only_win REAL NOT NULL,
            own_mmr REAL, party_size INTEGER, lowest REAL NOT NULL, highest REAL NOT NULL,
            spark BLOB NOT NULL, outcome TEXT NOT NULL, won INTEGER, own_play INTEGER NOT NULL,
            variant TEXT NOT NULL, marks TEXT NOT NULL, account_name TEXT NOT NULL,
            names TEXT NOT NULL)""",
        # The raw pre-match stats are apart from the play, so that backfilling a factor is quick.
        """CREATE TABLE lobbies (
            seq INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, packed BLOB NOT NULL)""",
        """CREATE TABLE plays (
            seq INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, packed BLOB NOT NULL)""",
        """CREATE TABLE derived (
            seq INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, kind TEXT NOT NULL,
            version TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (seq, kind))""",
        # The other humans in each counted match, and running totals of the same.
        """CREATE TABLE meetings (
            seq INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, player TEXT NOT NULL,
            name TEXT NOT NULL, account TEXT NOT NULL, teammate INTEGER NOT NULL,
            won INTEGER NOT NULL, PRIMARY KEY (seq, player)) WITHOUT ROWID""",
        """CREATE TABLE tallies (
            account TEXT NOT NULL, player TEXT NOT NULL, teammate INTEGER NOT NULL,
            won INTEGER NOT NULL, matches INTEGER NOT NULL,
            PRIMARY KEY (account, player, teammate, won)) WITHOUT ROWID""",
        """CREATE TRIGGER tally_up AFTER INSERT ON meetings BEGIN
            INSERT INTO tallies VALUES (new.account, new.player, new.teammate, new.won, 1)
            ON CONFLICT (account, player, teammate, won) DO UPDATE SET matches = matches + 1;
        END""",
        """CREATE TRIGGER tally_down AFTER DELETE ON meetings BEGIN
            UPDATE tallies SET matches = matches - 1 WHERE (account, player, teammate, won)
                = (old.account, old.player, old.teammate, old.won);
            DELETE FROM tallies WHERE (account, player, matches) = (old.account, old.player, 0);
        END""",
        # A token that changes whenever the matches that a mode trains on do.
        """CREATE TABLE revisions (
            account TEXT NOT NULL, mode TEXT NOT NULL, token TEXT NOT NULL,
            PRIMARY KEY (account, mode)) WITHOUT ROWID""",
        *(
            f"""CREATE TRIGGER revise_on_{change} AFTER {change} ON matches
            WHEN {row}.ranked AND {row}.own_play AND {row}.won IS NOT NULL BEGIN
                REPLACE INTO revisions VALUES ({row}.account, {row}.mode, hex(randomblob(8)));
            END"""
            for change, row in (("insert", "new"), ("delete", "old"))
        ),
        "CREATE TABLE deleted (id TEXT PRIMARY KEY, ended_at REAL NOT NULL) WITHOUT ROWID",
        # Holds every column that a filter reads, so that a search never visits the table.
        """CREATE INDEX matches_by_time
            ON matches (started_at, seq, account, mode, ranked, outcome, own_play, marks, names)""",
        "CREATE INDEX matches_by_account ON matches (account, own_play, started_at, seq)",
    ):
        db.execute(statement)


# The schema's version, kept in `PRAGMA user_version`, is the number of steps taken.
# A step must change `sqlite_master`, or an older rlprob may take its number for a flipped bit.
MIGRATIONS: list[Callable[["SchemaTool"], None]] = [_first_tables]
