"""Work beside the window: one job at a time, and only the newest one counts."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from engine.progress import Cancelled, Progress

# Most work is done within this time, and then shows in the very next frame.
_PATIENCE_SECONDS = 0.03
_POLL_MS = 15


@dataclass
class _Watch:
    share: float = 0
    cancelled: bool = False

    def __call__(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class Jobs(QObject):
    progressed = Signal(float)
    # Carries the finished Future.
    finished = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._running: tuple[Future[Any], _Watch] | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._look)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def start(self, work: Callable[[Progress], Any]) -> None:
        self.cancel()
        # A collection on the worker's thread could destroy widgets there, and crash Qt.
        gc.disable()
        watch = _Watch()
        future = self._worker.submit(work, watch)
        self._running = future, watch
        self._poll.start()
        wait([future], _PATIENCE_SECONDS)
        self._look()

    def cancel(self) -> None:
        if self._running:
            future, watch = self._running
            watch.cancelled = True
            future.cancel()
            self._rest()

    def close(self) -> None:
        self.cancel()
        self._worker.shutdown()

    def _rest(self) -> None:
        self._running = None
        self._poll.stop()
        gc.enable()

    def _look(self) -> None:
        assert self._running
        future, watch = self._running
        if future.done():
            self._rest()
            self.finished.emit(future)
        else:
            self.progressed.emit(watch.share)
