"""A label for the words of a chart, which may hold a formula."""

from PySide6.QtGui import QPainter, QPaintEvent

from engine.words import printable
from gui.frames.geometry import Rect
from gui.frames.parts import Align, Ink
from gui.panels.widgets.notes import Note
from gui.stage.canvas import Canvas
from gui.theme import LIGHT


class ChartLabel(Note):
    """Words with a formula are set on one line, as the stage sets them."""

    def __init__(self, role: str = "note", align: Align = "left") -> None:
        super().__init__(role=role)
        self.theme = LIGHT
        self._align, self._role = align, role

    def setText(self, text: str) -> None:
        super().setText(printable(text))
        self.setWordWrap(text.count("$") < 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap():
            super().paintEvent(event)
            return
        area = Rect(0, 0, self.width(), self.height())
        size = self.font().pixelSize() / self.theme.text_scale
        ink, is_bold = Ink.MUTED if self._role == "note" else Ink.TEXT, self.font().bold()
        with QPainter(self) as painter:
            Canvas(painter, self.theme).text(area, self.text(), size, ink, is_bold, self._align)
