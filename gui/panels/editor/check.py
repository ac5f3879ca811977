"""The list of a lesson's problems, which fills while the lecturer goes on working."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from engine.model import LessonError
from gui.panels.widgets.buttons import push_button
from gui.panels.widgets.dialogs import ProgressBar
from gui.panels.widgets.in_pieces import InPieces
from gui.panels.widgets.layouts import GAP, hbox, vbox
from gui.panels.widgets.notes import Note
from gui.panels.widgets.text_fields import settle_typing
from gui.proofreading.lessons import Findings, problems_of, show_or_error
from gui.proofreading.problem import Problem
from gui.show.show import Show
from gui.state.document import START
from gui.state.jobs import Jobs
from gui.state.session import Session


class CheckDialog(QDialog):
    """Scenes are worked out as jobs. Their text is painted here, a frame at a time."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check the lesson")
        self._session, self._scenes = session, session.lesson.scenes
        self._index, self._findings = 0, Findings()
        self._jobs = Jobs(self, pause_while=lambda: session.jobs.busy)
        self._jobs.finished.connect(self._receive)
        self._jobs.progressed.connect(self._show_progress)
        self._painting = InPieces(self)
        self._painting.yielded.connect(self._add)
        self._painting.finished.connect(self._next_scene)
        self.status = Note(role="hint")
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setSpacing(3)
        self.list.setAccessibleName("Problems")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.itemClicked.connect(self._go_to)
        self.list.itemActivated.connect(self._go_to)
        self._progress = ProgressBar("Progress of the check")
        self._progress.setFixedHeight(12)
        self.button = push_button("", lambda: self._cancel() if self.busy else self.start())
        foot = hbox((self._progress, 4), (GAP, 1), self.button, push_button("Close", self.reject))
        vbox(self.status, (self.list, 1), foot, on=self, margins=(11, 11, 11, 11))
        self.resize(480, 300)
        self.finished.connect(lambda: self._stop(""))
        session.document.replaced.connect(self.reject)

    @property
    def busy(self) -> bool:
        return self._jobs.busy or self._painting.busy

    def start(self) -> None:
        self._stop("")
        settle_typing()
        self._scenes, self._index, self._findings = self._session.lesson.scenes, 0, Findings()
        self.list.clear()
        self.button.setText("Cancel")
        self._progress.show()
        self._begin_scene()

    def _begin_scene(self) -> None:
        if self._index == len(self._scenes):
            hint = " Click one to go there." if self._findings.listed else ""
            self._stop(self._findings.summary + hint)
            return
        self.status.setText(f"Checking scene {self._index + 1} of {len(self._scenes)}…")
        self._show_progress(0)
        self._jobs.start(partial(show_or_error, self._scenes[self._index]))

    def _show_progress(self, share: float) -> None:
        self._progress.display((self._index + share) / len(self._scenes))

    def _receive(self, job: Future[Show | LessonError]) -> None:
        outcome = LessonError(f"It fails with {job.exception()!r}.") if job.exception() else None
        self._painting.start(problems_of(self._scenes[self._index], outcome or job.result()))

    def _add(self, problem: Problem | None) -> None:
        if problem and self._findings.add(self._index + 1, problem):
            self.list.addItem(f"Scene {self._index + 1}: {problem.message}")

    def _next_scene(self) -> None:
        self._index += 1
        self._begin_scene()

    def _cancel(self) -> None:
        self._stop(f"Cancelled in scene {self._index + 1} of {len(self._scenes)}.")

    def _stop(self, status: str) -> None:
        self._jobs.cancel()
        self._painting.stop()
        self.status.setText(status)
        self.button.setText("Check again")
        self._progress.hide()

    def _go_to(self, item: QListWidgetItem) -> None:
        number, problem = self._findings.listed[self.list.row(item)]
        now = self._session.lesson.scenes
        # The scene may have been moved since, or else edited where it was.
        same = (index for index, scene in enumerate(now) if scene is self._scenes[number - 1])
        index = next(same, min(number, len(now)) - 1)
        self._session.select_scene(index, problem.anchor or START)
