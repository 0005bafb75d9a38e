"""The files that install with the package: fitted models, tables and languages."""

from collections.abc import Callable
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import msgspec

_T = TypeVar("_T")


def shipped_file(folder: str, name: str = "") -> Traversable:
    """A file in one of the package's folders; with no name, the folder."""
    return resources.files(f"rlprob.{folder}") / name


def shipped_json(
    folder: str, name: str, kind: type[_T], dec_hook: Callable[[type, Any], Any] | None = None
) -> _T:
    content = shipped_file(folder, name).read_bytes()
    return msgspec.json.decode(content, type=kind, dec_hook=dec_hook)
