"""Small parts that every window uses. None of them ever reads its text as markup."""

from collections.abc import Callable, Iterable
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QPolygonF
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QMenu,
    QMessageBox,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from .i18n import tr
from .painting import fill, pen, plate, smooth_painter
from .theme import colours

# A title, heading or caption is set in capitals; a lead is a sentence in large type, and a
# statement the one sentence that a page is for.
Role = Literal["", "title", "heading", "caption", "lead", "statement", "muted", "bad", "warning"]
Part = QWidget | QLayout
Tone = Literal["info", "warning", "bad"]


def label(text: str = "", role: Role = "", *, wrap: bool = True) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def heading(text: str) -> QLabel:
    return label(text, "heading")


def section(text: str, *beside: Part) -> QHBoxLayout:
    """A heading over several cards: its words, a rule, and anything that belongs `beside` it."""
    line = rule()
    layout = row(label(text, "heading", wrap=False), line, *beside, spacing=12, grow=line)
    layout.setContentsMargins(0, 6, 0, 0)
    return layout


def rule() -> QFrame:
    made = QFrame()
    made.setProperty("rule", True)
    return made


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the theme reads, such as a label's `role`."""
    widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def plain_tooltip(text: str) -> str:
    """Escape a text for a tooltip, which guesses at markup and has no plain mode."""
    import html  # its table of entities is half a megabyte

    return f'<p style="white-space:pre-wrap">{html.escape(text)}</p>'


def button(
    text: str,
    on_click: Callable[[], object],
    kind: Literal["", "primary", "danger", "quiet"] = "",
    name: str = "",
) -> QPushButton:
    """A push button. By its `name`, a set-up window gives it back the focus after a rebuild."""
    made = QPushButton(text.replace("&", "&&"))
    made.setObjectName(name)
    if kind:
        made.setProperty(kind, True)
    made.clicked.connect(lambda: on_click())
    return made


def symbol_button(symbol: str, meaning: str, on_click: Callable[[], object]) -> QPushButton:
    made = button(symbol, on_click)
    made.setAccessibleName(meaning)
    made.setToolTip(meaning)
    return made


def menu_button(text: str, *actions: tuple[str, Callable[[], object]]) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("opens", True)
    menu = QMenu(made)
    for name, act in actions:
        menu.addAction(name, act)
    made.setMenu(menu)
    return made


def row(*parts: Part | None, spacing: int = 8, grow: Part | None = None) -> QHBoxLayout:
    """Side by side. The slack goes to the part named as `grow`, or to a `None`."""
    layout = QHBoxLayout()
    layout.setSpacing(spacing)
    _add(layout, parts, grow)
    return layout


def column(
    *parts: Part | None,
    spacing: int = -1,
    grow: Part | None = None,
    margins: tuple[int, int, int, int] = (0, 0, 0, 0),
) -> QVBoxLayout:
    """Like `row`, from the top down. A `spacing` of -1 is Qt's own."""
    layout = QVBoxLayout()
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    _add(layout, parts, grow)
    return layout


def _add(layout: QBoxLayout, parts: Iterable[Part | None], grow: Part | None = None) -> None:
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))


def panel(layout: QLayout) -> QWidget:
    """A layout as a widget."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def nav_list(name: str) -> QListWidget:
    """The list at a window's side that chooses its page."""
    made = QListWidget()
    made.setAccessibleName(name)
    made.setProperty("nav", True)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.ensurePolished()  # or its rows are measured without the theme's padding
    return made


def message_box(text: str, parent: QWidget | None = None) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("rlprob")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def confirm(parent: QWidget, question: str, detail: str, action: str) -> bool:
    """Ask before something that cannot be undone. Enter and Escape both decline."""
    box = message_box(f"{question}\n\n{detail}", parent)
    accept = box.addButton(action, QMessageBox.ButtonRole.DestructiveRole)
    restyle(accept, "danger", True)
    decline = box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(decline)
    box.exec()
    accepted = box.clickedButton() is accept
    box.deleteLater()
    return accepted


class Card(QFrame):
    """A plate with an optional heading and note. Fill it with `add`, or through `body`.

    `edge` gives the colour of a stripe down its left side.
    """

    def __init__(
        self, title: str = "", note: str = "", *, edge: Callable[[], QColor] | None = None
    ) -> None:
        super().__init__()
        self.edge = edge
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(16, 13, 16, 14)
        self.body.setSpacing(8)
        if title:
            self.add(heading(title))
        if note:
            self.add(label(note, "muted"))

    def add(self, *parts: Part) -> "Card":
        _add(self.body, parts)
        return self

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens = colours()
        with smooth_painter(self) as painter:
            painter.setPen(pen(tokens.border))
            painter.setBrush(QColor(tokens.card))
            painter.drawPolygon(plate(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)))
            if self.edge:
                fill(painter, QRectF(0, 0, 3, self.height()), self.edge())


class _FoldButton(QPushButton):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        corners = ((-5, -3), (5, -3), (0, 4)) if self.isChecked() else ((-3, -5), (4, 0), (-3, 5))
        centre = QPointF(11, self.height() / 2)
        with smooth_painter(self) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().accent))
            painter.drawPolygon(QPolygonF([centre + QPointF(x, y) for x, y in corners]))


class Fold(QWidget):
    """Details under a heading that opens them. They are built when first opened."""

    def __init__(self, title: str, build: Callable[[], QWidget], *, opened: bool = False) -> None:
        super().__init__()
        self._build = build
        self._content: QWidget | None = None
        self.button = _FoldButton(title.replace("&", "&&"))
        self.button.setProperty("fold", True)
        self.button.setCheckable(True)
        self.button.toggled.connect(self._open)
        line = rule()
        self._column = column(row(self.button, line, grow=line), spacing=8)
        self.setLayout(self._column)
        self.button.setChecked(opened)

    def _open(self, opened: bool) -> None:
        if self._content is None:
            self._content = self._build()
            self._column.addWidget(self._content)
        self._content.setVisible(opened)


class Banner(QFrame):
    """A message across a window, hidden while there is none. `line` can take buttons."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("tone", "info")
        self.message = label()
        self.line = QHBoxLayout(self)
        self.line.setContentsMargins(14, 8, 10, 8)
        self.line.addWidget(self.message, 1)
        self.hide()

    def tell(self, text: str, tone: Tone = "info") -> None:
        self.message.setText(text)
        restyle(self, "tone", tone)
        self.setVisible(bool(text))


class ProgressBar(QProgressBar):
    def advance(self, done: int, total: int) -> None:
        self.setRange(0, total)
        self.setValue(done)
