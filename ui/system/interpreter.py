"""Keeping Python's housekeeping out of the windows' way, and giving memory back."""

import ctypes
import gc
import sys

_TURN_SECONDS = 0.001
_M_ARENA_MAX = -8


def favour_painting() -> None:
    """Call it once, when the modules are loaded and before any window is made."""
    # A full collection stops every thread, and would spend its time on modules that never go.
    gc.collect()
    gc.freeze()
    # Painting gives up Python's lock many times, and waits this long for it if a thread is busy.
    sys.setswitchinterval(_TURN_SECONDS)


def share_one_heap() -> None:
    """Before any thread starts. glibc would give each its own, though they take turns anyway."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_ARENA_MAX, 1)


def give_back_memory() -> None:
    """glibc keeps what was freed unless it is asked. Windows' heap needs no asking."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
