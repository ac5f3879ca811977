"""Starting and stopping a recording, and opening one. It is loaded when it is first needed."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QSettings, SignalInstance
from PySide6.QtWidgets import QWidget

from engine.lesson.files import RECORDING_SUFFIX
from engine.lesson.schema import Lesson, Scene
from engine.model import LessonError
from engine.recording.microphone import Microphone
from engine.recording.reading import Chapter, Recording
from engine.recording.writing import Take
from gui.export.recorded import chapter_title
from gui.panels.editor.file_commands import FileCommands
from gui.panels.exporting.commands import ExportCommands
from gui.panels.recording.review_dialog import AGAIN, ReviewDialog
from gui.panels.recording.start_dialog import StartDialog, unused_path, usual_microphone
from gui.panels.widgets.dialogs import ask, choose_file, choose_new_file
from gui.presenter.presenter import Presenter
from gui.presenter.recording.recorder import Recorder
from gui.state.live_changes import SET_ASIDE
from gui.state.preferences import Preferences
from gui.state.session import Session

_NEXT = "Play → “Open a recording” trims it and makes its video."


def _index_in(lesson: Lesson, recorded: Lesson, number: int) -> int | None:
    """Where a lesson has a recorded scene, or None if it is another talk.

    It may have corrections and boards that were kept since, and that one scene may differ.
    """
    scenes = list(enumerate(lesson.scenes))
    if len(scenes) > len(recorded.scenes):
        known = {scene.ink for scene in recorded.scenes}
        scenes = [(i, scene) for i, scene in scenes if not scene.is_board or scene.ink in known]

    def outline(title: str, of: Iterable[Scene]) -> list[object]:
        return [title, *(n == number or (s.view, s.title) for n, s in enumerate(of, 1))]

    if outline(lesson.title, (s for _, s in scenes)) != outline(recorded.title, recorded.scenes):
        return None
    return scenes[number - 1][0]


class RecordingCommands:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        file_commands: FileCommands,
        exporting: ExportCommands,
        preferences: Preferences,
        present: Callable[[], Presenter],
        changed: SignalInstance,
    ) -> None:
        """`changed` gets the path of each recording that starts, and None when it stops."""
        self._changed = changed
        self._window, self._session, self._preferences = window, session, preferences
        self._file_commands, self._exporting, self._present = file_commands, exporting, present
        self.recorder: Recorder | None = None
        self._outcome = "", False

    def toggle(self, presenter: Presenter | None) -> None:
        """Stops the recording, or else asks for a microphone and presents with one."""
        if self.recorder and self.recorder.is_running:
            self.recorder.stop()
            return
        path = unused_path(self._file_commands.suggestion(RECORDING_SUFFIX))
        dialog = StartDialog(path, presenter.screens.front if presenter else self._window)
        if presenter:
            presenter.actions["record"].setChecked(False)
            # Its screen may have become the audience's.
            presenter.screens.arranged.connect(dialog.reject)
            presenter.leaving.connect(dialog.reject)
        lesson = presenter.session.rehearsed if presenter else self._session.lesson
        self._ask_and_record(dialog, lambda: Take.first(dialog.path, lesson, dialog.replaces))

    def record(
        self, take: Take, microphone: Microphone | None = None, only_scene: int | None = None
    ) -> None:
        if self.recorder:
            self.recorder.close()
        presenter = self._present()
        self.recorder = Recorder(presenter, take, microphone or usual_microphone(), only_scene)
        self.recorder.stopped.connect(self._report)
        presenter.left.connect(self._end_talk)
        self._changed.emit(take.path)
        QSettings().setValue("recording", str(take.path.absolute()))

    def choose_and_open(self) -> None:
        last = QSettings().value("recording")
        start = Path(str(last)) if last else self._file_commands.suggestion("").parent
        kinds = f"Recordings (*{RECORDING_SUFFIX})"
        if path := choose_file(self._window, "Open a recording", start, kinds):
            self.open(path)

    def open(self, path: Path) -> None:
        if self.recorder and self.recorder.is_running:
            self._session.noticed.emit("A recording is still running. Stop it first.", True)
            return
        try:
            recording = Recording(path)
        except LessonError as error:
            ask(self._window, f"Could not open {error}")
            return
        theme, text_size = self._preferences.audience_theme, self._preferences.text_size
        dialog = ReviewDialog(recording, theme, text_size, self._window)
        if (result := dialog.exec()) == AGAIN:
            self._record_again(dialog.recording, dialog.chapter)
        elif result and not self._exporting.is_busy():
            suggestion = path.with_suffix(".mp4")
            if video := choose_new_file(self._window, "Export", suggestion, "MP4 video", [".mp4"]):
                self._exporting.start(video, dialog.options(), path)
        dialog.deleteLater()

    def _record_again(self, recording: Recording, chapter: Chapter) -> None:
        """The open lesson has the notes, so it is the one to present if it is the same talk."""
        session, number = self._session, chapter.scene_number
        index = _index_in(session.lesson, recording.lesson, number)
        if index is None:
            if not self._file_commands.may_discard():
                return
            session.document.replace(recording.lesson)

        def begin() -> Take:
            session.select_scene(number - 1 if index is None else index)
            return Take.again(recording, chapter)

        title = chapter_title(recording.lesson, number)
        dialog = StartDialog(recording.path, self._window, again=title)
        self._ask_and_record(dialog, begin, only_scene=number)

    def _ask_and_record(
        self, dialog: StartDialog, begin: Callable[[], Take], only_scene: int | None = None
    ) -> None:
        if dialog.exec():
            try:
                self.record(begin(), dialog.microphone, only_scene)
            except LessonError as error:
                dialog.microphone.close()
                ask(dialog.parentWidget() or self._window, str(error))
        dialog.deleteLater()

    def _report(self, text: str, has_failed: bool) -> None:
        self._changed.emit(None)
        self._outcome = f"{text} {_NEXT}", has_failed
        self._session.noticed.emit(*self._outcome)

    def _end_talk(self) -> None:
        """Says again what was recorded, since the return to the editor clears a notice."""
        self.recorder, (text, has_failed) = None, self._outcome
        aside = SET_ASIDE if self._session.live_changes.aside else ""
        self._session.noticed.emit(f"{text} {aside}".strip(), has_failed)
