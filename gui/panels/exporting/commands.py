"""Running an export from the window, in a process of its own, so that the lecture can go on."""

import json
import sys
import time
from collections import deque
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QProcess
from PySide6.QtWidgets import QApplication, QWidget

from engine.lesson.files import packed
from engine.words import duration
from gui.export.options import SIZES, Options
from gui.panels.editor.file_commands import FileCommands
from gui.panels.widgets.buttons import push_button
from gui.panels.widgets.dialogs import ProgressBar, choose_new_file, confirm
from gui.panels.widgets.layouts import hbox
from gui.panels.widgets.notes import Note
from gui.panels.widgets.text_fields import settle_typing
from gui.stage.stage import Stage
from gui.state.preferences import Preferences
from gui.state.session import Session

if TYPE_CHECKING:
    from gui.panels.exporting.dialog import ExportDialog

_CLEAN_UP_MS = 10_000
_CANCELLED = "The export was cancelled, and nothing was written.", False
_WINDOW_SECONDS = 10


class TimeEstimate:
    """Goes by the recent pace only, since working scenes out and painting them differ in pace.

    >>> estimate = TimeEstimate()
    >>> [estimate.seconds_left(*sample) for sample in [(0.125, 0), (0.25, 0.5), (0.5, 20.5)]]
    [None, None, 40.0]
    """

    def __init__(self) -> None:
        self._samples: deque[tuple[float, float]] = deque()

    def seconds_left(self, share: float, now: float) -> float | None:
        """Notes the share that is done at a time. Returns None while the pace is unknown."""
        if not share:  # The export's process is still starting.
            return None
        self._samples.append((share, now))
        while len(self._samples) > 2 and self._samples[0][1] < now - _WINDOW_SECONDS:
            self._samples.popleft()
        earlier_share, then = self._samples[0]
        if now - then < 1 or share <= earlier_share:
            return None
        return (1 - share) * (now - then) / (share - earlier_share)


class ExportCommands(QObject):
    def __init__(
        self,
        session: Session,
        file_commands: FileCommands,
        preferences: Preferences,
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self._preferences = preferences
        self._session, self._file_commands, self._window = session, file_commands, window
        self._dialog: ExportDialog | None = None
        self._process = QProcess(self)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self._process.readyReadStandardOutput.connect(self._read_messages)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._fail)
        self._estimate = TimeEstimate()
        self._name = ""
        # What the process has reported, if it has, and whether that is a failure.
        self._outcome: tuple[str, bool] | None = None
        self._is_cancelled = False
        # What the process asks before it replaces files, and the request to repeat after a yes.
        self._question = ""
        self._request: dict[str, Any] = {}

        self.bar = QWidget(visible=False)
        self._status = Note(role="hint")
        self._progress = ProgressBar("Export progress", shows_percent=True)
        self.cancel_button = push_button("Cancel", self.cancel)
        row = (self._status, 1), (self._progress, 1), self.cancel_button
        hbox(*row, on=self.bar, margins=(12, 4, 8, 0))

    @property
    def running(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def is_busy(self) -> bool:
        """Whether another export must wait, which it then tells the lecturer."""
        if self.running:
            text = "An export is still running. Wait for it, or cancel it."
            self._session.noticed.emit(text, True)
        return self.running

    def choose(self, suffix: str = "") -> None:
        """Opens the dialog, with the format of that suffix or else last time's."""
        # These would slow every start.
        from gui.export.formats import FORMATS
        from gui.panels.exporting.dialog import WORKSHEETS, ExportDialog

        settle_typing()
        if self.is_busy():
            return
        self._session.playback.pause()
        dialog = self._dialog = self._dialog or ExportDialog(self._session, self._window)
        dialog.prepare(self._preferences.audience_theme, suffix)
        if (result := dialog.exec()) == WORKSHEETS:
            self.make_worksheets()
        elif result:
            suggestion = self._file_commands.suggestion(dialog.suffix)
            kind = FORMATS[dialog.suffix].name
            if path := choose_new_file(self._window, "Export", suggestion, kind, FORMATS):
                # The file dialog has asked about this file, but about none beside it.
                options = dialog.options()
                is_agreed = path.exists() and not (options.subtitles or options.sequence)
                self.start(path, replace(options, replaces="anything" if is_agreed else "nothing"))

    def make_worksheets(self) -> None:
        from gui.panels.exporting.worksheet_dialog import WorksheetDialog  # would slow every start

        settle_typing()
        self._session.playback.pause()
        folder = self._file_commands.suggestion("").parent
        dialog = WorksheetDialog(self._session, folder, self._window)
        dialog.exec()
        dialog.deleteLater()

    def start(self, path: Path, options: Options, recording: Path | None = None) -> None:
        lesson = packed(self._session.lesson).model_dump(mode="json", exclude_unset=True)
        self._name = path.name
        self._request = {
            "lesson": str(recording) if recording else lesson,
            "source": str(self._session.document.path or ""),
            "path": str(path),
            "options": asdict(options),
        }
        self._run()

    def _run(self) -> None:
        self._outcome, self._question, self._is_cancelled = None, "", False
        self._estimate = TimeEstimate()
        self._show_progress(0)
        self.bar.show()
        self._process.start(sys.executable, ["-P", "-m", "gui.export.headless"])
        if self.running:
            self._process.write(json.dumps(self._request).encode() + b"\n")

    def cancel(self) -> None:
        """It may come too late, and then the notice tells of the files that were written."""
        self._is_cancelled = True
        self._process.closeWriteChannel()

    def copy_frame(self) -> None:
        playback = self._session.playback
        frame = self._session.show.frame(playback.index, playback.progress)
        picture = Stage(self._preferences.audience_theme).picture(frame, *SIZES["1080p"])
        QApplication.clipboard().setImage(picture)
        self._session.noticed.emit("The frame is on the clipboard.", False)

    def may_stop(self) -> bool:
        question = "An export is still running. Cancel it and quit?"
        return not self.running or confirm(self._window, question)

    def close(self) -> None:
        if self.running:
            self.cancel()
            self._process.waitForFinished(_CLEAN_UP_MS)

    def _read_messages(self) -> None:
        while self._process.canReadLine():
            match json.loads(bytes(self._process.readLine().data())):
                case {"progress": share}:
                    self._show_progress(share)
                case {"done": sentence}:
                    self._outcome = sentence, False
                case {"failed": sentence}:
                    self._outcome = sentence, True
                case {"question": question}:
                    self._question, self._outcome = question, _CANCELLED

    def _show_progress(self, share: float) -> None:
        text = f"Exporting {self._name}"
        if (seconds := self._estimate.seconds_left(share, time.monotonic())) is not None:
            text += f": about {duration(seconds)} left"
        self._status.setText(text)
        self._progress.display(share)

    def _fail(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:  # no `finished` signal follows this one
            self.bar.hide()
            self._session.noticed.emit(
                f"The export did not start: {self._process.errorString()}", True
            )

    def _finish(self) -> None:
        self._read_messages()
        self.bar.hide()
        if self._question and not self._is_cancelled and confirm(self._window, self._question):
            self._request["options"]["replaces"] = "anything"
            self._run()
        else:
            stopped = f"The export of {self._name} stopped unexpectedly.", True
            outcome = self._outcome or (_CANCELLED if self._is_cancelled else stopped)
            self._session.noticed.emit(*outcome)
