"""The dialog of a recording: trimming it, choosing a scene to record again, and its video."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QListWidget, QSlider, QWidget

from engine.model import LessonError
from engine.progress import Progress
from engine.recording import cuts, writing
from engine.recording.loudspeaker import Loudspeaker
from engine.recording.reading import Chapter, Recording
from gui.export.options import SIZES, Options
from gui.export.recorded import chapter_title, remarks_on
from gui.export.replay import Replay
from gui.frames.frame import Frame
from gui.panels.exporting.choices import SIZE_NAMES, THEME_NAMES
from gui.panels.widgets.buttons import push_button
from gui.panels.widgets.dialogs import Dialog, Preview, ask, fit_to_screen
from gui.panels.widgets.fields import Choice
from gui.panels.widgets.layouts import GAP, hbox, vbox
from gui.panels.widgets.notes import Note
from gui.stage.pdf_images import PATIENCE
from gui.stage.stage import Stage
from gui.state.jobs import Jobs
from gui.theme import Theme, themed

# The result of the dialog when its chapter is to be recorded again.
AGAIN = 2
_LISTENING_MS = 4000


def _frame_at(recording: Recording, time: int, options: Options, progress: Progress) -> Frame:
    ((_, state),) = recording.states(cuts.part(recording.spans, time, time + 1))
    return Replay(recording.lesson, options).frame(state, progress)


def _in_tenths(time: int) -> str:
    return f"{cuts.clock(time)}.{time % 1000 // 100}"


class ReviewDialog(Dialog):
    def __init__(self, recording: Recording, theme: Theme, text_size: str, parent: QWidget) -> None:
        close = QDialogButtonBox.StandardButton.Close
        super().__init__(recording.path.name, parent, go="Make the video…", way_out=close)
        self.recording, self._text_size, self._frame = recording, text_size, Frame(())
        self._chapters: list[Chapter] = []
        self._jobs, self._loudspeaker = Jobs(self), Loudspeaker()
        self.preview, self.summary, self.scenes = Preview(), Note(role="section"), QListWidget()
        self.position = QSlider(Qt.Orientation.Horizontal)
        self.position.setSingleStep(250)
        self.position.setPageStep(5000)
        self.position.setAccessibleName("Time in the recording")
        self.scenes.setAccessibleName("Recorded scenes")
        self.scenes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.size_choice, self.theme = Choice(SIZE_NAMES, "1080p"), Choice(THEME_NAMES, theme.name)
        self.listen = push_button("&Listen", self._listen)
        self.start_here = push_button("&Start here", lambda: self._trim(self.position.value()))
        self.end_here = push_button("&End here", lambda: self._trim(0, self.position.value()))
        self.undo = push_button("&Undo", lambda: self._change(writing.undo))
        self.again = push_button("&Record this scene again…", lambda: self.done(AGAIN))
        self._lay_out()
        self._jobs.finished.connect(self._receive)
        self.finished.connect(self._jobs.close)
        self.finished.connect(self._loudspeaker.stop)
        self.position.valueChanged.connect(self._follow_position)
        self.scenes.currentRowChanged.connect(lambda _: self.position.setValue(self.chapter.start))
        self.size_choice.committed.connect(self._follow_position)
        self.theme.committed.connect(self._draw)
        self.preview.resized.connect(self._draw)
        self._follow_recording()

    @property
    def chapter(self) -> Chapter:
        return self._chapters[self.scenes.currentRow()]

    def options(self) -> Options:
        size = SIZES[self.size_choice.value()]
        return Options(size=size, theme=self.theme.value(), text_size=self._text_size)

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("Si&ze", self.size_choice)
        form.addRow("&Theme", self.theme)
        left = vbox((self.preview, 1), self.position, self.summary)
        right = vbox((self.scenes, 1), self.again, form)
        foot = hbox(self.listen, self.start_here, self.end_here, self.undo, GAP, self.buttons)
        vbox(hbox((left, 2), (right, 1), spacing=18), foot, on=self, margins=(12, 12, 12, 12))
        fit_to_screen(self, 970, 520)

    def _trim(self, start: int, end: int | None = None) -> None:
        self._change(partial(writing.trim, start=start, end=end))
        self.position.setValue(0 if end is None else end)

    def _change(self, write: Callable[[Recording], None]) -> None:
        try:
            write(self.recording)
            self.recording = Recording(self.recording.path)
        except LessonError as error:
            ask(self, str(error))
        self._follow_recording()

    def _listen(self) -> None:
        time = self.position.value()
        spans = cuts.part(self.recording.spans, time, time + _LISTENING_MS)
        try:
            self._loudspeaker.play(self.recording.sound(spans))
        except LessonError as error:
            self.summary.setText(str(error))

    def _follow_recording(self) -> None:
        recording = self.recording
        self._chapters = recording.chapters(recording.spans)
        with QSignalBlocker(self.scenes), QSignalBlocker(self.position):
            self.scenes.clear()
            for number, start, _ in self._chapters:
                title = chapter_title(recording.lesson, number)
                self.scenes.addItem(f"{cuts.clock(start)}   {title}")
            self.position.setMaximum(cuts.length(recording.spans) - 1)
        self.undo.setEnabled(recording.can_undo)
        self.listen.setEnabled(recording.has_sound)
        self._follow_position()

    def _follow_position(self) -> None:
        time, recording = self.position.value(), self.recording
        with QSignalBlocker(self.scenes):
            self.scenes.setCurrentRow(sum(chapter.end <= time for chapter in self._chapters))
        for button in self.start_here, self.end_here:
            button.setEnabled(0 < time < self.position.maximum())
        where = f"{_in_tenths(time)} of {_in_tenths(self._chapters[-1].end)}."
        self.summary.setText(" ".join([where, *remarks_on(recording)]))
        self._jobs.start(partial(_frame_at, recording, time, self.options()))

    def _receive(self, job: Future[Frame]) -> None:
        try:
            self._frame = job.result()
        except LessonError as error:
            self.summary.setText(str(error))
        self._draw()

    def _draw(self) -> None:
        stage = Stage(themed(self.theme.value(), self._text_size), PATIENCE)
        self.preview.show_frame(stage, self._frame, SIZES[self.size_choice.value()])
        if stage.is_incomplete:
            QTimer.singleShot(50, self, self._draw)
