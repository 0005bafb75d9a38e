"""Small stored matches with chosen figures, and ways to drive and read the history window."""

from functools import cache

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QWidget,
)

from rlprob.forecast.types import CurvePoint, Prematch, Reason
from rlprob.history.store import History
from rlprob.match import events as ev
from rlprob.match.lobby import Lobby
from rlprob.pipeline.record import MatchRecord
from rlprob.ui.task import Task
from tests.support.simulated import simulate_records

MIDNIGHT = 1_700_006_400  # UTC
ME = "Steam|Me|0"


def point(t, win, *, calm=None, ours=0.0, theirs=0.0, played=None):
    calm = win if calm is None else calm
    return CurvePoint(t, int(t) if played is None else played, win, win, win, calm, ours, theirs)


def match(
    number,
    won=True,
    *,
    prematch=0.5,
    mmr_only=0.5,
    at=None,
    names=("Me", "Mate", "Rival", "Other"),
    team=0,
    ranked=True,
    source="live",
    mmr=None,
    utc_offset=0,
    curve=(),
    events=(),
):
    """The first half of `names` are on the local side, which is `team`."""
    size = len(names) // 2
    players = tuple(
        ev.Player(seat, name, f"Steam|{name}|0", team if seat < size else 1 - team)
        for seat, name in enumerate(names)
    )
    info = ev.MatchInfo(f"match-{number}", f"{size}v{size}", None, ranked, players, team, 0)
    winner = None if won is None else team if won else 1 - team
    score = (1, 1) if won is None else (1, 3) if winner else (3, 1)
    result = ev.Ended(400, score, winner, "void" if won is None else "played")
    started_at = MIDNIGHT + 600 * number if at is None else at
    why = (Reason("mmr_gap", 100 * prematch - 50),)
    return MatchRecord(
        info=info,
        source=source,
        ended_at=started_at + 400,
        result=result,
        lobby=Lobby(started_at=started_at, own_mmr=mmr, utc_offset=utc_offset),
        prematch=Prematch(prematch, (prematch - 0.05, prematch + 0.05), why, mmr_only_win=mmr_only),
        events=(ev.Lineup(0, info), *events, result),
        curve=tuple(curve),
    )


@cache
def career():
    return simulate_records(6, seed=3)


def store(home, records):
    with History(home) as history, history.writing():
        for record in records:
            assert history.save(record)


def settle(qtbot):
    """Until no task is running, and the finished ones have started no more."""
    for _ in range(2):
        qtbot.waitUntil(lambda: not Task.any_running(), timeout=60_000)
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def cells(view):
    model = view.model()
    return [
        [model.index(row, column).data() or "" for column in range(view.horizontalHeader().count())]
        for row in range(model.rowCount())
    ]


def bands(table):
    """The words over each session in the match list, by row."""
    role, model = Qt.ItemDataRole.AccessibleDescriptionRole, table.matches
    return {row: model.index(row, 0).data(role) for row in model.groups}


def words(root):
    """All the text on show under `root`, with its tooltips."""
    found = []
    for widget in root.findChildren(QWidget):
        if not widget.isVisible():
            continue
        found += [widget.toolTip(), widget.accessibleDescription()]
        if isinstance(widget, QLabel | QAbstractButton):
            found.append(widget.text())
        elif isinstance(widget, QComboBox):
            found += map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QAbstractItemView) and hasattr(widget, "horizontalHeader"):
            found += [cell for row in cells(widget) for cell in row]
    return "\n".join(filter(None, found))


def visible_button(root, text):
    buttons = root.findChildren(QAbstractButton)
    return next(each for each in buttons if each.text() == text and each.isVisible())


def choose(chooser, text):
    assert chooser.findText(text) >= 0
    chooser.setCurrentText(text)


def when_asked(answer):
    """Call `answer` with the next modal dialog."""
    QTimer.singleShot(0, lambda: answer(QApplication.activeModalWidget()))


def will_pick(*paths):
    def pick(dialog: QFileDialog):
        dialog.setDirectory(str(paths[0].parent))
        names = " ".join(f'"{path.name}"' for path in paths) if paths[1:] else paths[0].name
        dialog.findChild(QLineEdit, "fileNameEdit").setText(names)
        dialog.accept()

    when_asked(pick)


def pick_from_menu(root, button, entry):
    actions = visible_button(root, button).menu().actions()
    next(action for action in actions if action.text() == entry).trigger()
