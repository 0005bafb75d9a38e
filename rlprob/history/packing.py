"""Matches as bytes: a format number, then MessagePack under zlib."""

import zlib
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict

from rlprob.history.columns import Columns, stored_samples
from rlprob.pipeline.record import MatchRecord

FORMAT = 1
# How every packed match begins: the format, then zlib's own first byte.
SIGNATURE = bytes([FORMAT, 0x78])
# A match of five minutes unpacks to about 0.2 MB.
LARGEST_UNPACKED = 16 * 2**20

_T = TypeVar("_T")


class _StoredRecord(MatchRecord, frozen=True, kw_only=True):
    columns: Columns | None = None


class Damaged(ValueError):
    """Bytes that are not a match that this version can use."""


class Newer(Damaged):
    """Perhaps a match, in a format that a later version wrote."""


def pack(value: object, level: int = zlib.Z_DEFAULT_COMPRESSION) -> bytes:
    plain = msgspec.msgpack.encode(value)
    if len(plain) > LARGEST_UNPACKED:
        raise Damaged("too large")
    return bytes([FORMAT]) + zlib.compress(plain, level)


def unpack(packed: bytes, kind: type[_T]) -> _T:
    if not isinstance(packed, bytes) or not packed:
        raise Damaged("empty")
    if packed[0] != FORMAT:
        raise (Newer if packed[0] > FORMAT else Damaged)("unknown format")
    inflater = zlib.decompressobj()
    try:
        plain = inflater.decompress(packed[1:], LARGEST_UNPACKED)
        if not inflater.eof:
            raise Damaged("cut short or too large")
        return msgspec.msgpack.decode(plain, type=kind)
    except (zlib.error, msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Damaged(str(error)) from error


def fields_of(record: MatchRecord) -> dict[str, Any]:
    """The fields that are written, which are those that are set."""
    return {name: value for name, value in asdict(record).items() if value is not msgspec.UNSET}


def pack_record(record: MatchRecord) -> bytes:
    return pack(fields_of(record) | stored_samples(record.samples))


def pack_quickly(record: MatchRecord) -> bytes:
    """The same in more room, for the journal. A result is written while the overlay waits."""
    return pack(fields_of(record), zlib.Z_NO_COMPRESSION if record.result else zlib.Z_BEST_SPEED)


def unpack_record(packed: bytes) -> MatchRecord:
    return MatchRecord(**restored(unpack(packed, _StoredRecord)))


def restored(stored: msgspec.Struct) -> dict[str, Any]:
    """The fields of something stored with `stored_samples`, as they were before."""
    fields = asdict(stored)
    columns = fields.pop("columns")
    return fields | {"samples": columns.samples()} if columns else fields
