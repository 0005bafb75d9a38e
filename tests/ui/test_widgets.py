import threading

from PySide6.QtCore import QObject
from PySide6.QtGui import QTextDocument
from shiboken6 import delete

from rlprob.errors import RlprobError
from rlprob.ui.task import Task
from rlprob.ui.widgets import label, plain_tooltip


def test_markup_stays_text(qapp):
    assert label("<b>x</b>").sizeHint().width() > 3 * label("x").sizeHint().width()
    tooltip = QTextDocument()
    tooltip.setHtml(plain_tooltip("<b>x</b> &amp;"))
    assert tooltip.toPlainText() == "<b>x</b> &amp;"


def run(qtbot, work, then=lambda task, owner: None):
    heard, owner = [], QObject()

    def hear(kind):
        return lambda *values: heard.append((kind, *values, threading.current_thread().name))

    task = Task(owner, work, hear("done"), hear("error"), hear("progress"), hear("stopped"))
    then(task, owner)
    qtbot.waitUntil(lambda: not task.running)
    return heard


def forever(progress):
    while True:
        progress(0, 1)


def test_work_runs_elsewhere_and_reports_on_the_main_thread(qtbot):
    def work(progress):
        progress(1, 2)
        return {1: threading.current_thread() is threading.main_thread()}

    assert run(qtbot, work) == [
        ("progress", 1, 2, "MainThread"),
        ("done", {1: False}, "MainThread"),
    ]


def test_a_fault_becomes_a_sentence(qtbot):
    def refuse(_):
        raise RlprobError("Close the other program.")

    assert str(run(qtbot, refuse)[0][1]) == "Close the other program."
    assert "division by zero" in str(run(qtbot, lambda _: 1 / 0)[0][1])


def test_stopping_is_reported_but_cancelling_and_closing_are_silent(qtbot):
    assert run(qtbot, forever, lambda task, _: task.stop())[-1][0] == "stopped"
    assert run(qtbot, forever, lambda task, _: task.cancel()) == []
    assert run(qtbot, forever, lambda _, owner: delete(owner)) == []
