"""A slider over the steps that marks rounds, mistakes and questions."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSlider

from gui.frames.parts import Ink
from gui.show.steps import Step
from gui.theme import LIGHT, Theme, stage_font

_MARGIN = 10
_MOST_TICKS = 400


class Timeline(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName("Timeline")
        self.setMinimumSize(120, 34)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.mistakes: list[int] = []
        self.questions: list[int] = []
        self._round_ends: list[int] = []
        # Where the marks go: one to a pixel, however long the run.
        self._mistake_xs: set[int] = set()
        self._question_xs: set[int] = set()
        self._theme = LIGHT

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self.update()

    def set_steps(self, steps: Sequence[Step]) -> None:
        self.mistakes = [index for index, step in enumerate(steps) if step.mistake]
        self.questions = [index for index, step in enumerate(steps) if step.pauses]
        self._round_ends = [
            index
            for index in range(len(steps) - 1 if len(steps) <= _MOST_TICKS else 0)
            if steps[index].anchor.round != steps[index + 1].anchor.round
        ]
        self.setMaximum(len(steps) - 1)
        self._place_marks()

    def _place_marks(self) -> None:
        stride = self.x_of(1) - _MARGIN
        self._mistake_xs = {round(_MARGIN + stride * index) for index in self.mistakes}
        self._question_xs = {round(_MARGIN + stride * index) for index in self.questions}
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_marks()

    def x_of(self, index: int) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * index / max(self.maximum(), 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - _MARGIN) / (self.width() - 2 * _MARGIN)
        self.setSliderPosition(round(share * self.maximum()))
        self.triggerAction(QSlider.SliderAction.SliderMove)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        y, head = self.height() / 2 + 5, self.x_of(self.value())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

            def draw(ink: Ink, width: float, *lines: QLineF) -> None:
                painter.setPen(QPen(self._theme[ink], width, c=Qt.PenCapStyle.RoundCap))
                for line in lines:
                    painter.drawLine(line)

            draw(Ink.FAINT, 4, QLineF(_MARGIN, y, self.width() - _MARGIN, y))
            for end in map(self.x_of, self._round_ends):
                draw(Ink.MUTED, 1, QLineF(end, y - 5, end, y + 5))
            draw(Ink.TEXT, 4, QLineF(_MARGIN, y, head, y))
            for x in self._mistake_xs:
                draw(Ink.ERROR, 2, QLineF(x - 3, y - 17, x + 3, y - 11))
                draw(Ink.ERROR, 2, QLineF(x - 3, y - 11, x + 3, y - 17))
            painter.setFont(stage_font(13, bold=True))
            painter.setPen(self._theme[Ink.CHOSEN])
            for x in self._question_xs:
                painter.drawText(QPointF(x - 3.5, y - 10), "?")
            painter.setPen(QPen(self._theme[Ink.POSITIVE if self.hasFocus() else Ink.TEXT], 2.5))
            painter.setBrush(self._theme[Ink.CARD])
            painter.drawEllipse(QPointF(head, y), 7, 7)
