"""The search's pop-up: a field, what it finds, and a line that explains the current entry."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from engine.words import printable
from gui.panels.search import matching
from gui.panels.search.matching import Entry
from gui.panels.widgets.layouts import vbox
from gui.panels.widgets.notes import Note

_MOST_LINES = 60
_TOP = 40
_LIST_KEYS = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown


class SearchBox(QFrame):
    """It opens over a window, and is gone after a choice, Esc, or a click beside it."""

    def __init__(self, entries: Sequence[Entry], window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # The click that closes it must not add a point.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self._entries, self._window = entries, window
        self.found: list[Entry] = []
        self.field = QLineEdit(placeholderText="A command, a setting or a what-if: noise, video…")
        self.field.setAccessibleName("Search")
        self.list = QTreeWidget(columnCount=2)
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setAccessibleName("What was found")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.about = Note()
        self.about.setIndent(4)
        vbox(self.field, (self.list, 1), self.about, on=self, margins=(8, 8, 8, 8))
        self.field.textChanged.connect(self._find)
        self.list.currentItemChanged.connect(self._explain)
        self.list.clicked.connect(self._choose)
        self._find()
        self.setFixedSize(min(620, window.width()), min(400, window.height() - _TOP))
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, _TOP)))
        self.show()
        self.field.setFocus()

    @property
    def _current(self) -> Entry | None:
        row = self.list.currentIndex().row()
        return self.found[row] if row >= 0 else None

    def _find(self) -> None:
        self.list.clear()
        self.found = matching.matches(self._entries, self.field.text())[:_MOST_LINES]
        muted = self.palette().placeholderText()
        for entry in self.found:
            item = QTreeWidgetItem(self.list, [printable(entry.name), entry.remark])
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setForeground(1, muted)
            if not entry.applies:
                item.setForeground(0, muted)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._explain()

    def _explain(self) -> None:
        parent = matching.opened(self._entries, self.field.text())
        if entry := self._current:
            self.about.setText(entry.about.strip())
        elif parent and parent.set_number:
            self.about.setText(f"{parent.about} Type a number, and press Enter.")
        elif parent and not parent.applies:
            self.about.setText(f"{parent.about} Here no single choice is enough.")
        else:
            self.about.setText("Nothing has these words. Try fewer, or another word.")

    def _choose(self) -> None:
        if (entry := self._current) is None:
            return
        if entry.act:
            self.close()
            # By then the focus is back in the window, and a dialog can have the keys.
            QTimer.singleShot(0, self._window, entry.act)
        elif entry.options is not tuple:
            self.field.setText(f"{entry.name}: ")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self.list.keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        else:
            super().keyPressEvent(event)  # Esc closes a pop-up.
