"""Runs work that needs the window's thread, such as painting, a piece at a time."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Signal


class InPieces(QObject):
    """It takes one item from an iterator in each turn of the event loop."""

    yielded = Signal(object)
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Iterator[object] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._do_next_piece)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Iterator[object]) -> None:
        self._work = work
        self._timer.start()

    def stop(self) -> None:
        self._work = iter(())
        self._timer.stop()

    def _do_next_piece(self) -> None:
        try:
            item = next(self._work)
        except StopIteration:
            self.stop()
            self.finished.emit()
        else:
            self.yielded.emit(item)
