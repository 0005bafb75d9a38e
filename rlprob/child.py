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
from pathlib import Path
from typing import IO

import psutil

_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Low, but not the lowest: a child starved by a busy PC could sit on the history's lock.
NICENESS = 10
_PR_SET_PDEATHSIG = 1


class Child:
    """Runs a module in Python, with pipes. On Linux it ends with the thread that started it.

    One that shows a `window` has the player waiting for it, so it keeps the app's priority. What
    it opens for the player, such as their web browser, is theirs and is never ended with it.
    """

    def __init__(
        self, module: str, *arguments: str, stderr: int = subprocess.PIPE, window: bool = False
    ) -> None:
        self._family: set[psutil.Process] = set()
        self._window = window
        flags, group, die_with_us = 0, None, None
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW
            flags |= 0 if window else subprocess.BELOW_NORMAL_PRIORITY_CLASS
        else:
            group = 0  # Ctrl+C is for the app
        if sys.platform == "linux":
            # Before Python starts, as the child can be suspended before its first line.
            die_with_us = partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, int(signal.SIGKILL))
        command, variables = [*_runner(window), module, *arguments], os.environ | _ONE_THREAD
        if sys.platform == "win32" and sys.prefix != sys.base_prefix:
            # A virtual environment's python.exe only launches the real one, and killed at the wrong
            # moment leaves it holding our pipes for ever. This is how multiprocessing goes past it.
            command[0], variables["__PYVENV_LAUNCHER__"] = vars(sys)["_base_executable"], command[0]
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=variables,
            creationflags=flags,
            process_group=group,
            preexec_fn=die_with_us,
        )
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                _end_with_this_process(self.process.pid, alone=window)
            elif not window:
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
                descendants = () if self._window else child.children(recursive=True)
                self._family = self._family | {child, *descendants}

    def _each(self, action: str) -> None:
        self.note_family()
        for member in self._family:
            with contextlib.suppress(psutil.Error):  # psutil guards against a reused id
                getattr(member, action)()


def _runner(window: bool) -> list[str]:
    python = Path(sys.executable)
    launcher = python.parent.with_name("rlprob.exe") if python.parent.name == "runtime" else None
    if window and launcher and launcher.is_file():
        # Task Manager names a window after its program, and pinning it to the taskbar pins that.
        return [str(launcher), "--window"]
    # -P: a stray file in the working folder must not stand in for a module.
    return [sys.executable, "-P", "-m"]


def private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """In a child: the pipes from and to its parent, taken out of every library's reach.

    A stray print would garble an answer. On Windows, a library that looks at standard input as it
    loads would hang for as long as another thread is reading there.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    if sys.platform == "win32":  # `dup2` does this only in a console program
        for descriptor, standard in enumerate((_STD_INPUT, _STD_OUTPUT)):
            _kernel.SetStdHandle(standard, wintypes.HANDLE(msvcrt.get_osfhandle(descriptor)))
    return pipes


if sys.platform == "win32":
    import msvcrt
    from ctypes import wintypes

    _STD_INPUT, _STD_OUTPUT = -10, -11
    _EXTENDED_LIMIT_INFORMATION = 9
    _SILENT_BREAKAWAY_OK, _KILL_ON_JOB_CLOSE = 0x1000, 0x2000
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
    def _job(alone: bool) -> wintypes.HANDLE:
        """A job that holds our children. Windows closes it, and so ends them, when we exit.

        Unless they are held `alone`, it holds whatever they start too.
        """
        job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE | (_SILENT_BREAKAWAY_OK if alone else 0))
        _kernel.SetInformationJobObject(
            job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        return job

    def _end_with_this_process(process_id: int, *, alone: bool) -> None:
        handle = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process_id))
        _kernel.AssignProcessToJobObject(_job(alone), handle)
        _kernel.CloseHandle(handle)
