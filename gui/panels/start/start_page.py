"""The start page: the lecturer's own files, the course and the examples."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QIcon, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from engine.lesson import files
from engine.model import LessonError
from engine.progress import Progress
from engine.words import counted, printable
from gui.panels.editor.file_commands import FileCommands
from gui.panels.start import course
from gui.panels.widgets.focus_keys import is_shortcut_override
from gui.panels.widgets.gallery import Gallery, Tile
from gui.panels.widgets.icons import icon
from gui.panels.widgets.layouts import Scrolling, hbox, vbox
from gui.panels.widgets.notes import Note
from gui.panels.widgets.thumbnails import Thumbnails
from gui.state.jobs import Jobs

_TILE_WIDTH = 270
_HEADING_ROOM = 40


def _lecture_at(path: Path) -> course.Lecture | None:
    return course.lectures().get(path.stem) if path == files.built_ins().get(path.stem) else None


def _unread_tile(path: Path) -> Tile:
    """What can be said of a lesson without reading it."""
    if lecture := _lecture_at(path):
        title = f"{course.number_of(path.stem)}  {lecture.title}"
        return Tile(
            None, title, " ", lecture.teaches, (course.needs_of(lecture), lecture.reading())
        )
    return Tile(None, path.stem, " ")


def _tile_of(path: Path, progress: Progress) -> Tile:
    try:
        lesson = files.load(path)
    except LessonError:
        return Tile(None, path.name, "Cannot be opened")
    if lecture := _lecture_at(path):
        scene, length = lecture.pictured_scene(lesson), lecture.length(len(lesson.scenes))
        return _unread_tile(path)._replace(scene=scene, detail=length)
    title, detail = printable(lesson.title), counted(len(lesson.scenes), "scene")
    middle = lesson.scenes[len(lesson.scenes) // 2]
    if path in files.built_ins().values():
        return Tile(middle, title, detail)
    # The file's name comes first, as copies of one lesson all have its title.
    return Tile(middle, path.stem, f"{detail}  ·  {title}" if title else detail)


def _labelled_button(picture: QIcon, text: str) -> QPushButton:
    made = QPushButton(picture, f" {text}")
    made.setIconSize(QSize(18, 18))
    return made


class LessonGallery(Gallery):
    """One section of the start page. It is as tall as its tiles, so that only the page scrolls."""

    chosen = Signal(Path)
    # The area, in the section's parent, of the tile that the keyboard is on.
    tile_focused = Signal(QRect)

    def __init__(self, name: str, thumbnails: Thumbnails, text_lines: int) -> None:
        super().__init__(name, thumbnails, _TILE_WIDTH, marks_current=False)
        self.text_lines = text_lines
        self.heading = Note(name, role="subheading")
        self.heading.setContentsMargins(3, 12, 0, 0)
        self.paths: Sequence[Path] = ()
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._choose)

    def set_lessons(self, paths: Sequence[Path], tiles: dict[Path, Tile]) -> None:
        if paths != self.paths:
            self.forget_old_pictures()
        self.paths = paths
        shown = [tiles.get(path) or _unread_tile(path) for path in paths]
        # A lecture may be among the recent files too, where a tile has less room.
        is_short = self.text_lines == Gallery.text_lines
        self.set_tiles([Tile(*tile[:3]) for tile in shown] if is_short else shown)
        self.heading.setVisible(bool(paths))
        self.setVisible(bool(paths))
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(self.height_of_tiles() + 2)

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self.paths[index.row()])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _report_tile(self) -> None:
        self.tile_focused.emit(self.tile_area(self.row).translated(self.pos()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._report_tile()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, before = event.key(), self.row
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose(self.currentIndex())
            return
        super().keyPressEvent(event)
        self._report_tile()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.row == before:
            self.focusNextPrevChild(key == Qt.Key.Key_Down)
            event.accept()


class StartPage(QFrame):
    dismissed = Signal()

    def __init__(
        self, file_commands: FileCommands, thumbnails: Thumbnails, actions: Sequence[QAction]
    ) -> None:
        super().__init__()
        self._file_commands = file_commands
        self._tiles: dict[Path, Tile] = {}
        self._reading = Path()
        self.jobs = Jobs(self, pause_while=lambda: False)
        self.jobs.finished.connect(self._receive)
        self.sections = [
            LessonGallery("Your recent files", thumbnails, text_lines=2),
            *(LessonGallery(heading, thumbnails, text_lines=6) for heading in course.parts()),
            LessonGallery("Examples", thumbnails, text_lines=2),
        ]
        self.back = _labelled_button(icon("arrow-left"), "Back to the stage")
        self.back.clicked.connect(self.dismissed)

        top = hbox((Note("Lessons", role="headline"), 1), margins=(29, 18, 42, 4))
        for action in actions:
            top.addWidget(button := _labelled_button(action.icon(), action.iconText()))
            button.clicked.connect(action.trigger)
        top.addSpacing(12)
        top.addWidget(self.back)
        sections = QWidget()
        sections.setObjectName("sections")
        column = vbox(on=sections, margins=(26, 0, 16, 16), spacing=2)
        for section in self.sections:
            column.addWidget(section.heading)
            column.addWidget(section)
            section.chosen.connect(file_commands.open)
            section.tile_focused.connect(self._scroll_to)
        books = Note(course.BOOKS)
        books.setContentsMargins(7, 0, 0, 0)
        column.insertWidget(column.indexOf(self.sections[-2]) + 1, books)
        column.addStretch()
        self._scrolling = scrolling = Scrolling(sections)
        # Tiles shrink with the width, so a bar that came and went could do so without end.
        scrolling.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = scrolling.verticalScrollBar()
        bar.setEnabled(False)
        bar.rangeChanged.connect(lambda low, high: bar.setEnabled(high > low))
        vbox(top, scrolling, on=self)

    def showEvent(self, event: QShowEvent) -> None:
        built_ins = files.built_ins().values()
        self._tiles = {path: tile for path, tile in self._tiles.items() if path in built_ins}
        self._fill_sections()
        next(section for section in self.sections if section.paths).setFocus()

    def _fill_sections(self) -> None:
        """Shows the tiles that are known, and starts reading the next lesson that has none."""
        built_ins = files.built_ins()
        parts = [[built_ins.pop(name) for name in names] for names in course.parts().values()]
        listed = self._file_commands.recent(), *parts, list(built_ins.values())
        for section, paths in zip(self.sections, listed, strict=True):
            section.set_lessons(paths, self._tiles)
        if unread := [path for paths in listed for path in paths if path not in self._tiles]:
            self._reading = unread[0]
            self.jobs.start(partial(_tile_of, self._reading))

    def _scroll_to(self, tile: QRect) -> None:
        self._scrolling.ensureVisible(0, tile.center().y(), 0, tile.height() // 2 + _HEADING_ROOM)

    def _receive(self, job: Future[Tile]) -> None:
        self._tiles[self._reading] = job.result()
        self._fill_sections()

    def event(self, event: QEvent) -> bool:
        """Keeps plain keys from the window's shortcuts, which would act on the hidden stage."""
        if is_shortcut_override(event):
            held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
            is_function_key = Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12
            event.setAccepted(not (event.modifiers() & held or is_function_key))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
