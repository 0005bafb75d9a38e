"""Live pictures of the real pages, from the player's own browser run headless."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from rlprob.players.installed import installed_browsers
from rlprob.stream.preview import PICTURER, Page, Picture
from rlprob.text import Text, say

from ..child_link import ChildLink

NO_BROWSER = say(
    "Previews need Edge, Chrome or Chromium, and none was found. The sources still work in OBS: "
    "choose Open to see one in your own browser."
)
BROWSER_STOPPED = say(
    "The browser that draws the previews stopped. The sources still work in OBS: choose Open to "
    "see one in your own browser."
)


class Previews(QObject):
    """`pictures` holds the latest of each address: a null image while its page shows nothing."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pictures: dict[str, QImage] = {}
        self.problem: Text | None = None
        self._pages: tuple[Page, ...] = ()
        self._link: ChildLink | None = None

    def watch(self, pages: tuple[Page, ...]) -> None:
        """Picture these from now on. With none, the browser ends."""
        if pages == self._pages:
            return
        self._pages, self.pictures, self.problem = pages, {}, None
        if not pages:
            self._close()
        elif not self._link:
            if programs := installed_browsers():
                self._link = ChildLink((PICTURER, *programs), self._take, self._lose, _decoded)
            else:
                self.problem = NO_BROWSER
        if self._link:
            self._link.send(pages)
        self.changed.emit()

    def try_again(self) -> None:
        pages, self._pages = self._pages, ()
        self.watch(pages)

    def _take(self, picture: tuple[str, QImage]) -> None:
        url, image = picture
        if any(page.url == url for page in self._pages):
            self.pictures[url] = image
            self.changed.emit()

    def _lose(self) -> None:
        self._close()
        self.pictures, self.problem = {}, BROWSER_STOPPED
        self.changed.emit()

    def _close(self) -> None:
        if self._link:
            self._link.close()
        self._link = None


def _decoded(picture: Picture) -> tuple[str, QImage]:
    image = QImage.fromData(picture.png).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    blank = QImage(image.size(), image.format())
    blank.fill(0)
    return picture.url, QImage() if image == blank else image
