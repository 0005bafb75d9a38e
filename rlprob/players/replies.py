"""What a reply from the site means: data, no data, a refusal or a fault."""

from datetime import UTC
from itertools import accumulate
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from rlprob.match.pitch import clamp

MAX_REPLY_BYTES = 2_000_000  # a real profile has about 30,000
MAX_NESTING = 32  # and is 7 deep
DEFAULT_PAUSE_SECONDS = 60.0
MAX_PAUSE_SECONDS = 24 * 3600.0

_CHALLENGE_WORDS = (b"just a moment", b"access denied", b"attention required")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))

Meaning = Literal["data", "not_found", "private", "blocked", "rate_limited", "fault"]


class Reply(Struct, frozen=True):
    """An HTTP reply. `status` is 0 if nothing whole came back; header names are in lower case."""

    status: int = 0
    headers: dict[str, str] = {}
    body: bytes = b""


class Reading(NamedTuple):
    meaning: Meaning
    data: object = None


def read_reply(reply: Reply) -> Reading:
    if reply.status == 429:
        return Reading("rate_limited")
    try:
        document = decode_json(reply.body)
    except ValueError:
        challenged = any(words in reply.body[:65536].lower() for words in _CHALLENGE_WORDS)
        if challenged or reply.headers.get("cf-mitigated") == "challenge":
            return Reading("blocked")
        return Reading(_meaning_of_status(reply.status))

    fields = document if isinstance(document, dict) else {}
    codes = _error_codes(fields.get("errors"))
    if "ExternalError" in codes:
        return Reading("fault")
    if "Private" in codes:
        return Reading("private")
    if "NotFound" in codes and reply.status < 500 and reply.status not in (401, 403):
        return Reading("not_found")
    if reply.status != 200 or codes:
        return Reading(_meaning_of_status(reply.status))
    return Reading("data", fields.get("data")) if fields.get("data") else Reading("private")


def _meaning_of_status(status: int) -> Meaning:
    known: dict[int, Meaning] = {401: "blocked", 403: "blocked", 404: "not_found", 451: "private"}
    return known.get(status, "fault")


def _error_codes(errors: object) -> set[str]:
    if not isinstance(errors, list):
        return set()
    codes = (error.get("code") if isinstance(error, dict) else error for error in errors)
    return {str(code).rpartition("::")[2] for code in codes}


def decode_json(body: bytes) -> object:
    """A body's JSON. Raises `ValueError` for anything that is not JSON within the limits."""
    if len(body) > MAX_REPLY_BYTES or nesting(body) > MAX_NESTING:
        raise ValueError("too large or too deeply nested")
    try:
        return msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"))
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from error


def nesting(body: bytes) -> int:
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = b"".join(unescaped.split(b'"')[::2]).translate(None, _NOT_BRACKETS)
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)


def retry_after(reply: Reply, now: float) -> float:
    """Seconds to pause. A date is measured on the site's own clock, since ours may be wrong."""
    value = reply.headers.get("retry-after", "").strip()
    if value.isascii() and value.replace(".", "", 1).isdigit():
        seconds = float(value)
    elif (until := _http_date(value)) is not None:
        seconds = until - (site_time(reply) or now)
    else:
        seconds = DEFAULT_PAUSE_SECONDS
    return clamp(seconds, 1.0, MAX_PAUSE_SECONDS)


def site_time(reply: Reply) -> float | None:
    return _http_date(reply.headers.get("date", ""))


def _http_date(text: str) -> float | None:
    from email.utils import parsedate_to_datetime  # only with look-ups on

    try:
        moment = parsedate_to_datetime(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None
