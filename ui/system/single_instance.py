"""One app for each home. A second launch knocks at the first and leaves."""

import contextlib
import hashlib
import os
import sys
import threading
import time
from multiprocessing.connection import Client, Listener  # Qt's own would load 3 MB
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject, Signal

from rlprob.errors import RlprobError
from rlprob.home import Home

PATIENCE_SECONDS = 3.0


class SingleInstance(QObject):
    """A lock on a home. It is in the temporary folder, because the home may be read-only."""

    knocked = Signal()

    def __init__(self, home: Home) -> None:
        super().__init__()
        where = os.fsencode(os.path.normcase(home.root.resolve()))
        name = f"rlprob-{hashlib.sha256(where).hexdigest()[:16]}"
        self.lock_path = Path(QDir.tempPath(), f"{name}.lock")
        self._lock = QLockFile(str(self.lock_path))
        self._lock.setStaleLockTime(0)  # by its owner's death alone, never by its age
        folder = r"\\.\pipe" if sys.platform == "win32" else QDir.tempPath()
        self._address = f"{folder}{os.sep}{name}"
        self._answering: threading.Thread | None = None

    def claim(self) -> bool:
        """Take the home. False when another has it, and has been told of this launch."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not self._lock.tryLock(0):
            if self._knock():
                return False
            if self._lock.error() != QLockFile.LockError.LockFailedError:
                break  # a full disk must not keep the overlay from starting
            if time.monotonic() < give_up:
                time.sleep(0.05)  # the other is still starting, or on its way out
            # A lock left empty by a power cut, or whose process id has been reused, looks alive.
            # Qt removes it only if no process holds it open.
            elif not self._lock.removeStaleLockFile():
                raise RlprobError(
                    "rlprob is already running but does not answer. End it and start it again."
                )
        self._listen()
        return True

    def stop_answering(self) -> None:
        """Make a new launch wait for the lock, rather than knock at an app that is leaving."""
        if self._answering:
            answering, self._answering = self._answering, None
            if self._knock():  # which wakes it
                answering.join(PATIENCE_SECONDS)

    def release(self) -> None:
        self.stop_answering()
        self._lock.unlock()

    def _listen(self) -> None:
        with contextlib.suppress(OSError):  # the lock still keeps a second app out
            if sys.platform != "win32":
                Path(self._address).unlink(missing_ok=True)  # a crash leaves it
            door = Listener(self._address)
            self._answering = threading.Thread(
                target=self._answer, args=(door,), name="knocks", daemon=True
            )
            self._answering.start()

    def _knock(self) -> bool:
        try:
            Client(self._address).close()
        except OSError:
            return False
        return True

    def _answer(self, door: Listener) -> None:
        """Nothing is ever read: that someone came is the whole message."""
        with contextlib.suppress(OSError), door:
            while True:
                door.accept().close()
                if not self._answering:
                    return
                self.knocked.emit()
