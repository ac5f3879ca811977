"""Fields that are typed in. They commit on Enter, in a pause, or when they lose the focus."""

from typing import Any

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenuBar, QPlainTextEdit, QSizePolicy

from engine.model import MAX_BYTES
from gui.panels.widgets.notes import LONGEST_WRAPPED
from gui.panels.widgets.numerals import parse_count, parse_number, typed

_PAUSE_MS = 500
_Key = Qt.Key
_DELETING = _Key.Key_Backspace, _Key.Key_Delete
_MOVING = (
    *(_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down, _Key.Key_Home, _Key.Key_End),
    *(_Key.Key_PageUp, _Key.Key_PageDown),
)


def settle_typing() -> None:
    """Commits the focused field. Commands call it first, as a shortcut does not move the focus."""
    focused = QApplication.focusWidget()
    if isinstance(focused, TextField | Paragraphs):
        focused.settle()
    elif isinstance(focused, QLineEdit):  # a table's cell, which is taken only as it closes
        focused.clearFocus()


def end_typing() -> bool:
    """Commits the focused field, and ends its undo step. Returns whether anything was typed."""
    focused = QApplication.focusWidget()
    if isinstance(focused, TextField | Paragraphs):
        return focused.end_entry()
    was_typed_in = isinstance(focused, QLineEdit) and focused.isModified()
    settle_typing()
    return was_typed_in


def qt_length(text: str) -> int:
    """A length as Qt counts it, in which a letter such as 𝟙 is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _same_start(one: str, other: str) -> int:
    """How many characters two texts share at their start."""
    shortest = min(len(one), len(other))
    return next((i for i in range(shortest) if one[i] != other[i]), shortest)


def _end_of_change(old: str, new: str) -> int:
    """The caret's place in the new text, after the part that differs from the old."""
    start = _same_start(old, new)
    same_end = _same_start(old[start:][::-1], new[start:][::-1])
    return qt_length(new[: len(new) - same_end])


class _TypingPause(QTimer):
    """Commits a field in each pause of the typing, so that the stage and the autosave follow."""

    def __init__(self, field: "Words | Paragraphs", pause_ms: int = _PAUSE_MS) -> None:
        super().__init__(field, interval=pause_ms, singleShot=True)
        self._field = field
        self.timeout.connect(self._report)

    def _report(self) -> None:
        # An empty field is more often about to be filled than meant.
        if self._field.value() and self._field.settle():
            self._field.continues = True


class TextField(QLineEdit):
    committed = Signal()
    # Whether the next commit belongs to the same undo step as the last.
    continues = False

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(40)
        self.setMaxLength(MAX_BYTES)  # By default Qt drops all after 32,767 characters.
        # Not isModified, which follows the length of the field's own undo history.
        self._typed_in = False
        # An entry may be reported half typed, such as “20.”, and has to stay as it is to go on.
        self._unfinished = self._reporting = False
        self._given: Any = ""
        self.textEdited.connect(self._note_typing)
        self.returnPressed.connect(self._finish)
        self.editingFinished.connect(self.settle)

    def _note_typing(self) -> None:
        self._typed_in = self._unfinished = True

    def _finish(self) -> None:
        self._unfinished = False
        self.display(self._given)

    def end_entry(self) -> bool:
        """Commits what was typed, and shows the value that came of it."""
        was_typed_in = self.settle()
        self._finish()
        self.continues = False
        return was_typed_in

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # Its first entries would undo and redo the text alone, and not the edit that it made.
        menu = self.createStandardContextMenu()
        for action in menu.actions()[:2]:
            menu.removeAction(action)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())

    def _is_being_edited(self) -> bool:
        """Whether the field has the focus, or will have it back from a menu or another window."""
        focused = self.window().focusWidget()
        return focused is self or isinstance(focused, QMenuBar)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.display(self._given)
        self.continues = False

    def settle(self) -> bool:
        """Commits what was typed. Returns whether there was anything."""
        if was_typed_in := self._typed_in:
            self._typed_in, self._reporting = False, True
            self.committed.emit()
            self._reporting = False
        return was_typed_in

    def display(self, value: Any) -> None:
        changed_elsewhere = value != self._given and not self._reporting
        if changed_elsewhere or not self._is_being_edited():
            self._unfinished = False
        self._given = value
        text = value if isinstance(value, str) else typed(value)
        if text != self.text() and not (self._typed_in or self._unfinished):
            self.setText(text)
            self.setCursorPosition(len(text) if self.hasFocus() else 0)

    def value(self) -> Any:
        return self.text().strip()


