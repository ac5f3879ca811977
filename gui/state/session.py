"""One open lesson at work: edits go in, and a show with a playhead comes out."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engine.lesson.model import LessonError
from engine.lesson.schema import Lesson, Scene
from gui.frames.frame import Anchor, Frame, Show
from gui.frames.message import MessageShow
from gui.frames.views import show_of
from gui.state.document import Document, Snapshot
from gui.state.jobs import Jobs
from gui.state.playback import Playback

Change = Callable[[Scene], Scene]
# So long may the old picture stay while the new one is worked out.
_GRACE_MS = 400
_TO_THE_END = Anchor(2**62, 0)


class Session(QObject):
    scene_changed = Signal()
    show_changed = Signal()
    # A sentence for the lecturer, and whether it reports a refusal.
    noticed = Signal(str, bool)

    def __init__(self, lesson: Lesson, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = Document(lesson, self)
        # The document's scene, or during a drag the one that it would become.
        self.scene = self.document.current.scene
        self.show: Show = MessageShow(self.scene, "")
        self.playback = Playback(self.show.steps, self)
        self.jobs = Jobs(self)
        # Where the playhead belongs. It outlasts an edit that cuts the run short for a moment.
        self.anchor = self.document.current.anchor
        self._play_from: Anchor | None = None
        self._play_to: Anchor | None = None
        self._follows_playhead = False
        self._grace = QTimer(self, interval=_GRACE_MS, singleShot=True)
        self._grace.timeout.connect(lambda: self._say("Working it out…"))
        self.document.changed.connect(self._follow_document)
        self.jobs.finished.connect(self._receive)
        self.playback.moved.connect(self._follow_playhead)
        self._follow_document()

    @property
    def lesson(self) -> Lesson:
        return self.document.current.lesson

    @property
    def scene_index(self) -> int:
        return self.document.current.scene_index

    def frame(self) -> Frame:
        return self.show.frame(self.playback.index, self.playback.progress)

    def select_scene(self, index: int) -> None:
        self._play_to = None
        self.document.go_to(Snapshot(self.lesson, index))

    def edit(
        self,
        text: str,
        change: Change,
        *,
        before: Anchor | None = None,
        after: Anchor | None = None,
        play_from: Anchor | None = None,
    ) -> bool:
        """One undoable step. Returns whether anything changed.

        The playhead goes to `after`, by way of `play_from` if given, and on undo to `before`.
        """
        saved = self.document.current
        try:
            scene = change(saved.scene)
        except LessonError as error:
            self.refuse(error)
            return False
        if scene == saved.scene:
            self.end_preview()
            return False
        if play_from:
            self._play_from, self._play_to = play_from, after
        elif after is None and self.playback.playing:
            self._play_to = self._goal()
        lesson = saved.lesson.with_scene(saved.scene_index, scene)
        snapshot = Snapshot(lesson, saved.scene_index, after or self.anchor)
        self.document.commit(text, before or self.anchor, snapshot)
        return True

    def refuse(self, error: LessonError) -> None:
        self.end_preview()
        self.noticed.emit(str(error), True)

    def preview(self, change: Change, at: Anchor | None = None) -> None:
        """Show what an edit would give, without making it."""
        try:
            scene = change(self.document.current.scene)
        except LessonError:
            return  # The edit that ends the gesture reports it.
        self.anchor = at or self.anchor
        self._derive(scene)

    def end_preview(self) -> None:
        if self.scene is self.document.current.scene:
            self.scene_changed.emit()  # so that a field drops what was typed into it
        else:
            self._derive(self.document.current.scene)

    def cancel(self) -> None:
        if self.jobs.busy:
            self.jobs.cancel()
            self._say("Cancelled. Undo, or change the scene, to go on.")

    def close(self) -> None:
        self._grace.stop()
        self.playback.seek(0)
        self.jobs.close()

    def _goal(self) -> Anchor:
        goal = self.playback.goal
        return _TO_THE_END if goal in (None, self.playback.last) else self.show.steps[goal].anchor

    def _follow_document(self) -> None:
        self.anchor = self.document.current.anchor
        self._derive(self.document.current.scene)

    def _follow_playhead(self) -> None:
        if self._follows_playhead:
            self.anchor = self.playback.step.anchor

    def _derive(self, scene: Scene) -> None:
        self.scene = scene
        self._follows_playhead = False
        self.scene_changed.emit()
        previewing = scene is not self.document.current.scene
        suffices = not isinstance(self.show, MessageShow) and (previewing or not self.show.abridged)
        if scene == self.show.scene and suffices:
            self.jobs.cancel()
            self._present(self.show)
            return
        if not self._grace.isActive():
            self._grace.start()
        self.jobs.start(partial(show_of, scene, brief=previewing))

    def _receive(self, job: Future[Show]) -> None:
        try:
            self._present(job.result())
        except LessonError as error:
            self._say(str(error), error.remedy)

    def _say(self, message: str, remedy: str | None = None) -> None:
        self._swap_in(MessageShow(self.scene, message, remedy))

    def _swap_in(self, show: Show) -> None:
        self._grace.stop()
        self.show = show
        self.playback.load(show.steps, show.locate(self.anchor))
        self.show_changed.emit()

    def _present(self, show: Show) -> None:
        start, goal = self._play_from, self._play_to
        self._play_from = self._play_to = None
        self._swap_in(show)
        self._follows_playhead = True
        if goal is None:
            return
        last = show.locate(goal)
        if start and show.steps[show.locate(start)].anchor >= start:
            self.playback.run(show.locate(start), last)
        elif not start and self.playback.index < last:
            self.playback.play(last)
