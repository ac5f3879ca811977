"""The Scene menu."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QInputDialog, QWidget

from engine.edits import draw_again, shuffles
from gui.actions.menu import Menu
from gui.panels.widgets.actions import Key, shortcut_text
from gui.state import scene_list_edits as edits
from gui.state.scene_commands import SCENE_COMMANDS
from gui.state.session import Session


class SceneMenu(Menu):
    gallery_wanted = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__("&Scene", window)
        self._window, self._session = window, session
        self._scene_commands = []
        for entry in SCENE_COMMANDS:
            run = partial(entry.run, session)
            action = self.command(entry.text, run, entry.key, picture=entry.icon, needs=entry.needs)
            action.setIconText(entry.button)
            self._scene_commands.append((entry, action))
        self.buttons = [action for entry, action in self._scene_commands if entry.button]
        self.addSeparator()
        # On a Mac, ⌘M minimises the window, and the key called Delete is Backspace.
        add_keys = "Ctrl+Shift+N" if sys.platform == "darwin" else "Ctrl+M Ctrl+Shift+N"
        delete_keys = "Ctrl+Del Ctrl+Backspace"
        add_slide, duplicate = partial(edits.add_slide, session), partial(edits.duplicate, session)
        self.list_edits = [
            self.command(text, act, keys, picture=picture)
            for text, act, keys, picture in (
                ("&New scene…", self.gallery_wanted.emit, add_keys, "plus"),
                ("Add a &slide", add_slide, "Ctrl+T", "text-box-plus-outline"),
                ("D&uplicate the scene", duplicate, "Ctrl+D", "content-copy"),
                ("Move it &earlier", partial(self._move, -1), "Ctrl+Shift+Up", "arrow-up"),
                ("Move it &later", partial(self._move, 1), "Ctrl+Shift+Down", "arrow-down"),
                ("&Delete the scene", self._delete, delete_keys, "trash-can-outline"),
            )
        ]
        *_, earlier, later, delete = self.list_edits
        earlier.setWhatsThis("a scene before this one")
        later.setWhatsThis("a scene after this one")
        delete.setWhatsThis("a lesson with a second scene")
        self.addSeparator()
        # The indices of the scenes that are cut, copied or deleted.
        self.chosen: Callable[[], list[int]] = lambda: [session.scene_index]
        # The scene list takes their keys while it has the focus. The text after a tab names them.
        self.clipboard = {
            key: self.command(f"{text}\t{shortcut_text(QKeySequence(key))}", act)
            for key, text, act in (
                (Key.Cut, "Cu&t scenes", lambda: edits.cut(session, self.chosen())),
                (Key.Copy, "&Copy scenes", lambda: edits.copy(session, self.chosen())),
                (Key.Paste, "&Paste scenes", lambda: edits.paste(session)),
            )
        }
        self.addSeparator()
        self.keep = self.command(
            "Add the &live changes as scenes",
            partial(edits.add_live_changes, session),
            "Ctrl+Shift+D",
            needs="a what-if that you tried while presenting",
        )
        self.keep_ink = self.command(
            "&Keep the ink in the lesson",
            partial(edits.keep_ink, session),
            needs="ink that you drew while presenting",
        )
        self.remove_ink, self.remove_all_ink = (
            self.command(
                text, partial(edits.remove_ink, session, everywhere), needs="ink that was kept"
            )
            for text, everywhere in (("Remove t&his scene’s ink", False), ("Remove all &ink", True))
        )
        session.live_ink.changed.connect(self._follow_ink)
        self.addSeparator()
        self.retitle = self.command("&Rename the lesson…", self._retitle, "F2")
        session.scene_changed.connect(self._follow_scene)
        session.live_changes.changed.connect(self._follow_scene)
        self._follow_scene()

    def _move(self, by: int) -> None:
        edits.move(self._session, self._session.scene_index + by)

    def _delete(self) -> None:
        edits.delete(self._session, self.chosen())

    def _retitle(self) -> None:
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle("Rename the lesson")
        dialog.setLabelText("Title")
        dialog.setTextValue(self._session.lesson.title)
        dialog.resize(420, 0)
        dialog.textValueSelected.connect(lambda title: edits.retitle(self._session, title.strip()))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _follow_scene(self) -> None:
        session = self._session
        for entry, action in self._scene_commands:
            action.setEnabled(entry.applies(session.scene))
            if entry.change is draw_again:
                action.setIconText("Shuffle" if shuffles(session.scene) else entry.button)
        *_, earlier, later, delete = self.list_edits
        last = len(session.lesson.scenes) - 1
        earlier.setEnabled(session.scene_index > 0)
        later.setEnabled(session.scene_index < last)
        delete.setEnabled(last > 0)
        self.keep.setEnabled(bool(session.live_changes.unkept))
        self._follow_ink()

    def _follow_ink(self) -> None:
        session = self._session
        self.keep_ink.setEnabled(bool(session.live_ink.unkept))
        self.remove_ink.setEnabled(bool(session.scene.ink))
        self.remove_all_ink.setEnabled(any(scene.ink for scene in session.lesson.scenes))
