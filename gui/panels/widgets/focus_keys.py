"""Settles whether a key goes to the focused control, or to the window's shortcuts."""

from collections.abc import Callable, Mapping
from typing import TypeGuard

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTableView,
    QWidget,
)

from gui.panels.widgets.layout_keys import is_shifted_letter

_Key = Qt.Key
_SIDEWAYS = {_Key.Key_Left, _Key.Key_Right}
_PAGING = {_Key.Key_Home, _Key.Key_End, _Key.Key_PageUp, _Key.Key_PageDown}
# With Ctrl these work on words and paragraphs, and must not delete or move the scene.
_EDITING = _SIDEWAYS | {_Key.Key_Up, _Key.Key_Down, _Key.Key_Delete, _Key.Key_Backspace}
_NEEDS: dict[type[QWidget], set[_Key]] = {
    QAbstractButton: {_Key.Key_Space},
    QComboBox: {_Key.Key_Space},
    QTabBar: _SIDEWAYS,
    QAbstractSlider: _SIDEWAYS | {_Key.Key_Home, _Key.Key_End},
    QTableView: _SIDEWAYS | _PAGING,
    QLineEdit: _EDITING,
    QPlainTextEdit: _EDITING | _PAGING,
}
# These keep their keys after a click too. Others do so only when reached by Tab, so that
# Space still plays after a click on a check box.
_TYPED_IN = QTableView, QLineEdit, QPlainTextEdit
_LISTS = QComboBox, QAbstractItemView
_NEVER_NEEDED = QKeySequence("Ctrl+PgUp"), QKeySequence("Ctrl+PgDown")
# Under X11 a text field would take these.
_OF_THE_MENUS = QKeySequence("Ctrl+E"), QKeySequence("Ctrl+K")
_WITH_OWN_UNDO = QLineEdit, QPlainTextEdit, QAbstractSpinBox
_Handlers = Mapping[QAction, Callable[[], None]]


def is_shortcut_override(event: QEvent) -> TypeGuard[QKeyEvent]:
    """Whether Qt asks if a widget wants a key. By accepting, it keeps it from the shortcuts."""
    return event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)


class _MenuKeys(QObject):
    """Keeps from the focused control the keys that belong to the menus."""

    def __init__(self, parent: QObject, undo_handlers: _Handlers) -> None:
        super().__init__(parent)
        self._undo_handlers = undo_handlers

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        keys = QKeySequence(event.keyCombination())
        for action, handle in self._undo_handlers.items():
            # A field's own undo would restore its text, but not what the edit did to the lesson.
            if isinstance(watched, _WITH_OWN_UNDO) and keys in action.shortcuts():
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    handle()
                return True
        return is_shortcut_override(event) and keys in _OF_THE_MENUS


class FocusKeys(QObject):
    def __init__(self, window: QWidget, undo_handlers: _Handlers) -> None:
        """In a field, a handler runs on its action's keys, even while the action is disabled."""
        super().__init__(window)
        self._window = window
        self._tabbed_to = False
        self._menu_keys = _MenuKeys(self, undo_handlers)
        window.installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._note_focus)

    def _note_focus(self, before: QWidget | None, after: QWidget | None) -> None:
        self._tabbed_to = after is not None and not after.underMouse()
        if after and after.window() is self._window:
            after.installEventFilter(self._menu_keys)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not is_shortcut_override(event):
            return False
        focused, keys = self._window.focusWidget(), QKeySequence(event.keyCombination())
        is_needed = keys not in _NEVER_NEEDED and self._needs(focused, event.key())
        # The window matches these itself, unless a list would take the letter on the way there.
        is_windows = is_shifted_letter(event) and not isinstance(focused, _LISTS)
        if not (is_needed or is_windows):
            return False
        event.accept()
        return True

    def _needs(self, focused: QWidget | None, key: int) -> bool:
        needed = any(isinstance(focused, kind) and key in _NEEDS[kind] for kind in _NEEDS)
        return needed and (self._tabbed_to or isinstance(focused, _TYPED_IN))
