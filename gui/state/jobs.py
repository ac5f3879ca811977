"""Work beside the window: one job at a time, and only the newest one counts."""

import gc
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from engine.progress import Cancelled, Progress

# Most work is done within this time, and then shows in the very next frame.
_PATIENCE_SECONDS = 0.03
_POLL_MS = 8
# A job that gives way goes on by itself after this time, unless it is told again.
_GIVE_WAY_SECONDS = 0.1
_COLLECT_MS = 100
_YOUNG_OBJECTS = 20_000


class _Collector(QObject):
    """Keeps the garbage collector on the window's thread while any worker runs.

    A collection on a worker's thread could destroy widgets there, and crash Qt.
    """

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self._futures: list[Future[Any]] = []
        self._timer = QTimer(self, interval=_COLLECT_MS)
        self._timer.timeout.connect(self.look)

    def submit(self, worker: ThreadPoolExecutor, work: Callable[[], Any]) -> Future[Any]:
        gc.disable()
        self._futures.append(future := worker.submit(work))
        if not self._timer.isActive():
            self._timer.start()
        return future

    def look(self) -> None:
        self._futures = [future for future in self._futures if not future.done()]
        if not self._futures:
            self._timer.stop()
            gc.enable()
        elif gc.get_count()[0] > _YOUNG_OBJECTS:
            gc.collect(1)


_collector = cache(_Collector)


@dataclass
class _Watch:
    share: float = 0
    cancelled: bool = False
    rests_until: float = 0
    started: float = field(default_factory=time.monotonic)

    def __call__(self, share: float) -> None:
        while not self.cancelled and time.monotonic() < self.rests_until:
            time.sleep(_POLL_MS / 1000)
        if self.cancelled:
            raise Cancelled
        self.share = share


class Jobs(QObject):
    progressed = Signal(float)
    # Carries the finished Future.
    finished = Signal(object)

    def __init__(
        self, parent: QObject | None = None, gives_way: Callable[[], bool] | None = None
    ) -> None:
        """With `gives_way`, nobody waits for the work, and it rests for as long as that holds."""
        super().__init__(parent)
        self._gives_way = gives_way
        # The second thread spares a new job the wait for one that is slow to notice its end.
        self._worker = ThreadPoolExecutor(max_workers=2)
        self._running: tuple[Future[Any], _Watch] | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._look)

    @property
    def busy(self) -> bool:
        return self._running is not None

    @property
    def seconds(self) -> float:
        """How long the running job has taken so far."""
        return time.monotonic() - self._running[1].started if self._running else 0

    def start(self, work: Callable[[Progress], Any]) -> None:
        self.cancel()
        watch = _Watch()
        self._give_way(watch)

        def run() -> Any:
            watch(0)
            return work(watch)

        self._follow(_collector().submit(self._worker, run), watch)

    def take_over(self, other: "Jobs") -> None:
        """Another's running job becomes this one's, with all that it has done so far."""
        assert other._running
        self.cancel()
        future, watch = other._running
        other._rest()
        watch.rests_until = 0
        self._follow(future, watch)

    def cancel(self) -> None:
        if self._running:
            future, watch = self._running
            watch.cancelled = True
            future.cancel()
            self._rest()

    def close(self) -> None:
        self.cancel()
        self._worker.shutdown(wait=False)

    def _follow(self, future: Future[Any], watch: _Watch) -> None:
        self._running = future, watch
        self._poll.start()
        if self._gives_way is None:
            wait([future], _PATIENCE_SECONDS)
            self._look()

    def _give_way(self, watch: _Watch) -> None:
        if self._gives_way and self._gives_way():
            watch.rests_until = time.monotonic() + _GIVE_WAY_SECONDS

    def _rest(self) -> None:
        self._running = None
        self._poll.stop()
        _collector().look()

    def _look(self) -> None:
        assert self._running
        future, watch = self._running
        if future.done():
            self._rest()
            self.finished.emit(future)
        else:
            self._give_way(watch)
            self.progressed.emit(watch.share)
