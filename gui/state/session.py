"""The session: applies edits to the open lesson, and holds its show and the playhead."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.edits import change_space
from engine.edits.lesson_wide import Outcome, apply_to_all, with_edited_scene
from engine.lesson.schema import Lesson, Scene
from engine.model import LessonError, Remedy
from gui.frames.frame import Frame
from gui.frames.geometry import WHOLE
from gui.frames.layout import WIDESCREEN, Layout
from gui.frames.zooming import zoomed
from gui.show.show import Show
from gui.show.slide import Slide
from gui.show.steps import Anchor
from gui.state.document import END, START, Document, Snapshot
from gui.state.live_changes import LiveChanges
from gui.state.live_ink import LiveInk
from gui.state.loader import Loader, State
from gui.state.look_ahead import LookAhead
from gui.state.playback import Playback
from gui.state.scene_cache import SceneCache
from gui.state.scope import Scope
from gui.state.side_effects import Narrowing, changes_only_axes, lesson_notice, scene_notice

Change = Callable[[Scene], Scene]


class _Autoplay(NamedTuple):
    """What plays as soon as a show is ready. Without a start, it plays on from the playhead."""

    start: Anchor | None = None
    goal: Anchor | None = None


class Session(QObject):
    scene_changed = Signal()
    show_changed = Signal()
    layout_changed = Signal()
    # The scene has its show, or the reason why it has none.
    settled = Signal()
    closing = Signal()
    # A sentence for the lecturer, and whether it reports a refusal.
    noticed = Signal(str, bool)
    # Whether it is being presented. A live edit stays in its own scene, and goes on from what the
    # audience has seen: points keep their labels, their pass, and the words of their rounds.
    is_live = False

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
        self.scene_cache = scene_cache or SceneCache(self)
        # Where the playhead belongs. It outlasts an edit that cuts the run short for a moment.
        self.anchor = self.document.current.anchor
        scene = self.document.current.scene
        self.loader = Loader(
            self, scene, self.scene_cache, lambda: self.anchor, self._keeps_picture
        )
        self.jobs, self.look_ahead = self.loader.jobs, LookAhead(self)
        self.playback = Playback(self.show.steps, self)
        # For the show that is under way, and for the change that is about to be made.
        self._autoplay = self._next_autoplay = _Autoplay()
        # While a new show is put on stage, the playhead moves without the lecturer.
        self._is_swapping = False
        self._narrowing: Narrowing | None = None
        self.layout = WIDESCREEN
        self._framed: tuple[object, Frame] = None, Frame(())
        # The part of the plane that is in sight.
        self.window = WHOLE
        self.live_changes = LiveChanges(self.document)
        self.live_ink = LiveInk(self.document)
        self.document.changed.connect(self._follow_document)
        self.loader.began.connect(self._announce_scene)
        self.loader.arrived.connect(self._present)
        self.loader.substituted.connect(self._swap_in)
        self.loader.failed.connect(self._give_up)
        self.loader.delayed.connect(self.show_changed)
        self.loader.settled.connect(self.settled)
        self.playback.moved.connect(self._follow_playhead)
        self._follow_document()

    @property
    def lesson(self) -> Lesson:
        return self.document.current.lesson

    @property
    def scene(self) -> Scene:
        """The document's scene, or during a drag the one that it would become."""
        return self.loader.scene

    @property
    def show(self) -> Show:
        return self.loader.show

    @property
    def slide(self) -> Slide:
        """That of the playhead's step."""
        return self.show.slide(self.playback.index)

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
        self._next_autoplay = _Autoplay(at, at) if animate else _Autoplay()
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
        only_adds: bool = False,
    ) -> bool:
        """One undoable step that changes the scene on stage. Returns whether anything changed.

        The playhead goes to `after`, by way of `play_from` if given, and on undo to `before`.
        An edit that `continues` joins the step before it, if that has the same text and scene.
        One that `only_adds` a point or a label leaves the questions of a talk in place.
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
            self._next_autoplay = _Autoplay(play_from, after)
        elif after is None and self.playback.playing:
            self._next_autoplay = _Autoplay(goal=self._goal())
        start, earlier, index = saved, self._narrowing, saved.scene_index
        is_of_axes = not self.is_live and changes_only_axes(saved.scene, scene)
        if is_of_axes and earlier and earlier.is_continued(saved.lesson, index):
            start = saved._replace(lesson=earlier.before)
            scene = change_space(start.scene, scene.space)
        lesson, offered = with_edited_scene(start.lesson, index, scene), self.scope.offered
        narrowing = Narrowing(start.lesson, lesson, index)
        self._narrowing = narrowing if is_of_axes and narrowing.has_lost_points else None
        snapshot = Snapshot(lesson, index, after or self.anchor)
        self.document.commit(text, before or self.anchor, snapshot, continues)
        if not self.is_live:
            self.scope.offer(saved.lesson, offered)
            if lost := scene_notice(start.scene, scene):
                self.noticed.emit(lost, False)
        return True

    def apply_to_all(self) -> None:
        """Gives every scene what the latest edits have changed in this one."""
        values = {key: getattr(self.scene, key) for key in self.scope.offered}
        text = f"apply the {self.scope.nouns} to all scenes"
        self.edit_shared(text, lambda lesson: apply_to_all(lesson, values))

    def edit_shared(
        self, text: str, change: Callable[[Lesson], Outcome], continues: bool = False
    ) -> None:
        """One undoable step that changes what the lesson sets, and leaves the playhead alone."""
        with self.refusing():
            outcome = change(before := self.lesson)
            if outcome.lesson != before:
                goal = self._goal() if self.playback.playing else None
                self._next_autoplay = _Autoplay(goal=goal)
                snapshot = Snapshot(outcome.lesson, self.scene_index, self.anchor)
                self.document.commit(text, self.anchor, snapshot, continues)
            if notice := lesson_notice(before, outcome):
                self.noticed.emit(notice, False)

    def edit_lesson(
        self, text: str, change: Callable[[Lesson], Lesson], index: int, at: Anchor | None = None
    ) -> bool:
        """One undoable step that ends in the scene at an index. Returns whether it was made."""
        before = self.lesson
        with self.refusing():
            snapshot = Snapshot(change(before), index, at or self.anchor)
            self.document.commit(text, self.anchor, snapshot)
        return self.lesson is not before

    def refuse(self, reason: str | LessonError) -> None:
        self.end_preview()
        self.noticed.emit(str(reason), True)

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """A LessonError ends the block, and becomes a notice."""
        try:
            yield
        except LessonError as error:
            self.refuse(error)

    def preview(self, change: Change, at: Anchor | None = None) -> None:
        """Show what an edit would give, without making it."""
        try:
            scene = change(self.document.current.scene)
        except LessonError:
            return  # The edit that ends the gesture reports it.
        self.anchor = at or self.anchor
        self.loader.load(scene, scene is not self.document.current.scene)

    def end_preview(self) -> None:
        if self.previewing:
            self.loader.load(self.document.current.scene, is_preview=False)
        else:
            self.scene_changed.emit()  # so that a field drops what was typed into it

    def close(self) -> None:
        self.closing.emit()
        # An undo stack reports on itself even while it is being destroyed.
        self.document.history.blockSignals(True)
        self.playback.seek(0)
        self.loader.close()
        self.look_ahead.jobs.close()
        if self.scene_cache.parent() is self:
            self.scene_cache.close()

    def _plan(self) -> None:
        self.scene_cache.plan(self.lesson.scenes, self.scene_index, 1, lambda: not self.at_rest)

    def _keeps_picture(self) -> bool:
        return False

    def _give_up(self, message: str, remedy: Remedy | None) -> None:
        self.loader.explain(message, remedy)

    def _goal(self) -> Anchor:
        goal = self.playback.goal
        return END if goal in (None, self.playback.last) else self.playback.steps[goal].anchor

    def _follow_document(self) -> None:
        self._autoplay, self._next_autoplay = self._next_autoplay, _Autoplay()
        self.anchor = self.document.current.anchor
        self._plan()
        self.loader.load(self.document.current.scene, is_preview=False)
        self.scene_cache.start_next()

    def _follow_playhead(self) -> None:
        if not (self.previewing or self.loader.is_waiting):
            self.look_ahead.follow(self.show, self.playback.index)
        if self.loader.has_result and not self._is_swapping:
            self.anchor = self.playback.step.anchor

    def _announce_scene(self) -> None:
        if self.loader.is_waiting:
            self.look_ahead.stop()
        self.scene_changed.emit()

    def _swap_in(self, at: Anchor | None = None, goal: int | None = None) -> None:
        self._is_swapping = True
        self.playback.load(self.show.steps, self.show.locate(at or self.anchor), goal)
        self.show_changed.emit()
        self._is_swapping = False

    def _present(self, follows_draft: bool) -> None:
        """Puts the scene's show on stage, and plays what has been waiting for it."""
        show, (start, goal), self._autoplay = self.show, self._autoplay, _Autoplay()
        if follows_draft and self.playback.playing:
            start, goal = None, self._goal()
        if start and goal and show.steps[show.locate(start)].anchor >= start:
            self._swap_in(start, show.locate(goal))
        else:
            self._swap_in()
        lacks_its_end = self.loader.state is State.DRAFTED and show.slides.abridged
        if (self.anchor == END and not lacks_its_end) or self.playback.goal is not None:
            self._follow_playhead()
        if goal and not start and self.playback.index < show.locate(goal):
            self.playback.play(show.locate(goal))
