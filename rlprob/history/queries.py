"""Reading the history."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rlprob.forecast.factors_player import Past, PastMatch
from rlprob.history import rows
from rlprob.history.database import explained, open_database
from rlprob.history.packing import unpack_record
from rlprob.history.summary import Account, MatchFilter, MatchSummary, Teammate
from rlprob.home import Home
from rlprob.match.events import Mode
from rlprob.match.lobby import Met
from rlprob.pipeline.record import MatchRecord

EVERYTHING = MatchFilter()
PAST_MATCHES = 60
REGULAR_MATCHES = 3  # together, to count as a teammate


class HistoryReader:
    """The half of `History` that changes nothing."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self._db = open_database(home)

    def has(self, match_id: str) -> bool:
        return bool(self._rows("SELECT 1 FROM matches WHERE id = ?", [match_id]))

    def get(self, match_id: str) -> MatchRecord | None:
        found = self._rows(
            "SELECT lobbies.packed, plays.packed FROM matches"
            " JOIN lobbies USING (seq) JOIN plays USING (seq) WHERE id = ?",
            [match_id],
        )
        with explained(self.home.database):
            return rows.join(*found[0]) if found else None

    def heading(self, match_id: str) -> MatchRecord | None:
        """The record without its events, samples and curve, which is much quicker to read."""
        found = self._rows(
            "SELECT packed FROM matches JOIN lobbies USING (seq) WHERE id = ?", [match_id]
        )
        with explained(self.home.database):
            return unpack_record(found[0][0]) if found else None

    def records(
        self, chosen: MatchFilter = EVERYTHING, limit: int | None = None
    ) -> Iterator[MatchRecord]:
        """Whole matches, oldest first, read one at a time. With a `limit`, the latest."""
        for summary in reversed(self.summaries(chosen, limit)):
            if record := self.get(summary.id):
                yield record

    def summary(self, match_id: str) -> MatchSummary | None:
        found = self._summaries("WHERE id = ?", [match_id])
        return found[0] if found else None

    def summaries(
        self, chosen: MatchFilter = EVERYTHING, limit: int | None = None, offset: int = 0
    ) -> list[MatchSummary]:
        """The chosen matches, newest first. Those of one instant go by the order stored."""
        source, values = _source(chosen)
        return self._summaries(
            f"{source} ORDER BY started_at DESC, seq DESC LIMIT ? OFFSET ?",
            [*values, -1 if limit is None else limit, offset],
        )

    def count(self, chosen: MatchFilter = EVERYTHING) -> int:
        condition, values = rows.where(chosen)
        query = f"SELECT count(*) FROM matches INDEXED BY matches_by_time WHERE {condition}"
        return int(self._rows(query, values)[0][0])

    def accounts(self) -> list[Account]:
        """The player's accounts, the last played first, each under its latest name."""
        found = self._rows(
            "SELECT account, account_name, total FROM matches JOIN"
            " (SELECT seq, count(*) AS total, max(started_at) AS latest FROM matches"
            "  WHERE account != '' GROUP BY account) USING (seq) ORDER BY latest DESC, seq DESC"
        )
        return [Account(*row) for row in found]

    def latest_account(self) -> str:
        """The account that played last, or "" if no match names one."""
        found = self._rows(
            "SELECT account FROM matches INDEXED BY matches_by_time WHERE account != ''"
            " ORDER BY started_at DESC, seq DESC LIMIT 1"
        )
        return str(found[0][0]) if found else ""

    def teammates(self, chosen: MatchFilter, limit: int) -> list[Teammate]:
        """Those often on the player's side in counted matches, most frequent first."""
        condition, values = rows.where(chosen)
        found = self._rows(
            "SELECT player, name, count(*) AS total, sum(won), sum(prematch), max(started_at) FROM"
            f" (SELECT seq, prematch, started_at FROM matches WHERE {condition})"
            " JOIN meetings USING (seq) WHERE teammate GROUP BY player HAVING total >= ?"
            " ORDER BY total DESC, player LIMIT ?",
            [*values, REGULAR_MATCHES, limit],
        )
        return [Teammate(*row[:5]) for row in found]

    def past(self, account: str, before: float) -> Past:
        """What the pre-match factors need of the matches that began earlier than `before`."""
        found = self._rows(
            "SELECT started_at, mode, ranked, won, own_mmr FROM matches"
            " INDEXED BY matches_by_account WHERE account = ? AND own_play = 1 AND started_at < ?"
            " ORDER BY started_at DESC, seq DESC LIMIT ?",
            [account, before, PAST_MATCHES],
        )
        return Past(
            tuple(
                PastMatch(time, mode, bool(ranked), None if won is None else bool(won), mmr)
                for time, mode, ranked, won, mmr in found
            )
        )

    def met(self, account: str, player_ids: Iterable[str], before: float) -> Met:
        """The account's record (together, against) with each of those players met earlier."""
        met = {}
        for player in player_ids:
            # Running totals less the later matches, of which there are none in live play.
            found = self._rows(
                "SELECT teammate, won, sum(matches) FROM ("
                " SELECT teammate, won, matches FROM tallies"
                " WHERE account = :me AND player = :player"
                " UNION ALL SELECT teammate, meetings.won, -1"
                " FROM matches INDEXED BY matches_by_time CROSS JOIN meetings USING (seq)"
                " WHERE started_at >= :before AND matches.account = :me AND player = :player"
                ") GROUP BY 1, 2",
                {"me": account, "player": player, "before": before},
            )
            counts = {(teammate, won): matches for teammate, won, matches in found}
            if any(counts.values()):
                together, against = ((counts.get((t, 1), 0), counts.get((t, 0), 0)) for t in (1, 0))
                met[player] = together, against
        return met

    def revision(self, account: str, mode: Mode) -> str:
        """A token that changes with the matches that this mode trains on; "" before any."""
        query = "SELECT token FROM revisions WHERE account = ? AND mode = ?"
        found = self._rows(query, [account, mode])
        return str(found[0][0]) if found else ""

    def cached_many(
        self, kind: str, version: int | str, match_ids: Iterable[str]
    ) -> dict[str, bytes]:
        """Derived data by match id, leaving out matches with none at this version."""
        ids = list(match_ids)
        found: dict[str, bytes] = {}
        for start in range(0, len(ids), 500):
            batch = ids[start : start + 500]
            found |= dict(
                self._rows(
                    "SELECT id, data FROM matches CROSS JOIN derived USING (seq) WHERE kind = ?"
                    f" AND version = ? AND id IN ({', '.join('?' * len(batch))})",
                    [kind, str(version), *batch],
                )
            )
        return found

    def _summaries(self, clauses: str, values: Sequence[object]) -> list[MatchSummary]:
        found = self._rows(f"SELECT {rows.SUMMARY_COLUMNS} FROM matches {clauses}", values)
        with explained(self.home.database):
            return rows.summaries_from(found)

    def _rows(self, query: str, values: Sequence[object] | dict[str, Any] = ()) -> list[Any]:
        with explained(self.home.database):
            try:
                return self._db.execute(query, values).fetchall()
            except UnicodeEncodeError:  # bytes from a command line, which nothing stored can equal
                return []


def _source(chosen: MatchFilter) -> tuple[str, list[object]]:
    """The SQL that picks the matches. Unless told the index, SQLite sorts a whole account."""
    condition, values = rows.where(chosen)
    one_player = chosen.own_play and chosen.account is not None
    index = "matches_by_account" if one_player and not chosen.player else "matches_by_time"
    return f"INDEXED BY {index} WHERE {condition}", values
