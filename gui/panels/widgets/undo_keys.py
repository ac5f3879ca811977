"""Takes the keys for undo and redo away from a window's text fields."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget


class UndoKeys(QObject):
    """A field's own undo would restore its text, but not what the edit did to the lesson."""

    def __init__(self, window: QWidget, handlers: Mapping[QAction, Callable[[], None]]) -> None:
        """A handler runs on its action's keys, even while the action is disabled."""
        super().__init__(window)
        self._window, self._handlers = window, handlers
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, before: QWidget | None, after: QWidget | None) -> None:
        is_field = isinstance(after, QLineEdit | QPlainTextEdit | QAbstractSpinBox)
        if after and is_field and after.window() is self._window:
            after.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        for action, handle in self._handlers.items():
            if QKeySequence(event.keyCombination()) in action.shortcuts():
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    handle()
                return True
        return False
