"""The preview of printed pages."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPixmap

from gui.export.printing import Printout

_GAP = 12


class PageLayout(QObject):
    """Lays pages out a scene at a time, between events."""

    finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Iterator[float | Printout] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._do_next_piece)

    def start(self, work: Iterator[float | Printout]) -> None:
        self._work = work
        self._timer.start(0)

    def stop(self) -> None:
        self._work = iter(())
        self._timer.stop()

    def _do_next_piece(self) -> None:
        made = next(self._work, None)
        if made is None:
            self.stop()
        elif isinstance(made, Printout):
            self.finished.emit(made)


def spread(printout: Printout, first: int, size: QSize, pixel_ratio: float) -> QPixmap:
    """A page and the next one, side by side."""
    room = QSize((size.width() - _GAP) // 2, size.height()) * pixel_ratio
    pages = [printout.picture(index, room) for index in range(len(printout.pages))[first:][:2]]
    pitch = pages[0].width() + round(_GAP * pixel_ratio)
    made = QPixmap(pitch * (len(pages) - 1) + pages[0].width(), pages[0].height())
    made.fill(Qt.GlobalColor.transparent)
    with QPainter(made) as painter:
        painter.setPen(Qt.GlobalColor.gray)
        for number, page in enumerate(pages):
            painter.drawImage(number * pitch, 0, page)
            painter.drawRect(page.rect().translated(number * pitch, 0).adjusted(0, 0, -1, -1))
    made.setDevicePixelRatio(pixel_ratio)
    return made
