"""One app for each home. A second launch knocks at the first and leaves."""

import hashlib
import os
import time
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from rlprob.errors import RlprobError
from rlprob.home import Home

PATIENCE_SECONDS = 3.0


class SingleInstance(QObject):
    """A lock on a home. It is in the temporary folder, because the home may be read-only."""

    knocked = Signal()

    def __init__(self, home: Home) -> None:
        super().__init__()
        where = os.fsencode(os.path.normcase(home.root.resolve()))
        self._name = f"rlprob-{hashlib.sha256(where).hexdigest()[:16]}"
        self.lock_path = Path(QDir.tempPath(), f"{self._name}.lock")
        self._lock = QLockFile(str(self.lock_path))
        self._lock.setStaleLockTime(0)  # by its owner's death alone, never by its age
        self._server = QLocalServer(self)
        self._server.newConnection.connect(self._answer)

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
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return True

    def stop_answering(self) -> None:
        """Make a new launch wait for the lock, rather than knock at an app that is leaving."""
        self._server.close()

    def release(self) -> None:
        self.stop_answering()
        self._lock.unlock()

    def _knock(self) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        return socket.waitForConnected(500)

    def _answer(self) -> None:
        while self._server.hasPendingConnections():
            self._server.nextPendingConnection().deleteLater()
        self.knocked.emit()
