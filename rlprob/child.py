"""The one way to start a child process: the game never feels it, and it cannot outlive the app.

A suspended or hung child cannot notice that its parent has died, so the system is asked to end it:
by a job object on Windows and a death signal on Linux.
"""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from functools import cache, partial

import psutil

_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Low, but not the lowest: a child starved by a busy PC could sit on the history's lock.
NICENESS = 10
_PR_SET_PDEATHSIG = 1


class Child:
    """Runs a module in Python, with pipes. On Linux it ends with the thread that started it."""

    def __init__(self, module: str, *arguments: str, stderr: int = subprocess.PIPE) -> None:
        self._family: set[psutil.Process] = set()
        flags, group, die_with_us = 0, None, None
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        else:
            group = 0  # Ctrl+C is for the app
        if sys.platform == "linux":
            # Before Python starts, as the child can be suspended before its first line.
            die_with_us = partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, int(signal.SIGKILL))
        self.process = subprocess.Popen(
            # -P: a stray file in the working folder must not stand in for a module.
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=os.environ | _ONE_THREAD,
            creationflags=flags,
            process_group=group,
            preexec_fn=die_with_us,
        )
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                _end_with_this_process(self.process.pid)
            else:
                os.setpriority(os.PRIO_PROCESS, self.process.pid, NICENESS)

    def suspend(self) -> None:
        self._each("suspend")

    def resume(self) -> None:
        self._each("resume")

    def kill(self) -> None:
        self._each("kill")

    def note_family(self) -> None:
        """Remember the child's descendants, which cannot be found through it once it has died."""
        if self.process.poll() is None:  # or its id may be another's by now
            with contextlib.suppress(psutil.Error):
                child = psutil.Process(self.process.pid)
                self._family = self._family | {child, *child.children(recursive=True)}

    def _each(self, action: str) -> None:
        # In a virtual environment on Windows, even python.exe only launches the real one.
        self.note_family()
        for member in self._family:
            with contextlib.suppress(psutil.Error):  # psutil guards against a reused id
                getattr(member, action)()


if sys.platform == "win32":
    from ctypes import wintypes

    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x0101

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only the field that we set named."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("rest", ctypes.c_byte * (124 if ctypes.sizeof(ctypes.c_void_p) == 8 else 92)),
        )

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    @cache
    def _job() -> wintypes.HANDLE:
        """The job that holds our children. Windows closes it, and so ends them, when we exit."""
        job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        _kernel.SetInformationJobObject(
            job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        return job

    def _end_with_this_process(process_id: int) -> None:
        handle = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process_id))
        _kernel.AssignProcessToJobObject(_job(), handle)
        _kernel.CloseHandle(handle)
