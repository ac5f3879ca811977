"""The session that is presented. Its edits go to a copy, and reach the lesson only if kept."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand

from engine.edits import prepared_words, remedies, what_ifs
from engine.lesson.schema import Scene
from engine.model import LessonError, Remedy, TableInUse
from gui.frames.frame import Frame
from gui.show.show import Show
from gui.show.slide import SuggestedEdit
from gui.show.steps import Anchor
from gui.state.document import START
from gui.state.live_changes import LiveChange, with_scenes
from gui.state.scene_cache import KEPT_EACH_SIDE
from gui.state.session import Change, Session
from gui.views import notices
from gui.views.controls.items import WhatIf


def _of_the_points_on_stage(change: Change) -> Change:
    """The change, of only the points that the audience sees.

    The rehearsed scene keeps the table that they are drawn from, or the clicked points that wait
    behind a drawn sample, so a live one can do without.
    """

    def changed(scene: Scene) -> Scene:
        try:
            after = change(scene)
        except TableInUse:
            return change(what_ifs.without_table(scene))
        is_drawn = scene.traits.fits_sample and scene.sample.kind != "points"
        is_written = after.sample.kind == "points" and after.points != scene.points
        if is_drawn and is_written and scene.points and not scene.world_is_table:
            return change(scene.revised(points=()))
        return after

    return changed


class _Done(QUndoCommand):
    """Something outside the lesson, such as a stroke of ink, that has been done already."""

    def __init__(self, replay: Callable[[bool], None]) -> None:
        super().__init__()
        self.replay, self._is_undone = replay, False

    def undo(self) -> None:
        self._is_undone = True
        self.replay(False)

    def redo(self) -> None:
        if self._is_undone:
            self.replay(True)


class LiveSession(Session):
    # Why a change was taken back, and the SuggestedEdit that would work, or None.
    refused = Signal(str, object)
    # The rehearsed lesson has a new scene.
    extended = Signal()
    # A rehearsed scene has come on stage, with nothing to undo.
    restarted = Signal()
    is_live = True

    def __init__(self, editor: Session, parent: QObject) -> None:
        self.rehearsed, self._editor = editor.lesson, editor
        self._anchor_before_changes = START
        # A quick refusal comes in the middle of an edit, an undo or a redo, too early to undo it.
        self._is_history_moving = False
        self._early_refusal: tuple[str, Remedy | None] | None = None
        # The wording of the questions that the scene on stage has come to.
        self._asked: set[str] = set()
        super().__init__(editor.lesson, parent, editor.scene_cache, editor.position)
        self.playback.speed = editor.playback.speed
        self.document.changed.connect(self._report_changes)
        self.document.history.indexChanged.connect(self._take_up_early_refusal)

    @property
    def has_live_changes(self) -> bool:
        """Whether the scene on stage differs from the rehearsed one."""
        return self.lesson is not self.rehearsed

    @property
    def rehearsed_anchor(self) -> Anchor:
        return self._anchor_before_changes if self.has_live_changes else self.anchor

    @property
    def rehearsed_scene(self) -> Scene:
        return self.rehearsed.scenes[self.scene_index]

    @property
    def next_scene(self) -> Scene | None:
        return next(iter(self.rehearsed.scenes[self.scene_index + 1 :]), None)

    def next_show(self) -> Show | None:
        """The next scene's show, if there is one and it is ready."""
        return self.scene_cache.get(self.next_scene) if self.next_scene else None

    def coming_frame(self) -> Frame | None:
        """The picture that the next step ends in, if there is one and it is ready."""
        if self.playback.index < self.playback.last:
            return self.show.frame(self.playback.index + 1, layout=self.layout)
        show = self.next_show()
        return show.frame(0, layout=self.layout) if show else None

    def select_scene(self, index: int, at: Anchor = START, animate: bool = False) -> None:
        self.set_changes_aside()
        self._show_rehearsed(index, at, animate)

    def _show_rehearsed(self, index: int, at: Anchor, animate: bool = False) -> None:
        self._asked.clear()
        self.document.history.clear()
        self.document.current = self.document.current._replace(lesson=self.rehearsed)
        super().select_scene(index, at, animate)
        self.restarted.emit()

    def note_done(self, replay: Callable[[bool], None]) -> None:
        """Lists a step among the live changes. `replay(False)` undoes it, and True redoes it."""
        self.document.history.push(_Done(replay))

    def _undo_change(self) -> None:
        """Undoes the latest change of the scene, but not what was written since."""
        history, later = self.document.history, []
        while isinstance(done := history.command(history.index() - 1), _Done):
            later.append(done.replay)
            history.undo()
        history.undo()
        for replay in reversed(later):
            replay(True)
            self.note_done(replay)

    def return_to_rehearsed(self) -> None:
        if self.has_live_changes:
            self.select_scene(self.scene_index, self._anchor_before_changes)

    def _live_change(self) -> LiveChange:
        scene = self.document.current.scene
        return LiveChange(self.rehearsed_scene, self.scene_index, scene, self.anchor)

    def _report_changes(self) -> None:
        """Changes that cancel each other count as none."""
        differs = self.has_live_changes and self.document.current.scene != self.rehearsed_scene
        self._editor.live_changes.set_on_stage(self._live_change() if differs else None)

    def set_changes_aside(self) -> None:
        self._report_changes()
        self._editor.live_changes.leave_stage()

    def bring_back(self) -> None:
        """Shows the changes that were set aside last. Those on stage become the oldest."""
        if not self._editor.live_changes.aside:
            return
        self._report_changes()  # with the step that the playhead is at by now
        change = self._editor.live_changes.next_to_bring_back()
        self._show_rehearsed(change.place_in(self.rehearsed), change.anchor)
        self.edit("bring back", lambda _: change.scene, after=change.anchor, only_adds=True)

    def keep_as_scene(self) -> None:
        """Adds the changed scene to the lesson after the rehearsed one, and goes on in it."""
        if not self.has_live_changes:
            return
        kept, before = self._live_change(), self.rehearsed
        try:
            after = with_scenes(before, [kept])
        except LessonError as error:
            self.refuse(error)
            return
        # The editor may have been used meanwhile.
        edited = self._editor.lesson
        if not self._editor.edit_lesson(
            "keep the live changes",
            lambda lesson: after if lesson is before else with_scenes(lesson, [kept]),
            kept.place_in(edited) + 1,
            kept.anchor,
        ):
            return  # The editor has said why it cannot take another scene.
        self._editor.live_changes.note_kept([kept], edited)
        self.rehearsed = after
        self.extended.emit()
        self._show_rehearsed(kept.place + 1, kept.anchor)
        self.noticed.emit(notices.kept_as_scene(kept.scene, kept.place + 2), False)

    def try_out(self, what_if: WhatIf, value: Any) -> None:
        if what_if.is_slider or value not in what_if.chosen or what_if.toggles:
            after = what_if.after(self.anchor) if what_if.after else None
            self.edit(f"change {what_if.name}", what_if.change(self.anchor, value), after=after)
        else:
            self.end_preview()

    def _as_live(self, change: Change, only_adds: bool = False) -> Change:
        change, prepared = _of_the_points_on_stage(change), self.rehearsed_scene

        def changed(scene: Scene) -> Scene:
            after = change(scene)
            return scene if after == scene else prepared_words.that_hold(after, prepared, only_adds)

        return changed

    def edit(self, text: str, change: Change, *, only_adds: bool = False, **places: Any) -> bool:
        self._anchor_before_changes = self.rehearsed_anchor
        before = self.lesson
        super().edit(text, self._as_live(change, only_adds), **places)
        return self.lesson is not before  # A change that was refused at once is undone by now.

    def preview(self, change: Change, at: Anchor | None = None) -> None:
        super().preview(self._as_live(change), at)

    def _follow_document(self) -> None:
        self._is_history_moving = True
        super()._follow_document()
        self._is_history_moving = False

    def _take_up_early_refusal(self) -> None:
        refusal, self._early_refusal = self._early_refusal, None
        if refusal:
            self._give_up(*refusal)

    def _give_up(self, message: str, remedy: Remedy | None) -> None:
        """Takes back a change that cannot work, so that the picture before it stays."""
        if self.previewing:
            return  # The edit that ends the drag meets the same refusal.
        if not self.has_live_changes:
            super()._give_up(message, remedy)
            return
        if self._is_history_moving:
            self._early_refusal = message, remedy
            return
        failed = self.scene
        self._undo_change()
        offer = None
        if remedy:
            mended = remedies.nearest_working(failed, self.scene, remedy)
            text = notices.try_instead(failed, mended)
            offer = SuggestedEdit(text, lambda _: mended) if mended != self.scene else None
        self.refused.emit(message, offer)

    def _follow_playhead(self) -> None:
        super()._follow_playhead()
        if self.playback.steps is self.show.steps and not self.loader.is_waiting:
            asked = self.show.script.asked.items()
            self._asked.update(q.ask for q, index in asked if index <= self.playback.index)

    def _swap_in(self, at: Anchor | None = None, goal: int | None = None) -> None:
        """A new point never takes the playhead past a question that is still to be asked."""
        show, target = self.show, at or self.anchor
        end = show.locate(target) if goal is None else goal
        due = [i for q, i in show.script.asked.items() if i <= end and q.ask not in self._asked]
        if not (due and (self.has_live_changes or self.previewing)):
            super()._swap_in(at, goal)
        else:
            super()._swap_in(min(target, show.steps[min(due)].anchor), min(due))

    def _keeps_picture(self) -> bool:
        """Keeps the old picture on stage while a live change is worked out."""
        return self.has_live_changes

    def _plan(self) -> None:
        self.scene_cache.plan(
            self.rehearsed.scenes, self.scene_index, KEPT_EACH_SIDE, self._should_pause_preparing
        )

    def _should_pause_preparing(self) -> bool:
        """Whether background work should pause. The next scene is prepared even in an animation."""
        if self.next_scene is None or self.next_show():
            return not self.at_rest
        return self.previewing or self.jobs.busy
