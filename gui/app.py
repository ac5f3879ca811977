"""Starting the window."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from engine.lesson import files

_NO_DISPLAY = (
    "vslab: there is no display to open a window on, or Qt cannot use it.\n"
    "Without one, render a lesson to a file: vslab export twenty-thresholds -o lesson.mp4"
)


def _application() -> QApplication:
    """Qt aborts where it finds no display. Its last word is the only chance to leave in order."""
    complaints: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            expected_one = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
            print(_NO_DISPLAY, *(complaints if expected_one else []), sep="\n", file=sys.stderr)
            sys.stderr.flush()
            os._exit(2)
        complaints.append(f"Qt: {message}")

    qInstallMessageHandler(listen)
    application = QApplication(["vslab"])
    qInstallMessageHandler(None)
    application.setOrganizationName("Version Space Lab")
    application.setApplicationName("vslab")
    application.setStyle("Fusion")
    return application


def open_window(path: Path) -> int:
    lesson = files.load(path)
    application = _application()
    from gui.window import Window  # after the display is known to work

    # A background job should yield to the painter within a fraction of a frame.
    sys.setswitchinterval(0.0005)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window(lesson)
    window.session.document.came_from(path)
    window.filing.remember()
    window.show()
    return application.exec()
