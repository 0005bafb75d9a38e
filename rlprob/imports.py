"""Keeping a library from loading a heavy module that it can do without."""

import contextlib
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec


@contextlib.contextmanager
def hidden(module: str) -> Iterator[None]:
    """Meanwhile the module seems not to be installed, unless it is loaded already."""
    if module in sys.modules:
        yield
        return
    sys.modules[module] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules[module]


def hash_without_openssl() -> None:
    """Use Python's own hashes. Ours are of a few kilobytes, and OpenSSL weighs 4 MB."""
    if all(map(find_spec, ("_md5", "_sha1", "_sha3"))):  # some distributions leave them out
        with hidden("_hashlib"):
            import_module("hmac")  # and with it hashlib
