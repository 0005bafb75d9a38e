"""Our own files: written so that a crash leaves the old one or the new one, and read as JSON."""

import contextlib
import logging
import os
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec

LARGEST_JSON = 4 << 20

_T = TypeVar("_T")

_log = logging.getLogger(__name__)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` if the block ends without a fault."""
    draft = path.with_name(f".rlprob-{uuid.uuid4().hex[:12]}.tmp")
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(content)


def write_json(path: Path, value: object, enc_hook: Callable[[Any], Any] | None = None) -> None:
    write_atomically(path, msgspec.json.encode(value, enc_hook=enc_hook))


def read_json(
    path: Path, kind: type[_T], dec_hook: Callable[[type, Any], Any] | None = None
) -> _T | None:
    """The file's value; `None` if it is missing or unusable, as all of these can be made again."""
    try:
        with path.open("rb") as file:
            return msgspec.json.decode(file.read(LARGEST_JSON), type=kind, dec_hook=dec_hook)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, msgspec.DecodeError, OverflowError, RecursionError) as error:
        _log.warning("Ignoring %s: %s", path, error)
        return None
