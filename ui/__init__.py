"""The Qt windows."""

import builtins

_plain_import = builtins.__import__

import PySide6  # noqa: E402, F401

# PySide replaces `__import__` to offer `from __feature__ import ...`, which we do not use. Its
# version reads the source of every module imported after it, and keeps that in memory.
builtins.__import__ = _plain_import
