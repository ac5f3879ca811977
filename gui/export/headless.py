"""Exporting without a window: for the command line, and as the window's export process.

As a process, it reads one line of JSON and answers in lines of JSON. The end of its input cancels
it, so it also tidies up if the window is killed.
"""

import json
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtWidgets import QApplication

from engine.lesson.files import unpacked
from engine.lesson.schema import Lesson
from engine.model import LessonError
from engine.progress import Cancelled, Progress
from gui.export.destination import FilesExist
from gui.export.formats import export
from gui.export.options import Options


def export_headless(
    lesson: Lesson | Path, path: Path, options: Options, progress: Progress, source: Path | None
) -> str:
    """In place of a lesson, it takes the path of a recording."""
    with without_window(progress) as watch:
        if isinstance(lesson, Path):
            from gui.export import recorded  # would slow every other export

            return recorded.export(lesson, path, options, watch)
        return export(lesson, path, options, watch, source)


@contextmanager
def without_window(progress: Progress) -> Iterator[Progress]:
    """Starts Qt, and gives a progress that cancels the work after Ctrl+C."""
    if QApplication.instance() is None:
        # Windows always has a desktop, and only its own platform finds the system's fonts.
        QApplication(["vslab", "-platform", "windows" if os.name == "nt" else "offscreen"])
    stopped = threading.Event()

    def watch(share: float) -> None:
        if stopped.is_set():
            raise Cancelled
        progress(share)

    # Qt would swallow a KeyboardInterrupt that is raised while it paints.
    signals = signal.SIGINT, signal.SIGTERM
    handlers = [signal.signal(number, lambda *_: stopped.set()) for number in signals]
    try:
        yield watch
    finally:
        for number, handler in zip(signals, handlers, strict=True):
            signal.signal(number, handler)


def _serve() -> None:
    request = json.loads(sys.stdin.readline())
    listener = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
    if sys.platform != "win32":
        os.nice(4)  # The lecture comes first.

    def report(share: float) -> None:
        if listener.ident is None:
            listener.start()  # only now, since on Windows a waiting read holds up imports
        if not listener.is_alive():
            raise Cancelled
        print(json.dumps({"progress": share}), flush=True)

    given, options = request["lesson"], Options(**request["options"])
    lesson = Path(given) if isinstance(given, str) else unpacked(Lesson.model_validate(given))
    path, source = Path(request["path"]), Path(request["source"]) if request["source"] else None
    try:
        print(json.dumps({"done": export_headless(lesson, path, options, report, source)}))
    except FilesExist as error:
        print(json.dumps({"question": error.question}))
    except LessonError as error:
        print(json.dumps({"failed": str(error)}))
    except Cancelled:
        pass


if __name__ == "__main__":
    _serve()
