"""Works out the show of a scene in the background, and decides what is on stage meanwhile."""

from collections.abc import Callable
from concurrent.futures import Future
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engine.lesson.schema import Scene
from engine.model import LessonError, Remedy
from engine.progress import Progress
from engine.words import duration
from gui.show.message import MessageShow
from gui.show.show import Show
from gui.show.steps import Anchor
from gui.state.drafts import Drafts
from gui.state.jobs import Jobs
from gui.state.look_ahead import with_slow_pictures
from gui.state.scene_cache import SceneCache
from gui.views import notices
from gui.views.shows import show_of

# So long the old picture always stays while the new one is worked out.
_GRACE_MS = 400
# After this time, drafts stand in for a show whose experiments are still running.
_DRAFT_MS = 150
# An experiment on stage follows a drag if it takes less than this.
_LIVE_SECONDS = 0.2


class State(Enum):
    # The stage shows the scene.
    READY = auto()
    # A job is under way: for the scene, or for one that a drag has passed through.
    WORKING = auto()
    PREVIEWING = auto()
    # The stage shows a draft, while the job runs on.
    DRAFTED = auto()
    # The stage says why the scene is refused, which other words would not change.
    REFUSED = auto()
    # The stage says why the job ended without a show.
    STOPPED = auto()


def _show_drawn_at(scene: Scene, brief: bool, anchor: Anchor, progress: Progress) -> Show:
    show = show_of(scene, progress, brief=brief)
    return with_slow_pictures(show, show.locate(anchor), progress)


