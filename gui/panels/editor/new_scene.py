"""The gallery from which a new scene is chosen."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from engine.edits import scene_list
from engine.model import LessonError
from gui.panels.widgets.buttons import push_button
from gui.panels.widgets.gallery import Gallery, Tile
from gui.panels.widgets.layouts import hbox, vbox
from gui.panels.widgets.notes import Note
from gui.panels.widgets.thumbnails import Thumbnails
from gui.state import scene_list_edits
from gui.state.document import START
from gui.state.session import Session
from gui.state.story_requests import StoryRequests
from gui.views.new_scenes import new_scenes
from gui.views.shows import show_of

_SMALLEST, _LARGEST = QSize(890, 430), QSize(1240, 760)
# A tile's width and its lines of text, from the usual to the smallest that can still be read.
_TILES = (200, 2), (170, 2), (145, 3), (124, 3)


def open_gallery(session: Session, thumbnails: Thumbnails, window: QWidget) -> None:
    index = session.scene_index
    try:
        empty = scene_list.add_scene(session.lesson, index).scenes[index + 1]
    except LessonError as error:
        session.refuse(error)
        return
    session.playback.finish()  # Thumbnails wait while the stage moves.
    tiles = [Tile(scene, name) for name, scene in new_scenes(empty).items()]
    NewSceneDialog(session, thumbnails, tiles, window).open()


class _WholeGallery(Gallery):
    """Its tiles shrink where that brings all of them into sight."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        for tile in *_TILES, _TILES[0]:
            self.tile_width, self.text_lines = tile
            if self.height_of_tiles() <= self.viewport().height():
                break
        super().resizeEvent(event)


class NewSceneDialog(QDialog):
    def __init__(
        self, session: Session, thumbnails: Thumbnails, tiles: list[Tile], window: QWidget
    ) -> None:
        super().__init__(window)
        self._session = session
        self.setWindowTitle("New scene")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.gallery = gallery = _WholeGallery("New scenes", thumbnails, _TILES[0][0])
        gallery.set_tiles(tiles)
        gallery.set_row(0)
        # The second click of a double click must not reach the plane behind the dialog.
        clicked = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        clicked.timeout.connect(self._add)
        gallery.clicked.connect(lambda: clicked.start())
        gallery.activated.connect(self._add)
        cancel = push_button("Cancel", self.reject)
        hint = Note(f"Click a picture to add it after scene {session.scene_index + 1}.")
        vbox((gallery, 1), hbox((hint, 1), cancel), on=self, margins=(10, 6, 10, 8))
        wanted = (window.size() * 0.9).expandedTo(_SMALLEST)
        self.resize(wanted.boundedTo(_LARGEST).boundedTo(window.size()))
        self.finished.connect(self._forget_pictures)

    def _add(self) -> None:
        if not (self.isVisible() and (scene := self.gallery.tiles[self.gallery.row].scene)):
            return
        self.accept()
        at = START
        if self.gallery.row:  # The empty plane has the lesson's grid, which may be slow.
            show = show_of(scene, brief=True)
            at = show.steps[show.poster].anchor
        scene_list_edits.insert(self._session, [scene], "add a scene", at)
        if not scene.traits.has_plane:
            StoryRequests.of(self._session).field_wanted.emit("title")

    def _forget_pictures(self) -> None:
        """Drops the thumbnails that are still to be made."""
        for tile in self.gallery.tiles:
            if tile.scene:
                self.gallery.thumbnails.forget(tile.scene)
