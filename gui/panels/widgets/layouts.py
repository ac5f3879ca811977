"""Rows and columns of widgets, and an area in which they scroll."""

from functools import partial

from PySide6.QtGui import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QScrollArea, QWidget

# Empty room that takes what is left over.
GAP = None
_Part = QWidget | QLayout | None


def _box(
    direction: QBoxLayout.Direction,
    *items: _Part | tuple[_Part, int],
    on: QWidget | None = None,
    margins: tuple[int, int, int, int] = (0, 0, 0, 0),
    spacing: int = -1,
) -> QBoxLayout:
    """An item may come with its stretch factor. A spacing of -1 is Qt's default."""
    box = QBoxLayout(direction, on)
    box.setContentsMargins(*margins)
    box.setSpacing(spacing)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(stretch)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


hbox = partial(_box, QBoxLayout.Direction.LeftToRight)
vbox = partial(_box, QBoxLayout.Direction.TopToBottom)


class Scrolling(QScrollArea):
    """A frameless area whose content scrolls where there is too little room. Tab passes it by."""

    def __init__(self, content: QWidget | None = None, least_width: int = 0) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(least_width)
        if content:
            self.setWidget(content)
