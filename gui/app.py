"""Starting the window."""

import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QStandardPaths,
    Qt,
    QTimer,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from engine.lesson import files
from engine.model import LessonError
from gui.state import interpreter

if TYPE_CHECKING:
    from gui.window import Window

_FIRST_EXAMPLE = "first-points"
_NO_DISPLAY = (
    "vslab: there is no display to open a window on, or Qt cannot use it.\n"
    "Without one, render a lesson to a file: vslab export twenty-thresholds -o lesson.mp4"
)
# Time for the first picture to reach the screen.
_FIRST_PICTURE_MS = 10
# The start must end even if the window is never painted, as when the presenter covers it.
_LONGEST_WAIT_MS = 5000
_RECOVER_LATER = "Unsaved work from last time is kept. Start without --present to recover it."


class _Application(QApplication):
    # On macOS, a file that is opened with the app comes as an event, and not as an argument.
    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def _application() -> _Application:
    """Creates the application. Without a display Qt would abort, so its fatal message exits."""
    complaints: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            expected_one = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
            print(_NO_DISPLAY, *(complaints if expected_one else []), sep="\n", file=sys.stderr)
            sys.stderr.flush()
            os._exit(2)
        complaints.append(f"Qt: {message}")

    qInstallMessageHandler(listen)
    application = _Application(["vslab"])
    qInstallMessageHandler(None)
    application.setOrganizationName("Version Space Lab")
    application.setApplicationName("vslab")
    application.setDesktopFileName("vslab")
    application.setStyle("Fusion")
    return application


def data_folder() -> Path:
    """Where this system keeps an app's own files."""
    kind = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(QStandardPaths.writableLocation(kind))


def warm_up() -> None:
    """Loads the typesetter and the Markdown parser, so that no slide waits, and ends the start."""
    from gui.frames import markup
    from gui.stage import typeset

    typeset.fault(r"\mathcal{H}_0")
    markup.read("*0*")
    interpreter.end_start_up()


def _load_the_rest_once_painted(window: "Window") -> None:
    """The window appears without its formulas, as the typesetter takes a fifth of the start."""
    from gui.frames import parts

    view = window.view

    def load() -> None:
        timer.blockSignals(True)  # A late first paint starts it again.
        view.stage.postponed = ()
        view.viewport().repaint()
        warm_up()
        window.session.scene_cache.start_next()

    view.stage.postponed = (parts.Formula,)
    timer = QTimer(view, singleShot=True)
    timer.timeout.connect(load)
    timer.start(_LONGEST_WAIT_MS)
    once = Qt.ConnectionType.SingleShotConnection
    view.painted.connect(lambda: timer.start(_FIRST_PICTURE_MS), once)


def open_window(given: Path | None, present: bool = False, recording: Path | None = None) -> int:
    """Opens a lesson, or else the last one. Any other file is taken in as if it were dropped."""
    path, dropped = given or files.built_ins()[_FIRST_EXAMPLE], None
    try:
        lesson = files.load(path)
    except LessonError:
        from gui.panels.editor.file_commands import is_other_file

        if present or recording or not is_other_file(path):
            raise
        path, dropped = files.built_ins()[_FIRST_EXAMPLE], path
        lesson = files.load(path)
    application = _application()
    interpreter.begin_start_up()
    # These load only once the display is known to work.
    from gui.state import last_place
    from gui.state.error_log import logging_exceptions
    from gui.state.recording_note import RecordingNote
    from gui.state.recovery import Recovery
    from gui.window import Window

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    places, complaint = last_place.read(), ""
    if places and not given:
        try:
            lesson, path = files.load(places[0].path), places[0].path
        except LessonError as error:
            places, complaint = [], f"Could not reopen {error}"
    take = None
    if recording:
        from engine.recording.writing import Take

        take = Take.first(recording, lesson)
    window = Window(lesson)
    session = window.session
    session.document.set_file(path)
    window.file_commands.remember()
    if not given:
        last_place.return_to(session, path, places[:1])
    elif not (present or take):  # A talk, like a built-in that is named, starts at its beginning.
        last_place.return_to(session, session.document.path, places)
    if complaint:
        session.noticed.emit(complaint, False)
    last_place.Recorder(session)
    application.file_opened.connect(window.file_commands.open_dropped)
    home = data_folder()
    recovery = Recovery(session, home / "recovery")
    recording_note = RecordingNote(home / "recording")
    window.recording_changed.connect(recording_note.follow)

    def offer_recovery() -> None:
        window.file_commands.offer_recovery(recovery)
        for broken in recording_note.broken_off():
            window.file_commands.offer_broken_recording(broken)
        recovery.report_unreadable()  # last, since opening a lesson clears the notice
        if dropped:
            window.file_commands.open(dropped)

    with logging_exceptions(session, home / "vslab.log"):
        _load_the_rest_once_painted(window)
        window.show()
        if not (present or take):
            QTimer.singleShot(0, offer_recovery)
        else:
            window.present()
            if take:
                window.recordings.record(take)
            if any(recovery.leftovers()):
                session.noticed.emit(_RECOVER_LATER, False)
            recovery.report_unreadable()
        status = application.exec()
    if status == 0:
        recovery.close()
    return status
