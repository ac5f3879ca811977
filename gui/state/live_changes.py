"""Live changes that were made while presenting and not kept, so that none is lost unasked."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.edits import scene_list
from engine.lesson.schema import Lesson, Scene
from gui.show.steps import Anchor
from gui.state.document import Document
from gui.views import notices

SET_ASIDE = "Your live changes are set aside. Scene → “Add the live changes as scenes” keeps them."


class LiveChange(NamedTuple):
    """A scene as it was changed while presenting."""

    # The scene that it started from, and that scene's place at the time.
    origin: Scene
    place: int
    scene: Scene
    anchor: Anchor

    def place_in(self, lesson: Lesson) -> int:
        """Where its origin stands now, or stood if the lesson no longer has it."""
        places = (i for i, scene in enumerate(lesson.scenes) if scene is self.origin)
        return next(places, min(self.place, len(lesson.scenes) - 1))


def with_scenes(lesson: Lesson, changes: Sequence[LiveChange]) -> Lesson:
    """The lesson with each change as a new scene after its origin."""
    # From the back, so that an origin that was edited since is still found by its place.
    for change in sorted(changes, key=lambda each: each.place_in(lesson))[::-1]:
        scene = change.scene.revised(title=notices.what_if_title(change.scene))
        lesson = scene_list.insert_scenes(lesson, change.place_in(lesson) + 1, scene)
    return lesson


class _KeepEdit(NamedTuple):
    """An edit that made scenes of some changes."""

    before: Lesson
    after: Lesson
    kept: Sequence[LiveChange]


class LiveChanges(QObject):
    """The live changes that have not been added to the lesson as scenes."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        # The latest comes last.
        self.aside: list[LiveChange] = []
        self._on_stage: LiveChange | None = None
        self._keep_edits: list[_KeepEdit] = []
        self._lesson = document.current.lesson
        document.changed.connect(self._follow_history)
        document.replaced.connect(self.clear)

    @property
    def unkept(self) -> list[LiveChange]:
        """Those that were set aside, and the one that is being presented."""
        if self._on_stage is None:
            return list(self.aside)
        return [*self._aside_but([self._on_stage]), self._on_stage]

    def _aside_but(self, others: Sequence[LiveChange]) -> list[LiveChange]:
        return [each for each in self.aside if all(each.scene != o.scene for o in others)]

    def set_on_stage(self, change: LiveChange | None) -> None:
        self._on_stage = change
        self.changed.emit()

    def set_aside(self, *changes: LiveChange) -> None:
        self.aside = [*self._aside_but(changes), *changes]
        self.changed.emit()

    def leave_stage(self) -> None:
        """Sets the change on stage aside, if there is one."""
        self.aside = self.unkept
        self.set_on_stage(None)

    def next_to_bring_back(self) -> LiveChange:
        """The latest that is set aside. It and the one on stage become the oldest."""
        on_stage = [self._on_stage] if self._on_stage else []
        *others, latest = self._aside_but(on_stage) or self.aside
        self.aside = [latest, *(each for each in on_stage if each.scene != latest.scene), *others]
        return latest

    def note_kept(self, kept: Sequence[LiveChange], before: Lesson) -> None:
        """Notes that the last edit made scenes of these, so that its undo sets them aside again."""
        self._keep_edits.append(_KeepEdit(before, self._lesson, kept))
        self.aside = self._aside_but(kept)
        self.set_on_stage(None)

    def clear(self) -> None:
        self.aside, self._keep_edits = [], []
        self.set_on_stage(None)

    def _follow_history(self) -> None:
        was, now = self._lesson, self._document.current.lesson
        self._lesson = now
        for before, after, kept in self._keep_edits:
            if was is after and now is before:
                self.set_aside(*kept)
            elif was is before and now is after:
                self.aside = self._aside_but(kept)
                self.changed.emit()
