"""The history window in a real process of its own."""

import logging
import sys

import psutil
import pytest

from rlprob.settings_file import SettingsFile
from rlprob.ui import child_link
from rlprob.ui.history import link as module
from rlprob.ui.history.link import HistoryLink
from rlprob.ui.setup.controller import SettingsController
from tests.support.history_window import match, store

# The real process, in which a test may also run a line of its own.
_DRIVEN = """
import logging, os, subprocess, sys, time
from rlprob.ui.history import process, window
window.LET_GO_MS = 50

class Driven(process.Host):
    def _obey(self, order):
        if isinstance(order, str):
            self._answer([eval(order, globals() | {"w": self.window})])
        else:
            super()._obey(order)

def slow_draft(draft):
    def work(progress):
        open(draft, "w").close()
        try:
            while not os.path.exists(draft + ".enough"):
                progress(0, 1)
                time.sleep(0.01)
        finally:
            os.remove(draft)
    return work

process.Host = Driven
process.main()
"""


class Guard:
    def __init__(self):
        self.clear, self.waiting = True, []

    def when_clear(self, show, clicked=False):
        show() if self.clear else self.waiting.append(show)


class Driver(HistoryLink):
    def __init__(self, home, wait):
        self.controller, self.guard = SettingsController(SettingsFile(home)), Guard()
        super().__init__(home, self.controller, self.guard)
        self.until, self.values, self.failures = wait, [], []
        self.failed.connect(lambda: self.failures.append(True))

    def _take(self, answer):
        self.values.append(answer) if isinstance(answer, list) else super()._take(answer)

    def ask(self, line):
        self._send(line)
        self.until(lambda: self.values)
        return self.values.pop()[0]

    def open(self, **how):
        self.show(**how)
        self.until(lambda: self._wanted is None)
        return psutil.Process(self.ask("os.getpid()"))

    def comes_true(self, line):
        return any(self.ask(f"bool({line}) or time.sleep(0.02)") for _ in range(3000))

    def start_export(self, draft):
        done = "lambda _: w.transfers.tell('Disk full.', 'bad')"
        self.ask(f"w.transfers._run('Saving', slow_draft({str(draft)!r}), {done}, writes=True)")
        self.until(draft.exists)


@pytest.fixture
def history(qapp, home, wait, tmp_path, monkeypatch):
    (tmp_path / "driven.py").write_text(_DRIVEN)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(module, "PROCESS", "driven")
    store(home, [match(1), match(2)])
    SettingsFile(home).update(language="en")
    made = Driver(home, wait)
    yield made
    made.close()
    made.wait()
    made.controller.update(language="en")


def test_one_process_follows_the_app_ends_when_closed_and_the_next_carries_on(history, home, wait):
    first = history.open(last_match=True)
    assert first.nice() == psutil.Process().nice()
    assert history.comes_true("w.match and w.match.match_id == 'match-2'")
    assert history.ask("w.showMinimized()") is None
    assert history.open() == first
    assert history.ask("w.isVisible(), w.isMinimized()") == (True, False)

    history.ask("w.close_match()")
    store(home, [match(3)])
    history.refresh()
    assert history.comes_true("w.page.table.matches.total == 3")
    history.controller.update(language="fr")
    assert "historique" in history.ask("w.windowTitle()").lower()

    size = history.ask("w.show_page(2), w.resize(w.width(), 640), w.height()")[2]
    history.ask("w.close()")
    history.come_forward()  # a second launch raises only what is on show
    wait(lambda: not first.is_running())
    assert not history.running and not history.failures
    assert history.open() != first
    assert history.ask("w.pages.currentRow(), w.height()") == (2, size)


def test_nothing_is_shown_if_the_game_takes_the_screen_while_the_process_starts(history, wait):
    history.show()
    history.guard.clear = False
    wait(lambda: history.guard.waiting)
    assert not history.ask("w.isVisible()")
    history.guard.waiting.pop()()
    assert history.ask("w.isVisible()")


def test_a_click_as_the_process_offers_to_end_keeps_it(history):
    process = history.open()
    history._send("w.hide(), w.done.emit()")
    history.show()
    history.until(lambda: history.values)
    history.values.clear()
    assert history.ask("w.isVisible(), os.getpid()") == (True, process.pid)


def test_work_outlasts_the_window_and_its_outcome_waits_for_the_next(
    history, qtbot, wait, tmp_path
):
    process = history.open()
    history.start_export(tmp_path / "draft")
    history.ask("w.close()")
    qtbot.wait(500)
    assert history.running
    with qtbot.waitSignal(history.history_changed, timeout=60_000):
        (tmp_path / "draft.enough").touch()
    wait(lambda: not process.is_running())
    history.open()
    assert history.ask("w.transfers.isVisible(), w.transfers.banner.message.text()") == (
        True,
        "Disk full.",
    )


def test_quitting_stops_the_work_in_good_order(history, tmp_path):
    process = history.open()
    history.start_export(tmp_path / "draft")
    history.close()
    history.wait()
    assert not process.is_running() and not (tmp_path / "draft").exists()
    assert history._leaving.exit_code == 0


def test_a_web_browser_that_the_window_opened_outlives_it(history):
    history.open()
    # On Windows a link starts the browser like this, as a child of the process that was clicked.
    browser = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)']).pid"
    opened = psutil.Process(history.ask(browser))
    history.close()
    history.wait()
    with pytest.raises(psutil.TimeoutExpired):
        opened.wait(0.3)
    assert opened.status() != psutil.STATUS_ZOMBIE
    for process in (*opened.children(), opened):
        process.kill()


def test_quitting_ends_a_process_that_is_frozen(history, monkeypatch):
    monkeypatch.setattr(child_link, "_CLOSE_SECONDS", 0.1)
    process = history.open()
    process.suspend()
    history._send("#" * 1_000_000)
    history.close()
    history.wait()
    history.until(lambda: not process.is_running())


def test_a_failure_and_a_crash_reach_the_log_and_the_next_click_starts_afresh(
    history, wait, caplog
):
    history.open()
    history.ask("print('a stray line', flush=True)")
    history._send("1 / 0")
    wait(lambda: "ZeroDivisionError" in caplog.text)
    history._send("os.abort()" if sys.platform != "win32" else "os._exit(3)")
    wait(lambda: history.failures)
    last = caplog.records[-1]
    assert last.levelno == logging.ERROR and "The history window stopped" in last.getMessage()
    history.open()
    assert history.ask("w.isVisible()")
