"""A process for work on PDF, SVG, MATLAB and Parquet files, under limits on time and memory.

One wrong byte can crash their libraries or keep them busy for ever, and pdfium is not thread-safe.
A task is a generator function, named as `module:function` so that only that process imports it.
"""

import math
import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Thread, Timer
from typing import Any, Self

# For each item that a task yields, such as a page. They are seconds of work, so that a busy
# computer or a slow disk refuses no good file. The clock is only a last resort.
MOST_SECONDS = 6
_CLOCK_FACTOR = 5
# The status of a process that has used them up.
_OUT_OF_TIME = 124 if sys.platform == "win32" else -signal.SIGPROF
_MOST_BYTES = 2 * 2**30
_CRASHED = "it is damaged, or needs more than 2 GB of memory"


class Refusal(Exception):
    """Why a file cannot be used, as a clause such as “it is damaged”."""


class Worker:
    """Its process starts with the first task, and again after a failure. Use it from one thread."""

    def __init__(self, seconds: int | None = None) -> None:
        self._seconds = seconds
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()

    def run(self, task: str, *arguments: Any) -> Iterator[Any]:
        """The items of a task. Take them all, or else stop the worker."""
        process = self._process = self._process or _started()
        assert process.stdin
        assert process.stdout
        seconds = self._seconds or MOST_SECONDS
        request = pickle.dumps((task, arguments, seconds))
        while True:
            timer = Timer(_CLOCK_FACTOR * seconds, process.kill)
            timer.start()
            try:
                process.stdin.write(request)
                process.stdin.flush()
                request, item = b"", pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                timer.join(0.1)
                self.stop()
                if timer.is_alive() and process.returncode != _OUT_OF_TIME:
                    raise Refusal(_CRASHED) from None
                raise Refusal(f"it takes more than {seconds} seconds to draw") from None
            finally:
                timer.cancel()
            if isinstance(item, Refusal):
                raise item
            if item is None:
                return
            yield item


def result(task: str, *arguments: Any, seconds: int | None = None) -> Any:
    """The last item of a task, from a process of its own."""
    with Worker(seconds) as worker:
        *_, last = worker.run(task, *arguments)
    return last


def _started() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    # NumPy would set memory aside for a thread on each core, and that counts towards the limit.
    environment["OPENBLAS_NUM_THREADS"] = "1"
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
    )


def serve() -> None:
    """The other process. It ends when the app closes its input."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        task, arguments, seconds = pickle.load(sys.stdin.buffer)
        _allow(seconds)
        try:
            for item in pkgutil.resolve_name(task)(*arguments):
                _allow(seconds)
                _send(item)
        except Refusal as refusal:
            _send(refusal)
        except MemoryError:
            _send(Refusal("it needs more than 2 GB of memory"))
        except RecursionError:
            _send(Refusal("it is nested too deeply"))
        except Exception:  # The libraries raise errors of many kinds.
            _send(Refusal("it is damaged"))
        else:
            _send(None)


if sys.platform == "win32":  # which has no timer of work
    _deadline = math.inf

    def _allow(seconds: float) -> None:
        global _deadline
        if _deadline == math.inf:
            Thread(target=_exit_at_deadline, daemon=True).start()
        _deadline = time.process_time() + seconds

    def _exit_at_deadline() -> None:
        while time.process_time() < _deadline:
            time.sleep(0.2)
        os._exit(_OUT_OF_TIME)

else:

    def _allow(seconds: float) -> None:
        """After so much more work, the system ends this process."""
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _send(item: object) -> None:
    pickle.dump(item, sys.stdout.buffer)
    sys.stdout.buffer.flush()