class Words(TextField):
    """A line that is committed in each pause of the typing."""

    def __init__(self) -> None:
        super().__init__()
        pause = _TypingPause(self)
        self.textEdited.connect(lambda: pause.start())


class NumberField(TextField):
    def value(self) -> float:
        return parse_number(self.text())


class CountField(TextField):
    def value(self) -> int:
        return parse_count(self.text())


def _can_wrap(text: str) -> bool:
    return all(len(paragraph) <= LONGEST_WRAPPED for paragraph in text.splitlines())


class Paragraphs(QPlainTextEdit):
    """It has no undo of its own. Each run of typing or deleting is a step of the lesson's."""

    committed = Signal()
    continues = False

    def __init__(self, lines: int, pause_ms: int = _PAUSE_MS) -> None:
        super().__init__()
        self.textChanged.connect(_TypingPause(self, pause_ms).start)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self._is_deleting = False
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 14)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.end_entry()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._begin_step()
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _DELETING or event.text():
            was_deleting, self._is_deleting = self._is_deleting, event.key() in _DELETING
            if was_deleting != self._is_deleting or self.textCursor().hasSelection():
                self._begin_step()
        if event.key() in _MOVING:
            self._begin_step()
        super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._begin_step()
        if not _can_wrap(source.text()):
            self.setLineWrapMode(self.LineWrapMode.NoWrap)
        super().insertFromMimeData(source)

    def setPlainText(self, text: str) -> None:
        modes = self.LineWrapMode
        self.setLineWrapMode(modes.WidgetWidth if _can_wrap(text) else modes.NoWrap)
        super().setPlainText(text)

    def _begin_step(self) -> None:
        # An empty box is about to be filled, and might get a default text if it were committed.
        if self.value():
            self.end_entry()

    def end_entry(self) -> bool:
        """Commits what was typed, and ends its undo step."""
        was_typed_in = self.settle()
        self.continues = False
        return was_typed_in

    def settle(self) -> bool:
        if was_typed_in := self.document().isModified():
            self.document().setModified(False)
            self.committed.emit()
        return was_typed_in

    def display(self, value: str) -> None:
        if value != self.value() and not self.document().isModified():
            old = self.toPlainText()
            self.setPlainText(value)
            self.document().setModified(False)
            if self.hasFocus():
                cursor = self.textCursor()
                cursor.setPosition(_end_of_change(old, self.toPlainText()))
                self.setTextCursor(cursor)

    def toPlainText(self) -> str:
        """Qt's own would turn the space of "19 %", which does not break, into one that does."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def value(self) -> str:
        return self.toPlainText().strip()


class NumberLines(Paragraphs):
    """Rows of numbers. What is typed stays while it has the focus, even if it is refused."""

    def __init__(self, lines: int) -> None:
        super().__init__(lines)
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance("0.000 "))
        self._given, self._is_reporting = "", False

    def setLineWrapMode(self, mode: QPlainTextEdit.LineWrapMode) -> None:
        super().setLineWrapMode(self.LineWrapMode.NoWrap)  # A row is a round.

    def settle(self) -> bool:
        self._is_reporting = True
        was_typed_in = super().settle()
        self._is_reporting = False
        return was_typed_in

    def display(self, value: str) -> None:
        is_changed_elsewhere = value != self._given and not self._is_reporting
        self._given = value
        if is_changed_elsewhere or not self.hasFocus():
            super().display(value)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.display(self._given)
