"""Whether a change of the axes, the words or the class goes to the whole lesson."""

from PySide6.QtCore import QObject, Signal

from engine.lesson.schema import OF_THE_PLANE
from gui.state.document import Document


class Scope(QObject):
    """Holds the choice of "this scene only" for a scene that does not differ yet."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._apart: set[str] = set()
        self._place = self._current_place()
        document.changed.connect(self._follow_document)
        document.replaced.connect(self._reset)

    @property
    def lesson_wide(self) -> list[str]:
        """The keys whose changes go to the lesson, if the scene follows it."""
        return [key for key in OF_THE_PLANE if key not in self._apart]

    def choose(self, key: str, lesson_wide: bool) -> None:
        (self._apart.discard if lesson_wide else self._apart.add)(key)
        self.changed.emit()

    def _current_place(self) -> tuple[int, int]:
        current = self._document.current
        return current.scene_index, len(current.lesson.scenes)

    def _follow_document(self) -> None:
        if self._place != self._current_place():
            self._reset()

    def _reset(self) -> None:
        self._place = self._current_place()
        self._apart.clear()
        self.changed.emit()
