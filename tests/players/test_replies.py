import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlprob.players.replies import MAX_REPLY_BYTES, Reply, nesting, read_reply, retry_after


def error(code):
    return json.dumps({"errors": [{"code": f"CollectorResultStatus::{code}"}]}).encode()


@pytest.mark.parametrize(
    ("status", "body", "meaning"),
    [
        (200, b'{"data": {"name": "Just a moment"}, "errors": []}', "data"),
        (200, b'\xef\xbb\xbf{"data": {"a": 1}}', "data"),
        (404, error("NotFound"), "not_found"),
        (200, error("NotFound"), "not_found"),
        (404, b"", "not_found"),
        (451, error("Private"), "private"),
        (200, error("Private"), "private"),
        (403, error("Private"), "private"),
        (451, b"", "private"),
        (200, b"{}", "private"),
        (200, b'{"data": null}', "private"),
        (403, b"<title>Just a moment...</title>", "blocked"),
        (503, b"<title>Just a moment...</title>", "blocked"),
        (200, b"<h1>Access Denied</h1>", "blocked"),
        (403, b"", "blocked"),
        (429, b"<h1>Access denied</h1>", "rate_limited"),
        (429, b"", "rate_limited"),
        (503, b"<h1>Down for maintenance</h1>", "fault"),
        (500, error("NotFound"), "fault"),
        (404, error("ExternalError"), "fault"),
        (200, error("ExternalError"), "fault"),
        (200, error("SomethingNew"), "fault"),
        (200, b"", "fault"),
        (200, b'{"data": {', "fault"),
        (200, b'{"data": "\xff"}', "fault"),
        (302, b"", "fault"),
        (0, b"", "fault"),
    ],
)
def test_each_reply_has_its_meaning(status, body, meaning):
    assert read_reply(Reply(status, {}, body)).meaning == meaning


def test_replies_past_the_limits_are_faults():
    large = b'{"data": "' + b"x" * MAX_REPLY_BYTES + b'"}'
    deep = b'{"data": ' + b"[" * 100_000 + b"]" * 100_000 + b"}"
    assert read_reply(Reply(200, {}, large)).meaning == "fault"
    assert read_reply(Reply(200, {}, deep)).meaning == "fault"


def test_brackets_in_a_name_are_not_nesting():
    assert nesting(json.dumps({"a": ['\\"' + "[" * 99, "\\", {}]}).encode()) == 3


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({}, 60),
        ({"retry-after": "120"}, 120),
        ({"retry-after": "0"}, 1),
        ({"retry-after": "-5"}, 60),
        ({"retry-after": "nan"}, 60),
        ({"retry-after": "9" * 90}, 86400),
        ({"retry-after": "Thu, 01 Jan 1970 00:17:10 GMT"}, 30),
        (
            {
                "retry-after": "Wed, 21 Oct 2026 07:28:45 GMT",
                "date": "Wed, 21 Oct 2026 07:28:00 GMT",
            },
            45,
        ),
    ],
)
def test_retry_after_is_seconds_a_date_or_a_minute(headers, seconds):
    assert retry_after(Reply(429, headers), now=1000) == seconds


@given(st.integers(500, 599), st.binary() | st.sampled_from([error("NotFound"), b"{}"]))
def test_no_server_error_is_taken_for_an_unknown_player(status, body):
    assert read_reply(Reply(status, {}, body)).meaning in ("fault", "blocked")


@given(
    st.text() | st.from_regex(r"\d{1,30} Oct \d{1,30} \d{1,9}:\d\d [+-]\d{1,20}", fullmatch=True)
)
def test_any_retry_after_gives_a_bounded_pause(value):
    assert 1 <= retry_after(Reply(429, {"retry-after": value, "date": value}), 0) <= 86400
