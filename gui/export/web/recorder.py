"""A paint device that notes what the stage's painters draw, as marks for `drawing.js`."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPixmap,
    QPolygonF,
    QTransform,
)

from engine.arrays import Floats, Ints
from gui.export.letters import draw_emoji
from gui.export.web.outlines import GRAIN, LETTER_SIZE, letters_of, outline_of
from gui.frames.parts import Ink, Stroke
from gui.stage.canvas import Canvas
from gui.stage.stamps import CrowdCanvas, Kind
from gui.theme import Theme

_CAPS = {Qt.PenCapStyle.FlatCap: "butt", Qt.PenCapStyle.RoundCap: "round"}
_JOINS = {Qt.PenJoinStyle.BevelJoin: "bevel", Qt.PenJoinStyle.RoundJoin: "round"}
_Metric = QPaintDevice.PaintDeviceMetric
_METRICS = {
    _Metric.PdmDepth: 32,
    _Metric.PdmDevicePixelRatio: 1,
    _Metric.PdmDevicePixelRatioScaled: round(QPaintDevice.devicePixelRatioFScale()),
    _Metric.PdmWidth: 2000,
    _Metric.PdmHeight: 2000,
}
_DOTS_AN_INCH = 96
Mark = tuple[float, ...]


class Numbering(dict[Hashable, int]):
    """Numbers its keys in the order in which they are first asked for."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return self[key]


class Recorder(QPaintEngine):
    """Qt reduces all that is painted to paths, polygons and pictures, and hands them over here.

    A shape is path data, or the letters of a line as (shape, x, y), or the number of a picture.
    A style is (fill, fill rule, stroke, clip, opacity, whether a picture is smoothed).
    A mark is (shape, style, x, y), and then the rest of a matrix if it is scaled or turned.
    A crowd is (places, which, kinds, sizes): the number of a list of places, the kind on each, and
    each kind's marks and size. In a drawing it is the mark (crowd, style), for the style's clip.
    """

    def __init__(self, keep_picture: Callable[[QImage, bool], int]) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.shapes, self.styles, self.marks = Numbering(), Numbering(), Numbering()
        self.places, self.crowds = Numbering(), Numbering()
        self._keep_picture = keep_picture
        self._lines: dict[tuple[str, str], int] = {}
        self._stamps: dict[Hashable, tuple[Mark, ...]] = {}
        self._drawn: list[Mark] = []

    def take(self) -> tuple[int, ...]:
        """The marks that were drawn since the last call."""
        drawn, self._drawn = self._drawn, []
        return tuple(map(self.marks.__getitem__, drawn))

    def stamp(self, key: Hashable, x: float, y: float, draw: Callable[[], None]) -> None:
        """Copies to a place what `draw` drew at the origin, which is far quicker than drawing it.

        The painter must not clip, transform or fade.
        """
        across, down = round(x * GRAIN), round(y * GRAIN)
        marks = self.marks_of(key, draw)
        self._drawn += [(m[0], m[1], m[2] + across, m[3] + down, *m[4:]) for m in marks]

    def marks_of(self, key: Hashable, draw: Callable[[], None]) -> tuple[Mark, ...]:
        """What `draw` draws. It is called once for each key, and adds nothing to the drawing."""
        if (marks := self._stamps.get(key)) is None:
            start = len(self._drawn)
            draw()
            marks = self._stamps[key] = tuple(self._drawn[start:])
            del self._drawn[start:]
        return marks

    def add_crowd(
        self, places: Floats, which: Ints, kinds: Sequence[tuple[Mark, ...]], sizes: Sequence[int]
    ) -> None:
        where = self.places[tuple(np.rint(places * GRAIN).astype(int).ravel().tolist())]
        numbers = tuple(tuple(self.marks[mark] for mark in marks) for marks in kinds)
        crowd = self.crowds[where, tuple(which.tolist()), numbers, tuple(sizes)]
        self._drawn.append((crowd, self._style()))

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: Any) -> None:
        """The painter is asked when something is drawn."""

    def drawPath(self, path: QPainterPath) -> None:
        self._add_path(path, is_filled=True)

    def drawPolygon(self, points: Sequence[Any], mode: Any) -> None:  # type: ignore[override]
        path, modes = QPainterPath(), QPaintEngine.PolygonDrawMode
        path.addPolygon(QPolygonF([QPointF(point) for point in points]))
        if mode != modes.PolylineMode:
            path.closeSubpath()
        if mode == modes.WindingMode:
            path.setFillRule(Qt.FillRule.WindingFill)
        self._add_path(path, is_filled=mode != modes.PolylineMode)

    def drawPixmap(self, place: QRectF, pixmap: QPixmap, source: QRectF) -> None:  # type: ignore[override]
        self.drawImage(place, pixmap.toImage(), source)

    def drawImage(self, place: QRectF, image: QImage, source: QRectF, *_: Any) -> None:  # type: ignore[override]
        if source.toRect() != image.rect():
            image = image.copy(source.toRect())
        is_smooth = self.painter().testRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        shape = self.shapes[self._keep_picture(image, is_smooth)]
        placing = QTransform(place.width(), 0, 0, place.height(), place.x(), place.y())
        self._add_placed(shape, self._style(is_smooth=is_smooth), placing)

    def add_text(self, text: str, font: QFont, colour: QColor, baseline: QPointF) -> None:
        if (shape := self._lines.get((text, font.key()))) is None:
            letters = tuple((self.shapes[data], x, y) for data, x, y in letters_of(text, font))
            shape = self._lines[text, font.key()] = self.shapes[letters]
        scale = font.pixelSize() / LETTER_SIZE
        placing = QTransform(scale, 0, 0, scale, baseline.x(), baseline.y())
        self._add_placed(shape, self._style(_css(colour)), placing)

    def _add_placed(self, shape: int, style: int, placing: QTransform) -> None:
        to = placing * self.painter().transform()
        matrix = (round(entry, 5) for entry in (to.m11(), to.m12(), to.m21(), to.m22()))
        x, y = round(to.dx() * GRAIN), round(to.dy() * GRAIN)
        self._drawn.append((shape, style, x, y, *matrix))

    def _add_path(self, path: QPainterPath, is_filled: bool) -> None:
        painter = self.painter()
        pen, brush, to_stage = painter.pen(), painter.brush(), painter.transform()
        fill, stroke = "", None
        if is_filled and brush.style() != Qt.BrushStyle.NoBrush:
            fill = _css(brush.color())
        if pen.style() != Qt.PenStyle.NoPen:
            width = GRAIN * pen.widthF() * math.sqrt(abs(to_stage.determinant()))
            dashes = tuple(round(length * width) for length in pen.dashPattern())
            ends = _CAPS.get(pen.capStyle(), "square"), _JOINS.get(pen.joinStyle(), "miter")
            stroke = _css(pen.color()), round(width) or GRAIN, *ends, dashes
        data, x, y = outline_of(to_stage.map(path))
        style = self._style(fill, _rule(path), stroke)
        self._drawn.append((self.shapes[data], style, x, y))

    def _style(
        self, fill: str = "", rule: str = "nonzero", stroke: Any = None, is_smooth: bool = False
    ) -> int:
        painter, clip = self.painter(), None
        if painter.hasClipping():
            path = painter.transform().map(painter.clipPath())
            data, x, y = outline_of(path)
            clip = self.shapes[data], x, y, _rule(path)
        return self.styles[fill, rule, stroke, clip, round(painter.opacity(), 3), is_smooth]


