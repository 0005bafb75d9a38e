"""`rlprob` itself, printing the time of each paint. app_footprint runs this.

A line is the monotonic time at which the paint had been handed to the X server, and the number
of the message that caused it, or -1. SIGUSR1 opens every page of the history and an older match,
and prints "toured". SIGUSR2 closes that window.
"""

import signal
import time

from rlprob.cli.main import main, travel_light

travel_light()  # `main` would, but only after these imports
# ruff: noqa: E402

from rlprob.engine.engine import Engine
from rlprob.engine.intake import Intake
from rlprob.engine.publisher import Publisher
from rlprob.game.messages import Message
from rlprob.ui.app import App
from rlprob.ui.history import link
from rlprob.ui.history.link import HistoryLink
from rlprob.ui.overlay.window import OverlayWindow


def around(owner, name):
    def install(wrapper):
        original = getattr(owner, name)
        setattr(owner, name, lambda *args, **named: wrapper(original, *args, **named))

    return install


class Trace:
    received = 0
    number_at: dict[float, int] = {}  # noqa: RUF012
    feeding = None  # the message that the engine is working on
    published: list[int] = []  # noqa: RUF012
    unpainted = -1


@around(Intake, "read")
def _number(read, self, chunk, t, **named):
    # Of messages that arrive together, the first is charged: it has waited longest.
    Trace.number_at.setdefault(t, Trace.received)
    Trace.received += chunk.count(b'{"Event":')
    return read(self, chunk, t, **named)


@around(Engine, "_take")
def _take(take, self, item, dispatcher):
    Trace.feeding = Trace.number_at[item.t] if isinstance(item, Message) else None
    take(self, item, dispatcher)
    Trace.feeding = None


@around(Publisher, "_publish")
def _publish(publish, self, snapshot):
    if Trace.feeding is not None:
        Trace.published.append(Trace.feeding)
    publish(self, snapshot)


@around(App, "_show")
def _show(show, self, snapshot):
    window = self.overlay.window
    causes, Trace.published, before = Trace.published, [], window.scene
    show(self, snapshot)
    if causes and window.scene != before and window.isVisible() and Trace.unpainted is None:
        Trace.unpainted = causes[0]


@around(OverlayWindow, "paintEvent")
def _paint(paint, self, event):
    from PySide6.QtCore import QTimer  # not before the app, which has its own way of importing Qt

    paint(self, event)
    cause, Trace.unpainted = Trace.unpainted, None
    if cause is not None:
        QTimer.singleShot(0, lambda: print(time.monotonic(), cause, flush=True))


@around(HistoryLink, "_take")
def _hear(take, self, answer):
    if answer == ("toured",):
        print("toured", flush=True)
    take(self, answer)


@around(App, "start")
def _start(start, self):
    history = self.windows.history

    def tour(*_):
        history.show()
        history._send("tour")

    link.PROCESS = "tests.benchmarks.history_probe"
    signal.signal(signal.SIGUSR1, tour)
    signal.signal(signal.SIGUSR2, lambda *_: history._send("close"))
    start(self)


if __name__ == "__main__":
    main()
