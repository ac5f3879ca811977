"""The lesson's scenes, beside the stage."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from gui.panels.widgets.actions import Key
from gui.panels.widgets.buttons import button
from gui.panels.widgets.focus_keys import is_shortcut_override
from gui.panels.widgets.gallery import Gallery, scene_tiles
from gui.panels.widgets.layouts import hbox, vbox
from gui.panels.widgets.thumbnails import Thumbnails
from gui.state import scene_list_edits
from gui.state.session import Session

WIDTH = 156
_SCROLL_MARGIN = 24


class SceneStrip(Gallery):
    def __init__(
        self, session: Session, thumbnails: Thumbnails, keys: Mapping[Key, QAction]
    ) -> None:
        # Wider than the list ever gets, for a single column.
        super().__init__("Scenes", thumbnails, tile_width=10_000)
        self._session, self._keys = session, keys
        self._pressed_at: QPoint | None = None
        # While a scene is dragged, the gap that it would drop into: 0 is before the first.
        self._gap: int | None = None
        session.document.changed.connect(self._follow)
        session.document.replaced.connect(self.forget_old_pictures)
        self._follow()
        self.selectionModel().currentChanged.connect(self._choose)

    def _follow(self) -> None:
        lesson = self._session.lesson
        remaining = set(map(id, lesson.scenes))
        for tile in self.tiles:
            if tile.scene and id(tile.scene) not in remaining:
                self.thumbnails.forget(tile.scene)
        self._pressed_at = self._gap = None
        self.marked = set()
        self.set_tiles(scene_tiles(lesson))
        self.set_row(self._session.scene_index)

    def chosen(self) -> list[int]:
        """The scene on stage, and those that were added to it with Ctrl or Shift."""
        return sorted({self._session.scene_index, *self.marked})

    def _mark(self, rows: set[int]) -> None:
        self.marked = rows
        self.viewport().update()

    def _action_for(self, event: QKeyEvent) -> QAction | None:
        return next((action for key, action in self._keys.items() if event.matches(key)), None)

    def event(self, event: QEvent) -> bool:
        if is_shortcut_override(event) and self._action_for(event):
            event.accept()
            return True
        return super().event(event)

    def _choose(self) -> None:
        if self.row not in (-1, self._session.scene_index):
            self._session.select_scene(self.row)

    def showEvent(self, event: QShowEvent) -> None:
        self.set_row(self._session.scene_index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if action := self._action_for(event):
            action.trigger()
        elif event.matches(Key.SelectAll):
            self._mark(set(range(len(self.tiles))))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            scene_list_edits.delete(self._session, self.chosen())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        if not (index := self.indexAt(place)).isValid():
            return
        row = index.row()
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._mark(set(range(min(row, self.row), max(row, self.row) + 1)))
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._mark(self.marked ^ {row})
        elif event.button() == Qt.MouseButton.LeftButton or row not in self.chosen():
            self._mark(set())
            self.setCurrentIndex(index)
            self._pressed_at = place if event.button() == Qt.MouseButton.LeftButton else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        if self._pressed_at is None:
            return
        far = (place - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if far or self._gap is not None:
            bar, height = self.verticalScrollBar(), self.viewport().height()
            inside = min(max(place.y(), _SCROLL_MARGIN), height - _SCROLL_MARGIN)
            bar.setValue(bar.value() + place.y() - inside)
            gap = round((place.y() - self.tile_area(0).top()) / self.tile_size().height())
            self._gap = min(max(gap, 0), len(self.tiles))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, self._gap, self._pressed_at = self._gap, None, None
        if gap is not None:
            self.viewport().update()
            scene_list_edits.move(self._session, gap - (gap > self.row))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            first = self.tile_area(0)
            y = first.top() + self._gap * first.height() + 1
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(self.window().palette().text(), 3))
                painter.drawLine(first.left() + 3, y, first.right() - 3, y)


class SceneList(QWidget):
    def __init__(
        self,
        session: Session,
        thumbnails: Thumbnails,
        edits: Sequence[QAction],
        clipboard: Mapping[Key, QAction],
    ) -> None:
        super().__init__()
        self.setMinimumWidth(WIDTH)
        self.setMaximumWidth(2 * WIDTH)
        self.strip = SceneStrip(session, thumbnails, clipboard)
        self.strip.addActions([*edits, *clipboard.values()])
        self.strip.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._session, self.add = session, button(edits[0], 16, labelled=True)
        buttons = hbox(*(button(action, 16) for action in edits[1:]), spacing=0)
        vbox(self.add, self.strip, buttons, on=self, margins=(4, 2, 0, 2), spacing=2)

    def open_gallery(self) -> None:
        from gui.panels.editor.new_scene import open_gallery  # would slow every start

        open_gallery(self._session, self.strip.thumbnails, self.window())
