"""A text box for words that go on stage, with underlined faults and completion of placeholders."""

import re
from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QEvent, QMimeData, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QStandardItem,
    QStandardItemModel,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QCompleter, QSizePolicy, QTextEdit

from gui.panels.widgets.focus_keys import is_shortcut_override
from gui.panels.widgets.text_fields import Paragraphs, qt_length
from gui.proofreading.texts import formula_spans

_PAUSE_MS = 120
_NAME = Qt.ItemDataRole.UserRole
_UNDERLINE = QColor("#e0356f")
_OPENED = re.compile(r"(\\[a-zA-Z]+)?\{([a-z_]*)$")
_EMPHASIS = {QKeySequence.StandardKey.Bold: "**", QKeySequence.StandardKey.Italic: "*"}
_TAKING = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab
KEYS = (
    ("Ctrl+B, Ctrl+I", "Bold, italics"),
    ("{ or \\val{", "List the scene’s placeholders; Enter or Tab takes one"),
    ("Esc", "Leave the field"),
)


def _selected(cursor: QTextCursor) -> str:
    return cursor.selectedText().replace("\u2029", "\n")


def _select(cursor: QTextCursor, start: int, end: int) -> QTextCursor:
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    return cursor


class MarkupBox(Paragraphs):
    """It grows with its text from `lines` to `most` lines, or else takes all the room it gets."""

    # Something that is not text was pasted.
    picture_pasted = Signal()
    # Enter was pressed in a box of one paragraph.
    entered = Signal()

    def __init__(self, lines: int, most: int | None = None, one_paragraph: bool = False) -> None:
        super().__init__(lines, _PAUSE_MS)
        self._lines, self._most, self._one_paragraph = lines, most, one_paragraph
        # Gives the placeholders on offer, with their values.
        self.placeholders: Callable[[], Mapping[str, str]] = dict
        self._names = QStandardItemModel(self)
        self._completer = QCompleter(self._names, self)
        self._completer.setCompletionRole(_NAME)
        self._completer.setMaxVisibleItems(12)
        self._completer.setWidget(self)
        self._completer.activated[QModelIndex].connect(self._complete)  # type: ignore[index]
        if most is None:
            self.setMaximumHeight(self.screen().virtualSize().height())
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        if self.hasFocus():
            self.ensureCursorVisible()

    def sizeHint(self) -> QSize:
        """Qt's own is so tall that a form would sooner scroll than make the box smaller."""
        return self.minimumSize()

    def _fit(self) -> None:
        if self._most is None:
            return
        document, needed = self.document(), 0
        for number in range(min(document.blockCount(), self._most)):
            self.blockBoundingRect(block := document.findBlockByNumber(number))  # lays it out
            needed += block.lineCount()
        lines = min(max(needed, self._lines), self._most)
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1) + 18)

    @property
    def before_caret(self) -> str:
        cursor = self.textCursor()
        return _selected(_select(cursor, 0, cursor.selectionStart()))

    @property
    def is_in_formula(self) -> bool:
        """Whether the caret is in a formula, which need not be closed yet."""
        before = self.before_caret
        spans = formula_spans(self.toPlainText())
        if any(span.start < len(before) < span.stop for span in spans):
            return True
        closed = max((span.stop for span in spans if span.stop <= len(before)), default=0)
        rest = before[closed:]
        is_open = re.search(r"\$\$|\\[\[(]|\\begin\{(align|equation|gather)", rest)
        return bool(is_open or re.search(r"(?<!\\)\$[^\s\d][^\n]*$", rest))

    def underline(self, spans: Iterable[range]) -> None:
        """Marks stretches of the value, which lacks the box's leading white space."""
        text, marks = self.toPlainText(), []
        lead = len(text.rstrip()) - len(self.value())
        look, tint = QTextCharFormat(), QColor(_UNDERLINE)
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(_UNDERLINE)
        tint.setAlpha(36)
        look.setBackground(tint)
        for span in filter(None, spans):
            start, end = qt_length(text[: lead + span.start]), qt_length(text[: lead + span.stop])
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor, mark.format = _select(QTextCursor(self.document()), start, end), look
        self.setExtraSelections(marks)

    def value(self) -> str:
        """The first line keeps its indentation, which makes it code."""
        return re.sub(r"\A(\s*\n)?( {1,3}(?=\S))?", "", self.toPlainText()).rstrip()

    def put(self, before: str, sample: str = "", after: str = "", is_block: bool = False) -> None:
        """Wraps the selection, or else a sample, and leaves it selected to be typed over."""
        cursor = self.textCursor()
        inner = _selected(cursor) or sample
        if not sample:
            # It wraps nothing, and so must not replace what is selected.
            cursor.clearSelection()
            self.setTextCursor(cursor)
            inner = ""
        if is_block:
            if self.before_caret.rpartition("\n")[2].strip():
                before = "\n" + before
            after += "\n"
        start = cursor.selectionStart() + qt_length(before)
        cursor.insertText(before + inner + after)
        if inner:
            _select(cursor, start, start + qt_length(inner))
        self.setTextCursor(cursor)
        self.setFocus()

    def put_placeholder(self, name: str) -> None:
        self.put(("\\val" if self.is_in_formula else "") + f"{{{name}}}")

    def _emphasise(self, mark: str) -> None:
        """Puts the marks around the selection or the caret, or takes them away from there."""
        cursor, text, before = self.textCursor(), self.toPlainText(), self.before_caret
        inner = _selected(cursor)
        after = text[len(before) + len(inner) :]
        stars = min(len(before) - len(before.rstrip("*")), len(after) - len(after.lstrip("*")))
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        if stars in (len(mark), 3):
            start -= len(mark)
            _select(cursor, start, end + len(mark)).insertText(inner)
        elif not inner and after.startswith(mark) and mark in before.rpartition("\n")[2]:
            start += len(mark)  # The emphasised words are done, and the caret steps out.
        else:
            # Markdown wants the marks next to the words.
            lead, _, trail = inner.partition(core) if (core := inner.strip()) else (inner, "", "")
            cursor.insertText(f"{lead}{mark}{core}{mark}{trail}")
            start, inner = start + len(lead) + len(mark), core
        self.setTextCursor(_select(cursor, start, start + qt_length(inner)))

    def event(self, event: QEvent) -> bool:
        # Outside a text box these keys belong to the menus.
        if is_shortcut_override(event) and any(map(event.matches, _EMPHASIS)):
            event.accept()
            return True
        return super().event(event)

    @property
    def _is_offering(self) -> bool:
        popup = self._completer.popup()
        return popup is not None and popup.isVisible()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self._is_offering and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_offering and event.key() in (*_TAKING, Qt.Key.Key_Escape):
            event.ignore()  # The completer acts on what the box leaves.
        elif mark := next((mark for key, mark in _EMPHASIS.items() if event.matches(key)), None):
            self._emphasise(mark)
        elif self._one_paragraph and event.key() in _TAKING:
            self.settle()
            self.entered.emit()
        else:
            super().keyPressEvent(event)
            if event.text() == "{" or self._is_offering:
                self._offer()

    def _opened(self) -> str | None:
        """What is typed so far of a placeholder's name, if the caret is in one."""
        found = _OPENED.search(self.before_caret[-80:])
        if found and (found[1] == "\\val" or not (found[1] or self.is_in_formula)):
            return found[2]
        return None

    def _offer(self) -> None:
        popup, start = self._completer.popup(), self._opened()
        assert popup is not None
        if start is None:
            popup.hide()
            return
        if not popup.isVisible():
            self._names.clear()
            for name, value in self.placeholders().items():
                self._names.appendRow(item := QStandardItem(f"{name}  ·  {value}"))
                item.setData(name, _NAME)
        self._completer.setCompletionPrefix(start)
        place = self.cursorRect()
        place.setWidth(min(popup.sizeHintForColumn(0) + 24, 360))
        self._completer.complete(place)
        popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _complete(self, chosen: QModelIndex) -> None:
        if (start := self._opened()) is not None:
            cursor = self.textCursor()
            cursor.insertText(chosen.data(_NAME)[len(start) :] + "}")
            self.setTextCursor(cursor)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasImage() and not source.hasText():
            self.picture_pasted.emit()
            return
        if self._one_paragraph:
            text, source = " ".join(source.text().splitlines()), QMimeData()
            source.setText(text)
        super().insertFromMimeData(source)
