"""Between matches and the database's rows."""

import msgspec
from msgspec import Struct

from rlprob.forecast.types import CurvePoint
from rlprob.history.packing import Damaged, pack, unpack, unpack_record
from rlprob.history.summary import MatchFilter, MatchSummary
from rlprob.match.events import Event, MatchInfo, Sample
from rlprob.pipeline.record import MatchRecord

SUMMARY_COLUMNS = ", ".join(MatchSummary.__struct_fields__)


class _Course(Struct, frozen=True):
    events: tuple[Event, ...]
    samples: tuple[Sample, ...]
    curve: tuple[CurvePoint, ...]


def split(record: MatchRecord) -> tuple[bytes, bytes]:
    """The packed heading, which is the record without its play, and the packed play."""
    fields = msgspec.structs.asdict(record)
    play = {name: fields.pop(name) for name in _Course.__struct_fields__}
    return pack(fields | {"events": ()}), pack(play)


def join(heading: bytes, play: bytes) -> MatchRecord:
    parts = msgspec.structs.asdict(unpack(play, _Course))
    return msgspec.structs.replace(unpack_record(heading), **parts)


def match_row(record: MatchRecord, summary: MatchSummary) -> dict[str, object]:
    info = record.info
    return msgspec.structs.asdict(summary) | {
        "outcome": summary.outcome,
        "marks": " ".join(summary.marks),
        "won": summary.won,
        "own_play": record.source != "replay" and not info.spectating,
        "account_name": "" if info.local_seat is None else info.players[info.local_seat].name,
        "names": "\n".join(_searchable(player.name) for player in info.players),
    }


def meeting_rows(info: MatchInfo, won: bool | None) -> list[dict[str, object]]:
    if won is None or not info.account:
        return []
    others = {p.id: p for p in info.players if p.id and p.id != info.account and not p.bot}
    own = {"account": info.account, "won": won}
    return [
        own | {"player": p.id, "name": p.name, "teammate": p.team == info.team}
        for p in others.values()
    ]


def summaries_from(rows: list[tuple[object, ...]]) -> list[MatchSummary]:
    try:
        return msgspec.convert(rows, list[MatchSummary], strict=False)
    except msgspec.ValidationError as error:
        raise Damaged(str(error)) from error


def where(chosen: MatchFilter) -> tuple[str, list[object]]:
    """An SQL condition on `matches`, and its values."""
    tests: dict[str, object] = {
        "account = ?": chosen.account,
        "mode = ?": chosen.mode,
        "ranked = ?": chosen.ranked,
        "outcome = ?": chosen.result,
        "instr(marks, ?)": chosen.mark,
        "started_at >= ?": chosen.since,
        "started_at < ?": chosen.until,
        "own_play = ?": chosen.own_play or None,
        "instr(names, ?)": _searchable(chosen.player.strip()) or None,
    }
    used = {test: value for test, value in tests.items() if value is not None}
    return " AND ".join(used) or "1", list(used.values())


def _searchable(name: str) -> str:
    return name.casefold().replace("\0", " ").encode(errors="replace").decode()
