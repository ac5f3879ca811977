"""Every change that the window makes to Python's memory, threads and imports.

These settings are process-wide, so they are all here, each with its reason.
"""

import builtins
import gc
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import cache
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QTimer

# The painter takes the interpreter back after each call into Qt. Beside a job in pure Python,
# the default wait of 5 ms makes a frame five times as slow. The benchmark's row `beside` shows it.
_SWITCH_SECONDS = 0.0005
_CHECK_MS = 100
_YOUNG_OBJECTS = 20_000
_RELEASE_MS = 30_000


def begin_start_up() -> None:
    """Call before the window is built. Collecting would take a tenth of the start's time."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    # PySide's own import reads the source of every module, in search of options that we never set.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    gc.disable()
    _collector().is_starting = True


def end_start_up() -> None:
    """Exempts all that is loaded from collection. Searching it would stall about three frames."""
    gc.freeze()
    _collector().is_starting = False
    _collector().check()


def is_starting() -> bool:
    return _collector().is_starting


def submit(worker: Executor, work: Callable[[], Any]) -> Future[Any]:
    """Runs work on another thread, while garbage is collected only on the window's thread.

    Python collects on whichever thread allocates, and Qt can crash if a widget is destroyed on
    any thread but its own.
    """
    gc.disable()
    _collector().watch(future := worker.submit(work))
    return future


def _release_free_memory() -> None:
    """Hands freed memory back to the system. glibc would keep the gaps between large arrays."""
    import ctypes  # would slow every start

    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)


class _Collector(QObject):
    """Collects garbage on a timer while jobs run, and then turns automatic collection back on."""

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.is_starting = False
        self._futures: list[Future[Any]] = []
        self._timer = QTimer(self, interval=_CHECK_MS)
        self._timer.timeout.connect(self.check)
        self._release = QTimer(self, interval=_RELEASE_MS, singleShot=True)
        self._release.timeout.connect(_release_free_memory)

    def watch(self, future: Future[Any]) -> None:
        self._futures.append(future)
        for timer in self._timer, self._release:
            if not timer.isActive():
                timer.start()

    def check(self) -> None:
        self._futures = [future for future in self._futures if not future.done()]
        if not (self._futures or self.is_starting):
            self._timer.stop()
            gc.enable()
        elif gc.get_count()[0] > _YOUNG_OBJECTS and not self.is_starting:
            gc.collect(1)


_collector = cache(_Collector)
