"""The overlay's one window: on top, click-through, never focused, and still unless told."""

import math
from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QGuiApplication, QMouseEvent, QPaintEvent, QPen, QScreen
from PySide6.QtWidgets import QWidget

from rlprob.match.pitch import clamp
from rlprob.scene.types import Card, Scene
from rlprob.settings import Settings

from . import canvas as c
from . import cards, headline, placement

FRAME_MS = 33
_MOST_FRAMES = 9
_FADE_FRAMES = 4
_GAP = 3
_EVERY_DIGIT = (10, 23, 45, 67, 89)

_FLAGS = (
    Qt.WindowType.Tool
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
    | Qt.WindowType.NoDropShadowWindowHint
    # Without this a window manager's frame catches the click.
    | Qt.WindowType.X11BypassWindowManagerHint
)


class OverlayWindow(QWidget):
    moved = Signal(str, float, float)  # the monitor, and the fractions across and down
    lock_requested = Signal()

    def __init__(
        self, settings: Settings, forbidden: Callable[[QScreen], bool] = lambda _: False
    ) -> None:
        super().__init__(None, _FLAGS | Qt.WindowType.WindowTransparentForInput)
        self.setWindowTitle("rlprob overlay")
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.scene = Scene()
        self.percent = 50.0  # as painted now, on the way to the headline's
        self._pressure = 0.0
        self._settings, self._forbidden = settings, forbidden
        self._unlocked = False
        self._scale = self._card_scale = 1.0
        self._anchor = QRect()  # the headline's place on the desktop
        self._cards: list[tuple[Card, QRect]] = []  # places on the desktop too
        self._grip: QPoint | None = None
        self._frames_left = 0
        self._glide = QTimer(self, interval=FRAME_MS)
        self._glide.timeout.connect(self._step)

        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        # Queued, because a monitor that is going is still listed while its signal runs.
        for change in (app.screenAdded, app.screenRemoved, app.primaryScreenChanged):
            change.connect(self._screens_changed, Qt.ConnectionType.QueuedConnection)
        self._watched: list[QScreen] = []
        self._screens_changed()

    @property
    def withheld(self) -> bool:
        """Whether it may not be shown now on the monitor where it belongs."""
        return self._forbidden(placement.find_screen(self._settings.monitor))

    def come_to_front(self) -> None:
        """Rise above whatever has covered it; or go, if its monitor is now forbidden."""
        self._arrange()
        if self.isVisible():
            self.raise_()

    def apply_settings(self, settings: Settings) -> None:
        self._settings = settings
        self._arrange()
        self.update()

    def set_unlocked(self, unlocked: bool) -> None:
        if unlocked != self._unlocked:
            self._unlocked, self._grip = unlocked, None
            self.setWindowFlag(Qt.WindowType.WindowTransparentForInput, not unlocked)
            self._arrange()

    def set_scene(self, scene: Scene) -> None:
        old, self.scene = self.scene, scene
        if scene == old:
            return
        was, now = old.headline, scene.headline
        if now is None or was is None or now.team != was.team or was.score:
            self._glide.stop()
            self.percent, self._pressure = (now.percent, now.pressure) if now else (50, 0)
        elif (now.percent, now.pressure) != (was.percent, was.pressure):
            # A frame for every point moved: more would cost more than anyone could see.
            frames = min(_MOST_FRAMES, math.ceil(abs(now.percent - self.percent)))
            self._frames_left = max(1, frames, _FADE_FRAMES * (now.pressure != self._pressure))
            self._glide.start()
            self._step()
        if now and was and now.compact == was.compact and scene.cards == old.cards:
            self._update_headline()
        else:
            self._arrange()
            self.update()

    def rehearse(self, scene: Scene) -> None:
        """Paint a scene out of sight, so that a match need not wait for fonts and digits."""
        colour_blind, density = self._settings.colour_blind, self._scale * self.devicePixelRatioF()
        for card in scene.cards:
            cards.picture(card, c.WIDTH, colour_blind, density)
        if scene.headline:
            with c.drawing(c.blank(1, 1, 1), 1) as canvas:
                for percent in _EVERY_DIGIT:
                    headline.paint(canvas, scene.headline, percent, 1, colour_blind, density)

    def _step(self) -> None:
        target = self.scene.headline
        assert target is not None
        # Each frame is shorter than the last by the same amount, which eases to a stop.
        share = 2 / (self._frames_left + 1)
        self.percent += share * (target.percent - self.percent)
        self._pressure += (target.pressure - self._pressure) / self._frames_left
        self._frames_left -= 1
        if not self._frames_left:
            self._glide.stop()
            self.percent, self._pressure = target.percent, target.pressure
        self._update_headline()

    def _update_headline(self) -> None:
        self.update(self._anchor.translated(-self.pos()))

    def _screens_changed(self) -> None:
        screens = QGuiApplication.screens()
        for screen in screens:
            if screen not in self._watched:
                screen.geometryChanged.connect(self._screens_changed)
                screen.logicalDotsPerInchChanged.connect(self._screens_changed)
        self._watched = screens
        self._arrange()
        self.update()

    def _arrange(self) -> None:
        if self.scene == Scene() or not QGuiApplication.screens() or self.withheld:
            self.hide()
            return
        settings, top = self._settings, self.scene.headline
        screen = placement.find_screen(settings.monitor)
        area = screen.geometry()
        fit = placement.monitor_scale(area) if settings.fit_monitor else 1.0
        self._scale = min(fit * settings.scale / 100, area.width() / c.WIDTH)
        size = headline.size(settings.layout == "number") * self._scale
        whole = QSize(math.ceil(size.width()), math.ceil(size.height()))
        self._anchor = placement.place(area, whole, settings.position)
        self._arrange_cards(area)
        bounds = self._anchor if top else QRect()
        for _, box in self._cards:
            bounds = bounds.united(box)
        if self.screen() is not screen:
            self.setScreen(screen)
        self.setGeometry(bounds)
        self.show()

    def _arrange_cards(self, area: QRect) -> None:
        """Place the cards. On a short monitor they keep their width and their type shrinks."""
        self._cards = []
        if not self.scene.cards:
            cards.picture.cache_clear()  # a megabyte, which live play has no use for
            return
        width, gap = math.ceil(c.WIDTH * self._scale), round(_GAP * self._scale)
        headed = self.scene.headline is not None
        self._card_scale = self._scale
        while True:
            heights = [
                math.ceil(cards.height(card, width / self._card_scale) * self._card_scale)
                for card in self.scene.cards
            ]
            wanted = QSize(width, sum(heights) + gap * (len(heights) - 1 + headed))
            column = placement.place_cards(area, self._anchor, wanted, headline=headed)
            if column.height() >= wanted.height() or self._card_scale < 0.3:
                break
            self._card_scale *= clamp(column.height() / wanted.height(), 0.5, 0.97)
        y = column.top() + gap * (headed and column.top() > self._anchor.top())
        for card, height in zip(self.scene.cards, heights, strict=True):
            self._cards.append((card, QRect(column.left(), y, width, height)))
            y += height + gap

    def paintEvent(self, event: QPaintEvent) -> None:
        settings, ratio, origin = self._settings, self.devicePixelRatioF(), self.pos()
        canvas = c.Canvas(self)
        with canvas:
            # In device pixels, the cached pictures are copied and never resampled.
            canvas.scale(1 / ratio, 1 / ratio)
            for card, box in self._cards:
                if event.rect().intersects(box.translated(-origin)):
                    width, density = box.width() / self._card_scale, self._card_scale * ratio
                    picture = cards.picture(card, width, settings.colour_blind, density)
                    canvas.drawImage((box.topLeft() - origin) * ratio, picture)
            if top := self.scene.headline:
                canvas.translate((self._anchor.topLeft() - origin) * ratio)
                density = self._scale * ratio
                headline.paint(
                    canvas, top, self.percent, self._pressure, settings.colour_blind, density
                )
            canvas.resetTransform()
            if settings.opacity < 100:
                canvas.setCompositionMode(canvas.CompositionMode.CompositionMode_DestinationIn)
                canvas.fillRect(event.rect(), QColor(0, 0, 0, round(2.55 * settings.opacity)))
                canvas.setCompositionMode(canvas.CompositionMode.CompositionMode_SourceOver)
            if self._unlocked:
                canvas.setPen(QPen(c.AMBER, 2, Qt.PenStyle.DashLine))
                canvas.setBrush(Qt.BrushStyle.NoBrush)
                canvas.drawRect(self.rect().adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._unlocked and event.button() == Qt.MouseButton.LeftButton:
            self._grip = event.globalPosition().toPoint() - self._anchor.topLeft()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            return
        pointer = event.globalPosition().toPoint()
        screen = QGuiApplication.screenAt(pointer) or self.screen()
        box = QRect(pointer - self._grip, self._anchor.size())
        position = placement.position_of(screen.geometry(), box)
        self.apply_settings(replace(self._settings, monitor=screen.name(), position=position))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and self._settings.position:
            self.moved.emit(self._settings.monitor, *self._settings.position)
        self._grip = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._unlocked:
            self.lock_requested.emit()
