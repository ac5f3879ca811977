"""The Edit menu."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gui.actions.menu import Menu
from gui.panels.widgets.actions import Key, escape_ampersands, new_action, rename
from gui.panels.widgets.text_fields import end_typing
from gui.state import point_edits
from gui.state.session import Session
from gui.state.tools.table import ASK, POSITIVE

_LONGEST_NAME = 16


class EditMenu(Menu):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__("&Edit", window)
        self._session, history = session, session.document.history
        self.undo = new_action(self, "Undo", self._undo, Key.Undo, picture="undo", needs="an edit")
        self.redo = new_action(
            self,
            "Redo",
            self._redo,
            Key.Redo,
            "Ctrl+Y",
            picture="redo",
            needs="an edit that was undone",
        )
        self.undo.setIconText("Undo")
        self.addActions([self.undo, self.redo])
        self.undo_handlers = {self.undo: self._undo, self.redo: self._redo}
        self.addSeparator()
        self.random = self.command(
            "Ask about a &random point",
            partial(point_edits.add_random, session),
            "I",
            picture="dice-5-outline",
            needs=ASK.needs,
        )
        self.clear_points = self.command(
            "&Clear the points",
            partial(point_edits.clear, session),
            "Ctrl+L",
            picture="delete-outline",
            needs=POSITIVE.needs,
        )
        self.clear_points.setIconText("Clear")
        self.addSeparator()
        self.calls = [
            self.command(
                "",
                partial(point_edits.call_label, session, label),
                key,
                picture=shape,
                needs="a round that waits for its label",
            )
            for label, key, shape in ((1, "Y", "circle"), (0, "N", "triangle"))
        ]
        history.indexChanged.connect(self._follow_history)
        session.scene_changed.connect(self._follow_scene)
        session.playback.moved.connect(self._follow_playhead)
        self._follow_history()
        self._follow_scene()
        self._follow_playhead()

    def _undo(self) -> None:
        """Takes back the last edit. Typing that makes no edit is taken back in its place."""
        before, history = self._session.lesson, self._session.document.history
        if (not end_typing() or self._session.lesson is not before) and history.canUndo():
            history.undo()
            self._session.noticed.emit(f"Undone: {history.redoText()}.", False)

    def _redo(self) -> None:
        end_typing()
        if (history := self._session.document.history).canRedo():
            history.redo()
            self._session.noticed.emit(f"Redone: {history.undoText()}.", False)

    def _follow_history(self) -> None:
        history = self._session.document.history
        self.undo.setEnabled(history.canUndo())
        rename(self.undo, escape_ampersands(f"Undo {history.undoText()}".strip()))
        self.redo.setEnabled(history.canRedo())
        rename(self.redo, escape_ampersands(f"Redo {history.redoText()}".strip()))

    def _follow_scene(self) -> None:
        scene = self._session.scene
        self.random.setVisible(ASK.suits(scene))
        self.clear_points.setVisible(POSITIVE.suits(scene))
        for action, label in zip(self.calls, (1, 0), strict=True):
            name = escape_ampersands(scene.names.of(label)[:_LONGEST_NAME])
            rename(action, f"Call {name}")
            action.setIconText(f"{name} ({action.shortcut().toString()})")

    def _follow_playhead(self) -> None:
        waiting = self._session.slide.waiting_point is not None
        for action in self.calls:
            action.setEnabled(waiting)
