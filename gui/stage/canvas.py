"""A painter that speaks in inks, strokes and text that fits."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPaintEngine,
    QPainter,
    QPen,
    QPolygonF,
    QTransform,
)

from engine.arrays import Floats
from engine.words import printable
from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.parts import HIDDEN, LABEL_INKS, Align, Ink, Stroke
from gui.frames.prose import NAMED_FORMULA
from gui.stage import typeset
from gui.stage.wrapping import LEADING, wrapped
from gui.theme import Theme, stage_font

_LONG_CURVE = 60
# Far more characters than fit across the stage. Measuring a megabyte would take seconds.
_LONGEST_LINE = 1000
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_TRIANGLE = ((0, -1.22), (1.14, 0.76), (-1.14, 0.76))


class Written(NamedTuple):
    """Text as it came out, for checks of legibility."""

    text: str
    area: QRectF
    size: float
    cut: bool


@contextmanager
def in_pixels(painter: QPainter) -> Iterator[QTransform]:
    """Within, the painter's units are its device's pixels. It gives the way from the old ones."""
    to_pixels = painter.deviceTransform()
    painter.save()
    try:
        painter.setTransform(to_pixels.inverted()[0], True)
        yield to_pixels
    finally:
        painter.restore()


def text_width(text: str, size: float, bold: bool = False) -> float:
    return _shaped_width(text[:_LONGEST_LINE], round(size), bold)


@lru_cache(maxsize=2048)
def _shaped_width(text: str, size: int, bold: bool) -> float:
    return sum(_piece_width(*piece, size, bold) for piece in _pieces(text))


def _pieces(text: str) -> list[tuple[str, bool]]:
    """The words and formulas of a line. Only the name of an axis or a label brings a formula."""
    pieces = NAMED_FORMULA.split(text) if "$" in text else [text]
    if any(map(typeset.fault, pieces[1::2])):
        return [(text, False)]
    return [(piece, index % 2 == 1) for index, piece in enumerate(pieces) if piece]


def _piece_width(text: str, is_formula: bool, size: int, bold: bool) -> float:
    if is_formula:
        return typeset.outline(text).width * size * typeset.BESIDE_TEXT / typeset.SIZE + 1
    return QFontMetricsF(stage_font(size, bold)).horizontalAdvance(text)


def fitting_size(text: str, width: float, size: float, bold: bool = False) -> int:
    """The largest size up to the wanted one at which text fits, but never an unreadable one."""
    size = round(size)
    while size > SMALLEST_TEXT and text_width(text, size, bold) > width:
        size -= 1
    return size


class Canvas:
    def __init__(self, painter: QPainter, theme: Theme, patience: float | None = None) -> None:
        """A PDF that takes more seconds than `patience` is left out, and noted as `awaited`."""
        self.patience = patience
        self.awaited: Future[Any] | None = None
        self.painter = painter
        self.theme = theme
        self.written: list[Written] = []
        painter.setRenderHints(QPainter.RenderHint.Antialiasing)

    @property
    def is_raster(self) -> bool:
        return self.painter.paintEngine().type() == QPaintEngine.Type.Raster

    def draw_pdf(self, pieces: tuple[str, ...], place: QRectF, image: QImage) -> None:
        """Draws the image of a PDF's page. A canvas that can take the page itself does so."""
        self.painter.drawImage(place, image)

    def colour(self, ink: Ink, alpha: float = 1) -> QColor:
        colour = self.theme[ink]
        colour.setAlphaF(alpha)
        return colour

    def use(self, stroke: Stroke | None = None, fill: Ink | None = None, alpha: float = 1) -> None:
        """Set the pen and the brush for what is drawn next."""
        pen = QPen(Qt.PenStyle.NoPen)
        if stroke:
            pen = QPen(self.theme[stroke.ink], stroke.width)
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            if stroke.dashed:
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
                pen.setDashPattern([(5 + stroke.width) / stroke.width, 4.5 / stroke.width])
        self.painter.setPen(pen)
        self.painter.setBrush(self.colour(fill, alpha) if fill else Qt.BrushStyle.NoBrush)

    def box(
        self,
        area: Rect,
        fill: Ink | None = None,
        stroke: Stroke | None = None,
        radius: float = 0,
        alpha: float = 1,
    ) -> None:
        self.use(stroke, fill, alpha)
        self.painter.drawRoundedRect(QRectF(*area), radius, radius)

    def circle(
        self, x: float, y: float, radius: float, fill: Ink | None, stroke: Stroke | None = None
    ) -> None:
        self.use(stroke, fill)
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def line(self, x1: float, y1: float, x2: float, y2: float, stroke: Stroke) -> None:
        self.use(stroke)
        self.painter.drawLine(QLineF(x1, y1, x2, y2))

    def segments(self, xs: Floats, ys: Floats, stroke: Stroke) -> None:
        """A line between each pair of points. One by one is far quicker than one long path."""
        self.use(stroke)
        ends = np.column_stack([xs.ravel(), ys.ravel()]).reshape(-1, 4)
        if len(ends):
            # Making a Python object of each line would take as long as drawing it.
            lines = pg.Qt.internals.PrimitiveArray(QLineF, 4)
            lines.resize(len(ends))
            lines.ndarray()[:] = ends
            self.painter.drawLines(*lines.drawargs())

    def curve(self, xs: Floats, ys: Floats, stroke: Stroke) -> None:
        if self.is_raster and not stroke.dashed and len(xs) > _LONG_CURVE:
            self.segments(np.repeat(xs, 2)[1:-1], np.repeat(ys, 2)[1:-1], stroke)
            return
        self.use(stroke)
        self.painter.drawPath(pg.arrayToQPath(xs, ys))

    def arrow(self, tail: complex, tip: complex, stroke: Stroke, gap: float = 0) -> None:
        """It stops a gap before its tip."""
        if (length := abs(tip - tail) - gap) < 1:
            return
        along, head = (tip - tail) / abs(tip - tail), min(9 + 2.6 * stroke.width, length)
        tip = tail + length * along
        neck = tip - head * along
        corners = tip, neck + 0.4j * head * along, neck - 0.4j * head * along
        self.line(tail.real, tail.imag, neck.real, neck.imag, stroke)
        self.use(fill=stroke.ink)
        self.painter.drawPolygon(QPolygonF([QPointF(at.real, at.imag) for at in corners]))

    def symbol(
        self,
        x: float,
        y: float,
        label: int,
        radius: float,
        ink: Ink | None = None,
        halo: bool = True,
    ) -> None:
        """A disc for label 1 and a triangle for label 0, so that colour is never the only sign."""
        stroke = Stroke(Ink.CARD, min(1.5, radius / 4.5)) if halo else None
        ink = ink or LABEL_INKS[label % HIDDEN]
        if label >= HIDDEN:
            stroke, ink, radius = Stroke(ink, min(2, radius / 3)), Ink.CARD, 0.82 * radius
        if label % HIDDEN:
            self.circle(x, y, radius, ink, stroke)
            return
        self.use(stroke, ink)
        corners = [QPointF(x + dx * radius, y + dy * radius) for dx, dy in _TRIANGLE]
        self.painter.drawPolygon(QPolygonF(corners))

    def text(
        self,
        area: Rect,
        text: str,
        size: float,
        ink: Ink = Ink.TEXT,
        bold: bool = False,
        align: Align = "left",
        is_cut: bool = False,
    ) -> None:
        """One line, centred in height. It shrinks to fit, and as a last resort is cut short."""
        text = printable(text[:_LONGEST_LINE])
        size = max(size, min(size * self.theme.text_scale, area.height * 0.92))
        self._line_of_text(area, text, size, ink, bold, align, is_cut)

    def paragraph(
        self,
        area: Rect,
        text: str,
        size: float,
        ink: Ink = Ink.TEXT,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """As `text`, but on several lines where one would have to shrink much."""
        text, is_cut = printable(text[:_LONGEST_LINE]), len(text) > _LONGEST_LINE
        if is_cut:
            text += "…"
        is_low = area.height < 2 * LEADING * SMALLEST_TEXT
        wanted = round(size * self.theme.text_scale)
        if is_low or text_width(text, max(wanted - 3, SMALLEST_TEXT), bold) <= area.width:
            self.text(area, text, size, ink, bold, align)
            return
        lines, size = wrapped(text, area.width, area.height, wanted, bold)
        pitch = min(area.height / len(lines), 1.35 * size)
        for index, line in enumerate(lines):
            row = area.row(area.height / 2 + (index - len(lines) / 2) * pitch, pitch)
            self._line_of_text(row, line, size, ink, bold, align, is_cut)

    def _line_of_text(
        self,
        area: Rect,
        text: str,
        size: float,
        ink: Ink,
        bold: bool,
        align: Align,
        is_cut: bool = False,
    ) -> None:
        size = fitting_size(text, area.width + 0.01, size, bold)
        metrics, shown = QFontMetricsF(font := stage_font(size, bold)), text
        if text_width(text, size, bold) > area.width + 0.5:
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width)
        width, height = text_width(shown, size, bold), metrics.capHeight()
        start = left = area.left + (area.width - width) * _SHIFT[align]
        baseline = area.centre[1] + height / 2
        for piece, is_formula in _pieces(shown):
            if is_formula:
                formula, size_of = typeset.outline(piece), size * typeset.BESIDE_TEXT
                self._fill(formula, QPointF(start, baseline), size_of, ink, bold)
            else:
                self.write(piece, font, ink, QPointF(start, baseline))
            start += _piece_width(piece, is_formula, size, bold)
        inked = QRectF(left, baseline - height, width, height + 0.2 * size)
        self.note(shown, inked, size, is_cut or shown != text)

    def write(self, text: str, font: QFont, ink: Ink, baseline: QPointF) -> None:
        self.painter.setFont(font)
        self.painter.setPen(self.theme[ink])
        self.painter.drawText(baseline, text)

    def formula(self, area: Rect, tex: str, size: float, ink: Ink, align: Align = "left") -> Rect:
        """Typeset on one line, shrunk to fit. Returns the area that it covers."""
        formula = typeset.outline(tex, inline=False)
        natural = formula.inked
        size = max(size, min(size * self.theme.text_scale, area.height * 0.7))
        scale = min(size / typeset.SIZE, area.width / max(natural.width(), 1))
        left = area.left + (area.width - natural.width() * scale) * _SHIFT[align]
        origin = QPointF(left - natural.left() * scale, area.centre[1] + typeset.AXIS * scale)
        self.outline(tex, formula, origin, scale * typeset.SIZE, ink)
        return Rect(left, area.top, natural.width() * scale, area.height)

    def outline(
        self,
        tex: str,
        formula: typeset.Outline,
        origin: QPointF,
        size: float,
        ink: Ink,
        bold: bool = False,
    ) -> None:
        """A typeset formula, from the start of its baseline."""
        self.note(tex, self._fill(formula, origin, size, ink, bold), size)

    def _fill(
        self, formula: typeset.Outline, origin: QPointF, size: float, ink: Ink, bold: bool
    ) -> QRectF:
        scale = size / typeset.SIZE
        placing = QTransform(scale, 0, 0, scale, origin.x(), origin.y())
        self.painter.save()
        self.painter.setTransform(placing, True)
        formula.paint(self.painter, self.theme[ink], self.theme[Ink.PAPER], bold)
        self.painter.restore()
        return placing.mapRect(formula.inked)

    def note(self, text: str, area: QRectF, size: float, cut: bool = False) -> None:
        if text:
            self.written.append(Written(text, self.painter.transform().mapRect(area), size, cut))
