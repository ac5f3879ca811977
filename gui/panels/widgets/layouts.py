"""Rows and columns of widgets."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

# Empty room that takes what is left over.
GAP = None


def _box(
    direction: QBoxLayout.Direction,
    *items: QWidget | tuple[QWidget, int] | QLayout | None,
    on: QWidget | None = None,
    margins: tuple[int, int, int, int] = (0, 0, 0, 0),
    spacing: int = -1,
) -> QBoxLayout:
    """A widget may come with its stretch factor. A spacing of -1 is Qt's default."""
    box = QBoxLayout(direction, on)
    box.setContentsMargins(*margins)
    box.setSpacing(spacing)
    for item in items:
        match item:
            case QWidget():
                box.addWidget(item)
            case (widget, stretch):
                box.addWidget(widget, stretch)
            case QLayout():
                box.addLayout(item)
            case None:
                box.addStretch()
    return box


hbox = partial(_box, QBoxLayout.Direction.LeftToRight)
vbox = partial(_box, QBoxLayout.Direction.TopToBottom)
