"""The pyqtgraph items that draw a mark as the stage does, but with all its numbers."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from engine.arrays import Floats, Ints
from engine.words import printable
from gui.frames.marks import Level, Line, Mark, Rule, Series
from gui.frames.parts import Ink, Stroke
from gui.panels.explorer.axes import PlotAxis
from gui.theme import Theme, stage_font

# A line with more points in sight is drawn through the extremes of so many stretches.
_STRETCHES = 1000
# A line that goes up and down its whole height more often than this is drawn thin.
_MOST_SWINGS = 60
_MOST_DOTTED = 100


class Look(NamedTuple):
    theme: Theme
    # The pixels to a unit of the stage.
    unit: float

    def font(self, size: int, bold: bool = False) -> QFont:
        return stage_font(round(size * self.unit * self.theme.text_scale), bold)

    def pen(self, stroke: Stroke) -> QPen:
        pen = QPen(self.theme[stroke.ink], stroke.width * self.unit, c=Qt.PenCapStyle.RoundCap)
        pen.setCosmetic(True)
        if stroke.dashed:
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            pen.setDashPattern([(5 + stroke.width) / stroke.width, 4.5 / stroke.width])
        return pen

    def tint(self, ink: Ink, alpha: float) -> QColor:
        colour = self.theme[ink]
        colour.setAlphaF(alpha)
        return colour


def _stretches(xs: Floats, left: float, right: float) -> tuple[Ints, Ints]:
    """The indices of a rightward line between two places, and the stretch that each is in."""
    first, last = int(np.searchsorted(xs, left)), int(np.searchsorted(xs, right, "right"))
    indices = np.arange(max(first - 1, 0), min(last + 1, len(xs)))
    if len(indices) <= 2 * _STRETCHES:
        return indices, indices
    shares = np.clip((xs[indices] - left) / (right - left), -1, 2)
    return indices, np.floor(shares * _STRETCHES).astype(np.int64)


def _firsts(stretch: Ints) -> Ints:
    return np.unique(stretch, return_index=True)[1]


def in_sight(xs: Floats, ys: Floats, left: float, right: float) -> Ints:
    """The indices of a rightward line that give the same picture between two places."""
    indices, stretch = _stretches(xs, left, right)
    starts = _firsts(stretch)
    ends = np.append(starts, len(indices))[1:] - 1
    by_height = indices[np.lexsort((ys[indices], stretch))]
    return np.unique([indices[starts], by_height[starts], by_height[ends], indices[ends]])


class Curve(pg.PlotCurveItem):
    """A line that stays quick however many points it has."""

    def __init__(self, xs: Floats, ys: Floats, pen: QPen) -> None:
        super().__init__(pen=pen, antialias=True, connect="finite")
        self._pen, is_placed = pen, ~np.isnan(xs)
        self._xs, self._ys = xs[is_placed], ys[is_placed]
        self._runs_right = bool((np.diff(self._xs) >= 0).all())
        # Qt is very slow with a wide, jagged path. But single segments would lose their dashes.
        self.setSegmentedLineMode("on" if pen.style() == Qt.PenStyle.SolidLine else "off")

    def show_between(self, left: float, right: float) -> None:
        kept = in_sight(self._xs, self._ys, left, right) if self._runs_right else slice(None)
        xs, ys = self._xs[kept], self._ys[kept]
        heights = ys[~np.isnan(ys)]
        is_jagged = len(heights) and np.abs(np.diff(heights)).sum() > _MOST_SWINGS * np.ptp(heights)
        pen = pg.mkPen(self._pen.color()) if is_jagged else self._pen
        self.setData(xs, ys, pen=pen, antialias=True, connect="finite")


class Area(QGraphicsPathItem):
    """A band that stays quick however many points it has."""

    def __init__(self, xs: Floats, low: Floats, high: Floats, colour: QColor) -> None:
        super().__init__()
        order = np.argsort(xs, kind="stable")
        self._xs, self._low, self._high = xs[order], low[order], high[order]
        self.setPen(QPen(Qt.PenStyle.NoPen))
        self.setBrush(colour)

    def show_between(self, left: float, right: float) -> None:
        indices, stretch = _stretches(self._xs, left, right)
        starts = _firsts(stretch)
        xs = self._xs[indices[starts]]
        low = np.minimum.reduceat(self._low[indices], starts)
        high = np.maximum.reduceat(self._high[indices], starts)
        self.setPath(pg.arrayToQPath(np.append(xs, xs[::-1]), np.append(low, high[::-1])))


def items_of(mark: Mark, x: PlotAxis, y: PlotAxis, look: Look) -> Iterator[QGraphicsItem]:
    pen = look.pen(mark.stroke)
    if isinstance(mark, Line):
        xs, ys = x.places(mark.shown_rows[:, 0]), y.places(mark.shown_rows[:, 1])
        if len(xs) == 1 or (mark.dots and len(xs) <= _MOST_DOTTED):
            yield dots(xs, ys, "dots", Stroke(mark.stroke.ink, 4.5), look)
        if mark.stairs:
            xs, ys = np.repeat(xs, 2)[1:], np.repeat(ys, 2)[:-1]
        yield Curve(xs, ys, pen)
    elif isinstance(mark, Rule):
        if not np.isnan(place := float(x.places(mark.x))):
            yield _rule(mark, place, look)
    elif isinstance(mark, Level):
        if not np.isnan(place := float(y.places(mark.y))):
            yield pg.InfiniteLine(place, angle=0, pen=pen)
    else:
        yield from (_item(series, x, y, look) for series in mark.series(x.scale, y.scale))


def _rule(mark: Rule, place: float, look: Look) -> pg.InfiniteLine:
    rule = pg.InfiniteLine(place, pen=look.pen(mark.stroke))
    # The label's text is a template for str.format.
    text = printable(mark.text).replace("{", "{{").replace("}", "}}")
    if text:
        colours = {"color": look.theme[mark.stroke.ink], "fill": look.tint(Ink.PAPER, 0.85)}
        rule.label = pg.InfLineLabel(rule, text, position=mark.height, **colours)
        rule.label.setFont(look.font(18, bold=True))
    return rule


def _item(series: Series, x: PlotAxis, y: PlotAxis, look: Look) -> QGraphicsItem:
    columns, ink = series.values.array.T, series.stroke.ink
    if series.style == "band":
        xs, low, high = columns[:, ~np.isnan(x.places(columns[0]))]
        return Area(x.places(xs), y.edges(low), y.edges(high), look.tint(ink, 0.22))
    if series.style in ("bars", "hollow bars"):
        is_hollow = series.style == "hollow bars"
        left, right, top = x.edges(columns[0]), x.edges(columns[1]), y.edges(columns[2])
        gap = (right - left) / 30
        return pg.BarGraphItem(
            x0=left + gap,
            x1=right - gap,
            y0=y.edges(np.zeros_like(top)),
            y1=top,
            brush=look.tint(ink, 0.18 if is_hollow else 1),
            # Even one sample in ten thousand leaves a mark.
            pen=look.pen(Stroke(ink, 1.6 if is_hollow else 1)),
        )
    xs, ys = x.places(columns[0]), y.places(columns[1])
    if series.style == "line":
        return Curve(xs, ys, look.pen(series.stroke))
    return dots(xs, ys, series.style, series.stroke, look)


def dots(xs: Floats, ys: Floats, style: str, stroke: Stroke, look: Look) -> QGraphicsItem:
    is_placed, is_ring = ~np.isnan(xs + ys), style == "rings"
    return pg.ScatterPlotItem(
        xs[is_placed],
        ys[is_placed],
        symbol="x" if style == "crosses" else "o",
        size=look.unit * (14 if style == "crosses" else 2 * stroke.width),
        pen=look.pen(Stroke(stroke.ink, 2.2)) if is_ring else None,
        brush=None if is_ring else look.theme[stroke.ink],
        antialias=True,
    )