def _css(colour: QColor) -> str:
    return f"{colour.name()}{colour.alpha():02x}"


def _rule(path: QPainterPath) -> str:
    return "nonzero" if path.fillRule() == Qt.FillRule.WindingFill else "evenodd"


class RecordingDevice(QPaintDevice):
    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self._recorder = recorder

    def paintEngine(self) -> QPaintEngine:
        return self._recorder

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return _METRICS.get(metric, _DOTS_AN_INCH)


class RecordingCanvas(CrowdCanvas):
    """Hands over text as letters, points as copies, and many segments as one path."""

    def __init__(self, painter: QPainter, theme: Theme, recorder: Recorder) -> None:
        super().__init__(painter, theme)
        self._recorder = recorder
        self.wants_pixels = False

    @property
    def is_raster(self) -> bool:
        return self.wants_pixels

    def write(self, text: str, font: QFont, ink: Ink, baseline: QPointF) -> None:
        self._recorder.add_text(text, font, self.theme[ink], baseline)
        draw_emoji(self.painter, text, font, baseline)

    def circle(
        self, x: float, y: float, radius: float, fill: Ink | None, stroke: Stroke | None = None
    ) -> None:
        self._stamp(Canvas.circle, x, y, radius, fill, stroke)

    def symbol(
        self,
        x: float,
        y: float,
        label: int,
        radius: float,
        ink: Ink | None = None,
        halo: bool = True,
    ) -> None:
        self._stamp(Canvas.symbol, x, y, label, radius, ink, halo)

    def _stamp(self, draw: Callable[..., None], x: float, y: float, *look: Hashable) -> None:
        painter = self.painter
        if painter.hasClipping() or painter.opacity() < 1 or not painter.transform().isIdentity():
            draw(self, x, y, *look)
        else:
            self._recorder.stamp((draw, look), x, y, partial(draw, self, 0, 0, *look))

    def crowd(
        self,
        places: Floats,
        which: Ints,
        kinds: Sequence[Kind],
        sizes: Sequence[int],
        paint: Callable[[Kind, Canvas], None],
    ) -> None:
        self.painter.save()
        self.painter.setClipping(False)  # The crowd is clipped as a whole.
        marks = [self._recorder.marks_of((paint, k), partial(paint, k, self)) for k in kinds]
        self.painter.restore()
        self._recorder.add_crowd(places, which, marks, sizes)

    def segments(self, xs: Floats, ys: Floats, stroke: Stroke) -> None:
        self.use(stroke)
        self.painter.drawPath(pg.arrayToQPath(xs.ravel(), ys.ravel(), connect="pairs"))

    def note(self, text: str, area: QRectF, size: float, cut: bool = False) -> None:
        """Nothing checks this canvas for legibility."""
