"""A choice of several columns, for an axis of attributes."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from gui.panels.widgets.actions import escape_ampersands

_MOST_OFFERED = 200


class ColumnsChoice(QPushButton):
    """A button that names the chosen columns. Its menu ticks them, in the order of their choice."""

    committed = Signal()

    def __init__(self) -> None:
        super().__init__(autoDefault=False)
        self._titles: Mapping[int, str] = {}
        self._chosen: tuple[int, ...] = ()
        self.options = QMenu(self)
        self.setMenu(self.options)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setStyleSheet("QPushButton { text-align: left; padding: 4px 6px; }")

    def offer(self, titles: Mapping[int, str]) -> None:
        self._titles = {column: escape_ampersands(title) for column, title in titles.items()}
        self.options.clear()
        for column, title in list(self._titles.items())[:_MOST_OFFERED]:
            action = self.options.addAction(title)
            action.setCheckable(True)
            action.setData(column)
            action.triggered.connect(partial(self._toggle, column))

    def display(self, chosen: Sequence[int]) -> None:
        self._chosen = tuple(chosen)
        self.setText(", ".join(self._titles[column] for column in chosen) or "Choose columns")
        for action in self.options.actions():
            action.setChecked(action.data() in chosen)

    def value(self) -> tuple[int, ...]:
        return self._chosen

    def release(self, columns: Sequence[int]) -> None:
        """Gives up columns that now have another role."""
        self.display([column for column in self._chosen if column not in columns])

    def _toggle(self, column: int) -> None:
        if column in self._chosen:
            self.release([column])
        else:
            self.display([*self._chosen, column])
        self.committed.emit()
