"""Buttons, and a toolbar that fits any window."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QToolBar, QToolButton, QWidget

_Style = Qt.ToolButtonStyle


def button(action: QAction, size: int = 20, labelled: bool = False) -> QToolButton:
    """A button for an action. Tab reaches it, but a click leaves the focus where it is."""
    made = QToolButton()
    made.setDefaultAction(action)
    made.setIconSize(QSize(size, size))
    _show_label(made, labelled)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def small_button(text: str, name: str, act: Callable[[], object]) -> QToolButton:
    """A button that fits beside a heading. A click leaves the focus where it is."""
    made = QToolButton()
    made.setText(text)
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setProperty("role", "small")
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: act())
    return made


def push_button(text: str, act: Callable[[], object], name: str = "") -> QPushButton:
    """An ordinary button, which never takes Enter from a dialog's main one."""
    made = QPushButton(text, autoDefault=False)
    made.setAccessibleName(name)
    made.clicked.connect(lambda: act())
    return made


def _show_label(target: QToolButton, labelled: bool) -> None:
    target.setToolButtonStyle(
        _Style.ToolButtonTextBesideIcon if labelled else _Style.ToolButtonIconOnly
    )


class FittingBar(QToolBar):
    """A toolbar that hides its buttons' labels when it is too narrow, the least needed first."""

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent, movable=False)
        self.setAccessibleName(title)
        self.setIconSize(QSize(20, 20))
        self._labelled: Sequence[Sequence[QAction]] = ()

    def add_gap(self) -> None:
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)

    def button(self, action: QAction) -> QToolButton:
        found = self.widgetForAction(action)
        assert isinstance(found, QToolButton)
        return found

    def set_labelled(self, groups: Sequence[Sequence[QAction]]) -> None:
        """Sets the groups of actions that may show their labels, the most needed first."""
        self._labelled = groups
        self.fit()

    def fit(self) -> None:
        for group in self._labelled:
            self._show_labels(group, True)
        for group in reversed(self._labelled):
            if self._needed_width() <= self.width():
                break
            self._show_labels(group, False)

    def _show_labels(self, group: Sequence[QAction], labelled: bool) -> None:
        for action in group:
            _show_label(self.button(action), labelled)

    def _needed_width(self) -> int:
        layout = self.layout()
        assert layout
        layout.invalidate()
        return layout.sizeHint().width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()
        super().resizeEvent(event)
