"""Our own files: written so that a crash leaves the old one or the new one, and read as JSON."""

import contextlib
import errno
import json
import logging
import os
import re
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec

LARGEST_JSON = 4 << 20

_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)  # seconds
# A draft's name ends in its writer's process id. Those of the first release did not.
_SIGNED_DRAFT_SECONDS = 24 * 3600
_UNSIGNED_DRAFT_SECONDS = 20 * 60

_T = TypeVar("_T")

_log = logging.getLogger(__name__)


@contextlib.contextmanager
def replacing(path: Path, *, flushed: bool = True) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` if the block ends without a fault.

    If it is not `flushed`, it outlasts a kill, but a power cut only after `flush`.
    """
    with drafting(path.parent) as draft:
        yield draft
        if flushed:
            flush(draft, path)
        move(draft, path)


def flush(path: Path, known_as: Path | None = None) -> None:
    with _patiently(partial(path.open, "r+b"), known_as or path) as written:
        os.fsync(written.fileno())


@contextlib.contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """A name for a file or a folder that lasts no longer than the block, or the next sweep."""
    sweep_drafts(folder)
    draft = folder / f".rlprob-{uuid.uuid4().hex[:12]}-{os.getpid()}.tmp"
    try:
        yield draft
    finally:
        _remove(draft)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder. If a kill leaves it, it goes when the next one is made."""
    import tempfile

    with drafting(Path(tempfile.gettempdir())) as folder:
        folder.mkdir(0o700)
        yield folder


def sweep_drafts(folder: Path) -> int:
    """Remove the drafts that a kill has left. How many are still being written?"""
    in_use = 0
    with contextlib.suppress(OSError):
        for draft in folder.glob(".rlprob-*.tmp"):
            if _is_abandoned(draft):
                _remove(draft)
            else:
                in_use += 1
    return in_use


def move(source: Path, target: Path) -> None:
    """Rename over whatever is there. The error is EBUSY if another program keeps hold of it."""
    _patiently(partial(source.replace, target), target)


def set_aside(path: Path) -> Path:
    """Keep a damaged file beside its place, under a name that no other has."""
    aside = path.with_stem(f"{path.stem}-damaged-{time.time_ns()}")
    move(path, aside)
    return aside


def _patiently(act: Callable[[], _T], path: Path) -> _T:
    # On Windows, antivirus and the search indexer hold a new file for a moment.
    pauses = iter(_RETRY_PAUSES)
    while True:
        try:
            return act()
        except PermissionError as error:
            if (pause := next(pauses, None)) is None:
                raise OSError(errno.EBUSY, error.strerror, str(path)) from error
            time.sleep(pause)


def _is_abandoned(draft: Path) -> bool:
    import psutil

    written_at = draft.stat().st_mtime
    writer = re.fullmatch(r"\.rlprob-\w+-([0-9]{1,9})\.tmp", draft.name)
    if writer is None:
        return time.time() - written_at > _UNSIGNED_DRAFT_SECONDS
    try:
        dead = psutil.Process(int(writer[1])).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        dead = isinstance(error, psutil.NoSuchProcess)
    return dead or time.time() - written_at > _SIGNED_DRAFT_SECONDS  # an id can be used again


def _remove(draft: Path) -> None:
    with contextlib.suppress(OSError):
        if draft.is_dir():
            shutil.rmtree(draft, ignore_errors=True)  # Windows keeps a file that is open
        else:
            draft.unlink()


def write_atomically(path: Path, content: bytes, *, flushed: bool = True) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, flushed=flushed) as draft:
        draft.write_bytes(content)


def write_json(path: Path, value: object, enc_hook: Callable[[Any], Any] | None = None) -> None:
    write_atomically(path, msgspec.json.encode(value, enc_hook=enc_hook))


def json_text(content: bytes) -> str:
    """JSON's text, with whichever byte-order mark or UTF an editor has saved it."""
    return content.decode(json.detect_encoding(content))


class _Versioned(msgspec.Struct):
    version: int = 1


def format_version(text: str) -> int:
    """The version that a JSON file claims, whatever else it holds."""
    return msgspec.json.decode(text, type=_Versioned).version


def read_json(
    path: Path, kind: type[_T], dec_hook: Callable[[type, Any], Any] | None = None
) -> _T | None:
    """The file's value; `None` if it is missing or unusable, as all of these can be made again."""
    try:
        with path.open("rb") as file:
            text = json_text(file.read(LARGEST_JSON))
        return msgspec.json.decode(text, type=kind, dec_hook=dec_hook)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, msgspec.DecodeError, OverflowError, RecursionError) as error:
        _log.warning("Ignoring %s: %s", path, error)
        return None