class Loader(QObject):
    # It has taken a scene, whose show may follow at once.
    began = Signal()
    # `show` is that of the scene, or a draft. It carries whether a draft was on stage before.
    arrived = Signal(bool)
    # `show` is a message, or an older show with new words.
    substituted = Signal()
    # The job takes long, and the old picture stays.
    delayed = Signal()
    # The job has ended without a show. It carries the reason, and any remedy, for `explain`.
    failed = Signal(str, object)
    # The scene has its show or a draft, or the reason why it has none.
    settled = Signal()

    def __init__(
        self,
        parent: QObject,
        scene: Scene,
        cache: SceneCache,
        playhead: Callable[[], Anchor],
        keeps_picture: Callable[[], bool],
    ) -> None:
        """While `keeps_picture` is true, no message replaces the old picture during a job."""
        super().__init__(parent)
        self.scene, self.state = scene, State.STOPPED
        self.show: Show = MessageShow(scene, "")
        self.jobs, self._drafts = Jobs(self), Drafts(self)
        self._cache, self._playhead, self._keeps_picture = cache, playhead, keeps_picture
        # The scene that the job was started for, and whether the latest one is only a preview.
        self._job_scene, self._is_preview = scene, False
        self._draft_timer = QTimer(self, singleShot=True, interval=_DRAFT_MS)
        self._draft_timer.timeout.connect(lambda: self._drafts.start(self.scene))
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(self._admit_delay)
        self._drafts.made.connect(self._receive_draft)
        self.jobs.finished.connect(self._receive)

    @property
    def is_waiting(self) -> bool:
        """Whether the stage does not show the scene yet, not even as a draft."""
        return self.state in (State.WORKING, State.PREVIEWING)

    @property
    def has_result(self) -> bool:
        return self.state in (State.READY, State.DRAFTED)

    @property
    def status(self) -> str:
        """A few words on the job that is under way."""
        left = self.jobs.seconds_left
        doing = "Still running the experiments" if self.has_result else "Working it out"
        return doing + ("…" if left is None else f": about {duration(left)} left")

    def load(self, scene: Scene, is_preview: bool) -> None:
        before, self.scene, self._is_preview = self.scene, scene, is_preview
        cached = self._cache.get(scene)
        is_unsettled = self.state in (State.WORKING, State.DRAFTED, State.REFUSED)
        if is_unsettled and not (is_preview or cached) and scene.differs_only_in_words(before):
            self._change_words(before)
            return
        self._stop_drafts()
        show, is_behind = self.show, is_preview and self.state is State.PREVIEWING
        self.state = State.PREVIEWING if is_preview else State.WORKING
        self.began.emit()
        suffices = not isinstance(show, MessageShow) and (is_preview or not show.slides.abridged)
        if ready := show if suffices and scene == show.scene else cached:
            self.jobs.cancel()
            self._arrive(ready, State.READY)
        elif not is_behind:
            self._start()

    def cancel(self) -> None:
        if self.jobs.busy:
            self.jobs.cancel()
            self._give_up(State.STOPPED, "Cancelled. Undo, or change the scene, to go on.")

    def explain(self, message: str, remedy: Remedy | None) -> None:
        """Puts the reason why the scene has no show on stage."""
        self._substitute(MessageShow(self.scene, message, remedy))
        self.settled.emit()

    def close(self) -> None:
        self._grace.stop()
        self._stop_drafts()
        self.jobs.close()
        self._drafts.jobs.close()
        self.state = State.STOPPED

    def _change_words(self, before: Scene) -> None:
        """The running job, or the refusal, holds for the new scene too."""
        self.began.emit()
        if self.state is State.DRAFTED:
            self._arrive(self.show, State.DRAFTED)
        elif self.show.scene.differs_only_in_words(before):
            self._substitute(self.show.with_words_of(self.scene))
        if self.state is State.REFUSED:
            self.settled.emit()

    def _start(self) -> None:
        scene = self._job_scene = self.scene
        if not self._is_preview and set(scene.chosen_steps) & set(scene.traits.slow_steps):
            self._draft_timer.start()
        if not self._grace.isActive():
            self._grace.start()
        if self._cache.is_working_on(scene):
            self.jobs.take_over(self._cache.jobs)
            return
        show, anchor = self.show, self._playhead()
        keeps_up = show.steps[show.locate(anchor)].slow and show.seconds < _LIVE_SECONDS
        self.jobs.start(partial(_show_drawn_at, scene, self._is_preview and not keeps_up, anchor))

    def _receive(self, job: Future[Show]) -> None:
        # A drag lets each preview finish and then catches up, so that the stage keeps moving.
        is_outrun = self._is_preview and self._job_scene is not self.scene
        self._stop_drafts()
        try:
            show = job.result()
        except LessonError as error:
            state = State.STOPPED if self._is_preview else State.REFUSED
            self._give_up(state, str(error), error.remedy)
        except Exception:
            self._give_up(State.STOPPED, notices.failed(self.scene))
            raise
        else:
            self._arrive(show, State.READY)
        if is_outrun:
            self.state = State.PREVIEWING
            self._start()

    def _receive_draft(self, draft: Show) -> None:
        # The picture that is on stage is better than one that lacks the playhead's step.
        lacks_the_step = draft.slides.abridged and self._playhead() > draft.steps[-1].anchor
        is_same_view = self.show.scene.view == draft.scene.view
        if not (lacks_the_step and is_same_view and self._picture_may_stay()):
            self._arrive(draft, State.DRAFTED)

    def _stop_drafts(self) -> None:
        self._draft_timer.stop()
        self._drafts.jobs.cancel()

    def _picture_may_stay(self) -> bool:
        """It may if it is still right, or if a drag is about to replace it."""
        return self._is_preview or self._keeps_picture() or self.show.scene == self.scene

    def _admit_delay(self) -> None:
        if not isinstance(self.show, MessageShow) and self._picture_may_stay():
            self.delayed.emit()
        else:
            self._substitute(MessageShow(self.scene, notices.waiting(self.scene)))

    def _arrive(self, show: Show, state: State) -> None:
        self._grace.stop()
        follows_draft, self.state = self.state is State.DRAFTED, state
        self.show = show.with_words_of(self.scene)
        if state is State.READY and not self._is_preview:
            self._cache.keep(self.scene, self.show)
        self.arrived.emit(follows_draft)
        self.settled.emit()

    def _substitute(self, show: Show) -> None:
        self._grace.stop()
        self.show = show
        self.substituted.emit()

    def _give_up(self, state: State, message: str, remedy: Remedy | None = None) -> None:
        self._stop_drafts()
        self.state = state
        self.failed.emit(message, remedy)
