"""One open lesson at work: edits go in, and a show with a playhead comes out."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from engine.edits.lesson_wide import Outcome, with_edited_scene
from engine.lesson.schema import Lesson, Scene
from engine.model import LessonError, Remedy
from engine.progress import Progress
from engine.words import duration
from gui.frames.frame import Frame
from gui.frames.geometry import WHOLE
from gui.frames.layout import WIDESCREEN, Layout
from gui.frames.zooming import zoomed
from gui.show.message import MessageShow
from gui.show.show import Show
from gui.show.steps import Anchor
from gui.state.document import END, START, Document, Snapshot
from gui.state.drafts import Drafts
from gui.state.excursions import Excursions
from gui.state.jobs import Jobs
from gui.state.look_ahead import LookAhead, drawn_at
from gui.state.losses import losses
from gui.state.playback import Playback
from gui.state.scene_cache import SceneCache
from gui.state.scope import Scope, notice
from gui.views import notices
from gui.views.shows import show_of

Change = Callable[[Scene], Scene]
# So long the old picture always stays while the new one is worked out.
_GRACE_MS = 400
_LIVE_SECONDS = 0.2
# After this time, drafts stand in for a show whose experiments are still running.
_DRAFT_MS = 150


class _Cue(NamedTuple):
    """What plays as soon as a show is ready. Without a start, it plays on from the playhead."""

    start: Anchor | None = None
    goal: Anchor | None = None


def _show_drawn_at(scene: Scene, brief: bool, anchor: Anchor, progress: Progress) -> Show:
    show = show_of(scene, progress, brief=brief)
    return drawn_at(show, show.locate(anchor), progress)


class Session(QObject):
    scene_changed = Signal()
    show_changed = Signal()
    layout_changed = Signal()
    # The scene has its show, or the reason why it has none.
    settled = Signal()
    # A sentence for the lecturer, and whether it reports a refusal.
    noticed = Signal(str, bool)
    # Whether a point that is added in a later pass follows that pass, and not the first.
    continues_passes = False
    # Whether an edit of points leaves each with the label that it showed, or was clicked in with.
    # If not, the scene's truth and noise go on to decide the labels.
    keeps_labels = False
    # Whether a change of the axes, words or class can reach other scenes, as `scope` decides.
    shares_edits = False

    def __init__(
        self,
        lesson: Lesson,
        parent: QObject | None = None,
        scene_cache: SceneCache | None = None,
        position: tuple[int, Anchor] = (0, START),
    ) -> None:
        super().__init__(parent)
        self.document = Document(lesson, self)
        self.document.go_to(Snapshot(lesson, *position))
        self.scope = Scope(self.document)
        # The document's scene, or during a drag the one that it would become.
        self.scene = self.document.current.scene
        self.show: Show = MessageShow(self.scene, "")
        self.playback = Playback(self.show.steps, self)
        self.jobs, self.look_ahead = Jobs(self), LookAhead(self)
        self.scene_cache = scene_cache or SceneCache(self)
        # Where the playhead belongs. It outlasts an edit that cuts the run short for a moment.
        self.anchor = self.document.current.anchor
        # For the show that is under way, and for the change that is about to be made.
        self._cue = self._next_cue = _Cue()
        # The previewed scene that the running job is for.
        self._previewed: Scene | None = None
        self._follows_playhead = self._has_failed = False
        self.layout = WIDESCREEN
        self._framed: tuple[object, Frame] = None, Frame(())
        # The part of the plane that is in sight.
        self.window = WHOLE
        self.excursions = Excursions(self.document)
        self._drafts, self._shows_draft = Drafts(self), False
        self._drafts.made.connect(self._show_draft)
        self._draft_timer = QTimer(self, singleShot=True, interval=_DRAFT_MS)
        self._draft_timer.timeout.connect(lambda: self._drafts.start(self.scene))
        self._grace = QTimer(self, singleShot=True)
        self._grace.timeout.connect(self._admit_delay)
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

    @property
    def position(self) -> tuple[int, Anchor]:
        return self.scene_index, self.anchor

    @property
    def previewing(self) -> bool:
        return self.scene is not self.document.current.scene

    @property
    def is_waiting(self) -> bool:
        """Whether the stage does not show the scene yet, not even as a draft."""
        return self.jobs.busy and not self._shows_draft

    @property
    def status(self) -> str:
        """A few words on the job that is under way."""
        left = self.jobs.seconds_left
        doing = "Still running the experiments" if self._shows_draft else "Working it out"
        return doing + ("…" if left is None else f": about {duration(left)} left")

    @property
    def at_rest(self) -> bool:
        """Whether work in the background would disturb nothing."""
        return not (self.previewing or self.jobs.busy) and self.playback.goal is None

    def frame(self) -> Frame:
        """Kept, since every view and every move of the mouse asks."""
        position = self.show, self.playback.index, self.playback.progress, self.window, self.layout
        if self._framed[0] != position:
            frame = self.show.frame(*position[1:3], layout=self.layout)
            self._framed = position, zoomed(frame, self.window)
        return self._framed[1]

    def set_layout(self, layout: Layout) -> None:
        if layout != self.layout:
            self.layout = layout
            self.layout_changed.emit()

    def select_scene(self, index: int, at: Anchor = START, animate: bool = False) -> None:
        self._next_cue = _Cue(at, at) if animate else _Cue()
        self.document.go_to(Snapshot(self.lesson, index, at))

    def edit(
        self,
        text: str,
        change: Change,
        *,
        before: Anchor | None = None,
        after: Anchor | None = None,
        play_from: Anchor | None = None,
        continues: bool = False,
        alone: bool = False,
    ) -> bool:
        """One undoable step. Returns whether anything changed.

        The playhead goes to `after`, by way of `play_from` if given, and on undo to `before`.
        An edit that `continues` joins the step before it, if that has the same text and scene.
        One that is `alone`, or changes the view, leaves the other scenes as they are.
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
            self._next_cue = _Cue(play_from, after)
        elif after is None and self.playback.playing:
            self._next_cue = _Cue(goal=self._goal())
        shares = self.shares_edits and not alone and scene.view == saved.scene.view
        keys = self.scope.lesson_wide if shares else []
        outcome = with_edited_scene(saved.lesson, saved.scene_index, scene, keys)
        snapshot = Snapshot(outcome.lesson, saved.scene_index, after or self.anchor)
        self.document.commit(text, before or self.anchor, snapshot, continues)
        if self.shares_edits and (lost := losses(saved.scene, scene)):
            self.noticed.emit(lost, False)
        if len(saved.lesson.scenes) > 1 and any(
            getattr(scene, key) != getattr(saved.scene, key) for key in keys
        ):
            self._report(saved.lesson, outcome)
        return True

    def edit_shared(
        self, text: str, change: Callable[[Lesson], Outcome], continues: bool = False
    ) -> None:
        """One undoable step that changes what the lesson sets, and leaves the playhead alone."""
        before = self.lesson
        try:
            outcome = change(before)
        except LessonError as error:
            self.refuse(error)
            return
        if outcome.lesson != before:
            self._next_cue = _Cue(goal=self._goal() if self.playback.playing else None)
            snapshot = Snapshot(outcome.lesson, self.scene_index, self.anchor)
            self.document.commit(text, self.anchor, snapshot, continues)
        self._report(before, outcome)

    def _report(self, before: Lesson, outcome: Outcome) -> None:
        # It comes late, to replace the notice of losses, which knows only of the scene on stage.
        after = self.lesson

        def tell() -> None:
            if self.lesson is after and (text := notice(before, outcome)):
                self.noticed.emit(text, False)

        QTimer.singleShot(0, self, tell)

    def edit_lesson(
        self, text: str, change: Callable[[Lesson], Lesson], index: int, at: Anchor | None = None
    ) -> None:
        """One undoable step that ends in the scene at an index."""
        try:
            lesson = change(self.lesson)
        except LessonError as error:
            self.refuse(error)
        else:
            self.document.commit(text, self.anchor, Snapshot(lesson, index, at or self.anchor))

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
        if self.previewing:
            self._derive(self.document.current.scene)
        else:
            self.scene_changed.emit()  # so that a field drops what was typed into it

    def cancel(self) -> None:
        if self.jobs.busy:
            self.jobs.cancel()
            self._stop_drafts()
            self._give_up("Cancelled. Undo, or change the scene, to go on.")

    def close(self) -> None:
        # An undo stack reports on itself even while it is being destroyed.
        self.document.history.blockSignals(True)
        self._grace.stop()
        self.playback.seek(0)
        self.jobs.close()
        self.look_ahead.jobs.close()
        self._stop_drafts()
        self._drafts.close()
        if self.scene_cache.parent() is self:
            self.scene_cache.close()

    def _plan(self) -> None:
        self.scene_cache.plan(self.lesson.scenes, self.scene_index, 1, lambda: not self.at_rest)

    def _picture_may_stay(self) -> bool:
        """It may if it is still right, or if a drag is about to replace it."""
        return self.previewing or self.show.scene == self.scene

    def _goal(self) -> Anchor:
        goal = self.playback.goal
        return END if goal in (None, self.playback.last) else self.show.steps[goal].anchor

    def _follow_document(self) -> None:
        self._cue, self._next_cue = self._next_cue, _Cue()
        self.anchor = self.document.current.anchor
        self._plan()
        self._derive(self.document.current.scene)
        self.scene_cache.go_on()

    def _follow_playhead(self) -> None:
        if not (self.previewing or self.is_waiting):
            self.look_ahead.follow(self.show, self.playback.index)
        if self._follows_playhead:
            self.anchor = self.playback.step.anchor

    def _derive(self, scene: Scene) -> None:
        if self._can_retell(scene):
            self._retell(scene)
            return
        self._stop_drafts()
        self.scene = scene
        self._follows_playhead = self._has_failed = False
        self.scene_changed.emit()
        previewing, show = self.previewing, self.show
        suffices = not isinstance(show, MessageShow) and (previewing or not show.slides.abridged)
        if ready := show if suffices and scene == show.scene else self.scene_cache.get(scene):
            self.jobs.cancel()
            self._present(ready)
        elif not (previewing and self._previewed and self.jobs.busy):
            self._work_out()

    def _can_retell(self, scene: Scene) -> bool:
        """Whether the running job, or the failure of the last one, holds for a new scene too."""
        is_pending = self._has_failed or (self.jobs.busy and self._previewed is None)
        is_saved = scene is self.document.current.scene and not self.scene_cache.get(scene)
        return is_pending and is_saved and self.scene.differs_only_in_words(scene)

    def _retell(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        self.scene_changed.emit()
        if self._shows_draft:
            self._present(self.show.with_words_of(scene))
        elif self.show.scene.differs_only_in_words(before):
            self._swap_in(self.show.with_words_of(scene))
        if self._has_failed:
            self.settled.emit()

    def _stop_drafts(self) -> None:
        self._shows_draft = False
        self._draft_timer.stop()
        self._drafts.stop()

    def _show_draft(self, show: Show) -> None:
        # The picture that is on stage is better than one that lacks the playhead's step.
        lacks_the_step = show.slides.abridged and self.anchor > show.steps[-1].anchor
        if lacks_the_step and self._picture_may_stay() and self.show.scene.view == show.scene.view:
            return
        self._keep_playing()
        self._shows_draft = True
        self._present(show.with_words_of(self.scene))

    def _keep_playing(self) -> None:
        if self._shows_draft and self.playback.playing:
            self._cue = _Cue(goal=self._goal())

    def _work_out(self) -> None:
        scene = self.scene
        self.look_ahead.stop()
        if not self.previewing and set(scene.chosen_steps) & set(scene.traits.slow_steps):
            self._draft_timer.start()
        self._previewed = self.scene if self.previewing else None
        if not self._grace.isActive():
            self._grace.start(_GRACE_MS)
        if self.scene_cache.is_working_on(self.scene):
            self.jobs.take_over(self.scene_cache.jobs)
        else:
            # An experiment on stage follows a drag too, as long as it can keep up.
            keeps_up = self.playback.step.slow and self.show.seconds < _LIVE_SECONDS
            brief = self.previewing and not keeps_up
            self.jobs.start(partial(_show_drawn_at, scene, brief, self.anchor))

    def _admit_delay(self) -> None:
        if not isinstance(self.show, MessageShow) and self._picture_may_stay():
            self.show_changed.emit()
        else:
            self._say(notices.waiting(self.scene))

    def _receive(self, job: Future[Show]) -> None:
        # A drag lets each preview finish and then catches up, so that the stage keeps moving.
        outrun = self._previewed is not None and self._previewed is not self.scene
        self._keep_playing()
        self._stop_drafts()
        try:
            show = job.result()
        except LessonError as error:
            self._has_failed = self._previewed is None
            self._give_up(str(error), error.remedy)
        except Exception:
            self._give_up(notices.failed(self.scene))
            raise
        else:
            self._present(show.with_words_of(self.scene))
        if outrun:
            self._follows_playhead = False
            self._work_out()

    def _say(self, message: str, remedy: Remedy | None = None) -> None:
        self._swap_in(MessageShow(self.scene, message, remedy))

    def _give_up(self, message: str, remedy: Remedy | None = None) -> None:
        self._say(message, remedy)
        self.settled.emit()

    def _swap_in(self, show: Show, at: Anchor | None = None, goal: int | None = None) -> None:
        self._grace.stop()
        self.show = show
        self.playback.load(show.steps, show.locate(at or self.anchor), goal)
        self.show_changed.emit()

    def _present(self, show: Show) -> None:
        (start, goal), self._cue = self._cue, _Cue()
        self._follows_playhead = False
        if not (self.previewing or self._shows_draft):
            self.scene_cache.keep(self.scene, show)
        if start and goal and show.steps[show.locate(start)].anchor >= start:
            self._swap_in(show, start, show.locate(goal))
        else:
            self._swap_in(show)
        self._follows_playhead = True
        if (
            self.anchor == END and not (self._shows_draft and show.slides.abridged)
        ) or self.playback.goal is not None:
            self._follow_playhead()
        if goal and not start and self.playback.index < show.locate(goal):
            self.playback.play(show.locate(goal))
        self.settled.emit()
