"""Runs work on a background thread. Starting a job cancels the one before it."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from engine.progress import Cancelled, Progress
from gui.state import interpreter

# How long `start` waits. Most jobs end within it, and so show in the very next frame.
_BLOCKING_SECONDS = 0.03
_POLL_MS = 8
# The seconds in which a job does its quick first parts, which say nothing about its pace.
_SETTLING = 0.5
# A paused job resumes after this time, unless it is paused again.
_PAUSE_SECONDS = 0.1
# A job that has not been polled for this long is holding up the window, and rests between bursts.
_LATE_SECONDS = 0.035
_REST_SECONDS = 0.001


@dataclass
class _JobProgress:
    share: float = 0
    cancelled: bool = False
    paused_until: float = 0
    started: float = field(default_factory=time.monotonic)
    next_rest: float = field(default_factory=lambda: time.monotonic() + _LATE_SECONDS)
    # A time and the share done then, from which the pace is measured.
    pace_mark: tuple[float, float] | None = None

    def __call__(self, share: float) -> None:
        while not self.cancelled and time.monotonic() < self.paused_until:
            time.sleep(_POLL_MS / 1000)
        if self.cancelled:
            raise Cancelled
        if time.monotonic() > self.next_rest:
            # Short numpy calls free the interpreter and retake it before the window's thread wakes.
            # Python counts each as a chance to switch, so that thread could wait for a second.
            time.sleep(_REST_SECONDS)
            self.next_rest = max(self.next_rest, time.monotonic() + _REST_SECONDS)
        self.share = share
        if self.pace_mark is None and time.monotonic() > self.started + _SETTLING:
            self.pace_mark = time.monotonic(), share


class Jobs(QObject):
    progressed = Signal(float)
    # Carries the finished Future.
    finished = Signal(object)

    def __init__(
        self, parent: QObject | None = None, pause_while: Callable[[], bool] | None = None
    ) -> None:
        """With `pause_while`, `start` never waits, and the job pauses while that returns True."""
        super().__init__(parent)
        self._should_pause = pause_while
        # The second thread spares a new job the wait for one that is slow to notice its end.
        self._worker = ThreadPoolExecutor(max_workers=2)
        self._running: tuple[Future[Any], _JobProgress] | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._poll_job)

    @property
    def busy(self) -> bool:
        return self._running is not None

    @property
    def seconds(self) -> float:
        """How long the running job has taken so far."""
        return time.monotonic() - self._running[1].started if self._running else 0

    @property
    def seconds_left(self) -> float | None:
        """An estimate from the pace since the job's first half second, once there is one."""
        if self._running is None or (mark := self._running[1].pace_mark) is None:
            return None
        (then, share), now = mark, self._running[1].share
        elapsed = time.monotonic() - then
        return elapsed * (1 - now) / (now - share) if now > share and elapsed > _SETTLING else None

    def start(self, work: Callable[[Progress], Any]) -> None:
        self.cancel()
        progress = _JobProgress()
        self._pause_if_asked(progress)

        def run() -> Any:
            progress(0)
            return work(progress)

        self._follow(interpreter.submit(self._worker, run), progress)

    def take_over(self, other: "Jobs") -> None:
        """Moves the running job of `other` here, without restarting it."""
        assert other._running
        self.cancel()
        future, progress = other._running
        other._stop_polling()
        progress.paused_until = 0
        self._follow(future, progress)

    def cancel(self) -> None:
        if self._running:
            future, progress = self._running
            progress.cancelled = True
            future.cancel()
            self._stop_polling()

    def close(self) -> None:
        self.cancel()
        self._worker.shutdown(wait=False)

    def _follow(self, future: Future[Any], progress: _JobProgress) -> None:
        self._running = future, progress
        self._poll.start()
        if self._should_pause is None:
            wait([future], _BLOCKING_SECONDS)
            self._poll_job()

    def _pause_if_asked(self, progress: _JobProgress) -> None:
        if self._should_pause and self._should_pause():
            progress.paused_until = time.monotonic() + _PAUSE_SECONDS

    def _stop_polling(self) -> None:
        self._running = None
        self._poll.stop()

    def _poll_job(self) -> None:
        assert self._running
        future, progress = self._running
        if future.done():
            self._stop_polling()
            self.finished.emit(future)
        else:
            progress.next_rest = time.monotonic() + _LATE_SECONDS
            self._pause_if_asked(progress)
            self.progressed.emit(progress.share)
