"""The open lesson, its file and its history."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from engine.lesson import files
from engine.lesson.schema import Lesson, Scene
from gui.show.steps import Anchor

# Before the first step of any show, and after the last.
START = Anchor(-1, 0)
END = Anchor(2**62, 0)


class Snapshot(NamedTuple):
    """A lesson, and the place in it that shows what an edit did."""

    lesson: Lesson
    scene_index: int = 0
    anchor: Anchor = START

    @property
    def scene(self) -> Scene:
        return self.lesson.scenes[self.scene_index]


class _Edit(QUndoCommand):
    def __init__(
        self, text: str, document: "Document", before: Snapshot, after: Snapshot, continues: bool
    ) -> None:
        super().__init__(text)
        self._document, self._before, self._after = document, before, after
        self._continues = continues

    def id(self) -> int:
        return 0  # Qt offers to merge only commands that have one.

    def mergeWith(self, later: QUndoCommand) -> bool:
        assert isinstance(later, _Edit)
        same = (later.text(), later._after.scene_index) == (self.text(), self._after.scene_index)
        if joins := same and later._continues:
            self._after = later._after
        return joins

    def redo(self) -> None:
        self._document.go_to(self._after)

    def undo(self) -> None:
        self._document.go_to(self._before)


def _stamp_of(path: Path | None) -> tuple[int, int] | None:
    try:
        status = path.stat() if path else None
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if status else None


class Document(QObject):
    changed = Signal()
    # After `changed`, if the scene on stage has another index.
    scene_switched = Signal()
    # The path has changed, or whether there are unsaved changes.
    file_changed = Signal()
    # Another lesson has taken this one's place.
    replaced = Signal()

    def __init__(self, lesson: Lesson, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.file_changed)
        self.current = Snapshot(lesson)
        self.path: Path | None = None
        # The file that holds the lesson, even if that is a built-in.
        self.source: Path | None = None
        self._stamp: tuple[int, int] | None = None

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.current.lesson.title or "Untitled"

    @property
    def changed_on_disk(self) -> bool:
        """Whether another program or window has written the file since."""
        return _stamp_of(self.path) not in (self._stamp, None)

    def go_to(self, snapshot: Snapshot) -> None:
        earlier, self.current = self.current, snapshot
        self.changed.emit()
        if snapshot.scene_index != earlier.scene_index:
            self.scene_switched.emit()

    def commit(self, text: str, before: Anchor, after: Snapshot, continues: bool = False) -> None:
        self.history.push(_Edit(text, self, self.current._replace(anchor=before), after, continues))

    def replace(self, lesson: Lesson) -> None:
        self.path = self.source = None
        self.history.clear()
        self.go_to(Snapshot(lesson))
        self.replaced.emit()
        self.file_changed.emit()

    def open(self, path: Path) -> None:
        self.replace(files.load(path))
        self.set_file(path)

    def set_file(self, path: Path) -> None:
        """Notes where the lesson came from. A built-in gets no path, so saving never changes it."""
        built_in = path.resolve() in map(Path.resolve, files.built_ins().values())
        self.source = path.resolve()
        self.path = None if built_in else self.source
        self._stamp = _stamp_of(self.path)
        self.file_changed.emit()

    def save(self, path: Path) -> None:
        files.save(self.current.lesson, path)
        self.path, self._stamp = path.resolve(), _stamp_of(path)
        self.source = self.path
        self.history.setClean()
        self.file_changed.emit()
