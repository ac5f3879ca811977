"""The explorer's plot, which zooms and pans, and finds the values nearest to the pointer."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QNativeGestureEvent
from PySide6.QtWidgets import QGraphicsItem

from engine.arrays import Floats
from engine.language import ENGLISH, speaking
from engine.words import printable
from gui.frames.chart_data import NamedSeries, Numbers, numbers_of, reading, series_of, values_along
from gui.frames.marks import Band, Dots, Level, Mark, Rule
from gui.frames.parts import Ink, Stroke
from gui.frames.plots import Chart
from gui.frames.scales import Ticks
from gui.frames.zooming import A_NOTCH
from gui.panels.explorer.axes import PlotAxis
from gui.panels.explorer.items import Area, Curve, Look, items_of
from gui.stage.view import pinched

_SIDES = "bottom", "left"
_TICK_SIZE, _OVERHANG = 18, 60
# Beyond this, neighbouring ticks would have the same label.
_MOST_ZOOM = 1e5
# Along a line, the height only decides between points at the same place.
_WEIGHT_OF_HEIGHT = 1e-6


class _Placed(NamedTuple):
    """A mark's numbers, and their places. A rule has no height, and a level no place across."""

    mark: Mark
    numbers: Numbers
    xs: Floats
    ys: Floats


class _AxisItem(pg.AxisItem):
    def boundingRect(self) -> QRectF:
        """With room for the labels at its ends, which pyqtgraph would drop under a grid."""
        return QRectF(super().boundingRect()).adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)


class ChartPlot(pg.PlotWidget):
    # The readings have changed.
    read = Signal()

    def __init__(self) -> None:
        super().__init__(enableMenu=False, axisItems={side: _AxisItem(side) for side in _SIDES})
        self.box: pg.ViewBox = self.getPlotItem().getViewBox()
        self.series: list[NamedSeries] = []
        self.hidden: set[int] = set()
        # For each series, its value nearest to the pointer, or nothing.
        self.readings: list[str] = []
        # Those of the horizontal and of the upright axis.
        self.ticks: list[Ticks] = []
        self._language = ENGLISH
        self._items: list[list[QGraphicsItem]] = []
        self._placed: list[list[_Placed]] = []
        self._pointer: QPointF | None = None
        self._mouse = QPointF(-1, -1)
        self._markers = pg.ScatterPlotItem(antialias=True)
        self._markers.setZValue(3)
        self.setAccessibleName("Chart")
        self.setFrameShape(self.Shape.NoFrame)
        self.setAntialiasing(True)
        self.getPlotItem().hideButtons()
        self.box.disableAutoRange()
        self.box.sigRangeChanged.connect(self._follow_range)
        self.box.sigResized.connect(self._follow_range)
        self.box.sigRangeChangedManually.connect(lambda _: self._follow_mouse(self._mouse))
        self.scene().sigMouseMoved.connect(self._follow_mouse)

    def set_chart(self, chart: Chart, look: Look, language: str) -> None:
        self.chart, self._look, self._language = chart, look, language
        with speaking(language):
            self.series = series_of(chart)
        self.hidden, self._pointer = set(), None
        sides = zip((chart.x, chart.y), values_along(self.series), strict=True)
        self.axes = [PlotAxis(scale, values, scale.log) for scale, values in sides]
        self.set_look(look)
        self.show_whole()

    def set_look(self, look: Look) -> None:
        self._look = look
        self.setBackground(look.theme[Ink.PAPER])
        self.getPlotItem().layout.setContentsMargins(0, 12 * look.unit, 30 * look.unit, 0)
        for side in _SIDES:
            axis = self.getPlotItem().getAxis(side)
            axis.setPen(look.pen(Stroke(Ink.FAINT, 1.2)))
            axis.setTextPen(look.theme[Ink.MUTED])
            axis.setStyle(tickFont=look.font(_TICK_SIZE), tickTextOffset=6, tickAlpha=70)
            axis.setGrid(255)
            axis.setZValue(-1000)
        self._draw()

    def set_log(self, side: int, is_log: bool) -> None:
        """Side 0 is the horizontal axis. It returns to its whole, and the other stays as it is."""
        self.axes[side], self._pointer = replace(self.axes[side], is_log=is_log), None
        self._draw()
        self.box.setRange(**{"xy"[side] + "Range": self.axes[side].whole}, padding=0)

    def set_hidden(self, index: int, is_hidden: bool) -> None:
        self.hidden = self.hidden | {index} if is_hidden else self.hidden - {index}
        for item in self._items[index]:
            item.setVisible(not is_hidden)
        self._read()

    @property
    def left_out(self) -> int:
        """How many values of the visible series have no place on a logarithmic axis."""
        count = 0
        for placed in self._visible():
            is_lost = np.zeros(len(placed.xs), dtype=bool)
            for axis, key in zip(self.axes, "xy", strict=True):
                if axis.is_log and key in placed.numbers:
                    is_lost |= np.asarray(placed.numbers[key], dtype=float) <= 0
            count += int(is_lost.sum())
        return count

    def show_whole(self) -> None:
        self.box.setRange(xRange=self.axes[0].whole, yRange=self.axes[1].whole, padding=0)

    def enlarge(self, notches: float) -> None:
        """Around the pointer, if that is in sight."""
        is_in_sight = self._pointer is not None and self.box.viewRect().contains(self._pointer)
        self.box.scaleBy([A_NOTCH**-notches] * 2, self._pointer if is_in_sight else None)

    def pan(self, across: float, up: float) -> None:
        seen = self.box.viewRect()
        self.box.translateBy(x=across * seen.width(), y=up * seen.height())

    def step(self, direction: int) -> None:
        """Moves the pointer to the next value on the right or the left, and keeps it in sight."""
        visible, seen = self._visible(), self.box.viewRect()
        xs, ys = (np.concatenate([np.empty(0), *(each[k] for each in visible)]) for k in (2, 3))
        edge = seen.left() if direction > 0 else seen.right()
        ahead = direction * (xs - (edge if self._pointer is None else self._pointer.x()))
        if len(found := np.flatnonzero(ahead > 0)):
            nearest = found[ahead[found].argmin()]
            x, y = xs[nearest], np.nan_to_num(ys[nearest], nan=seen.center().y())
            self._pointer = QPointF(x, y)
            if not seen.left() <= x <= seen.right():
                self.box.translateBy(x=x - seen.center().x())
            self._read()

    def _visible(self) -> list[_Placed]:
        shown = (each for index, each in enumerate(self._placed) if index not in self.hidden)
        return [placed for each in shown for placed in each]

    def _draw(self) -> None:
        x, y = self.axes
        # An item that was added with `ignoreBounds` would outlast this, and crash once collected.
        self.box.clear()
        self._items, self._placed = [], []
        rules = sorted(m.x for each in self.series for m in each.marks if isinstance(m, Rule))
        for index, series in enumerate(self.series):
            self._placed.append([_place(mark, x, y) for mark in series.marks])
            self._items.append([])
            for mark in series.marks:
                if isinstance(mark, Rule):
                    mark = replace(mark, height=0.95 - 0.08 * (rules.index(mark.x) % 10))
                for item in items_of(mark, x, y, self._look):
                    # As on stage, the first series is on top, between the bands and the rules.
                    level = {Band: 0, Rule: 2}.get(type(mark), 1)
                    item.setZValue(level + 1 / (index + 2))
                    item.setVisible(index not in self.hidden)
                    self.box.addItem(item)
                    self._items[-1].append(item)
        self.box.addItem(self._markers)
        least_x, least_y = ((axis.whole[1] - axis.whole[0]) / _MOST_ZOOM for axis in self.axes)
        (left, right), (bottom, top) = x.limits, y.limits
        self.box.setLimits(
            xMin=left, xMax=right, yMin=bottom, yMax=top, minXRange=least_x, minYRange=least_y
        )
        self._follow_range()
        self._read()

    def _follow_range(self) -> None:
        if not self._items:
            return
        across, up = self.box.viewRange()
        for items in self._items:
            for item in items:
                if isinstance(item, Curve | Area):
                    item.show_between(*across)
        metrics = QFontMetrics(self._look.font(_TICK_SIZE))
        line = metrics.height()
        with speaking(self._language):
            below = self.axes[0].ticks(across, max(round(self.width() / line / 4.5), 2))
            beside = self.axes[1].ticks(up, max(round(self.height() / line / 2.5), 2))
        widths = [
            max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
            for ticks in (below, beside)
        ]
        bottom, left = (self.getPlotItem().getAxis(side) for side in _SIDES)
        self.ticks = [
            _spaced(below, self.box.width() / (widths[0] + line / 2)),
            _spaced(beside, self.box.height() / line),
        ]
        bottom.setTicks([self.ticks[0]])
        bottom.setHeight(line + 8)
        left.setTicks([self.ticks[1]])
        left.setWidth(max(widths[1], 2 * line) + 14)

    def _follow_mouse(self, place: QPointF) -> None:
        self._mouse = QPointF(place)
        if self.box.sceneBoundingRect().contains(place):
            self._pointer = self.box.mapSceneToView(place)
            self._read()

    def _read(self) -> None:
        self.readings, spots = [], []
        for index, marks in enumerate(self._placed):
            lines = []
            # A band is read under its line. Dots on a line would only repeat it.
            kinds = () if index in self.hidden else dict.fromkeys([type(marks[0].mark), Band])
            for kind in kinds:
                nearest = self._nearest([each for each in marks if type(each.mark) is kind])
                if nearest is None:
                    continue
                placed, row = nearest
                with speaking(self._language):
                    lines.append(printable(reading(self.chart, placed.numbers, row)))
                if self._pointer is not None and not np.isnan(placed.xs[row] + placed.ys[row]):
                    pen = self._look.pen(Stroke(placed.mark.stroke.ink, 2))
                    spots.append({"pos": (placed.xs[row], placed.ys[row]), "pen": pen})
            self.readings.append("\n".join(lines))
        # No mark is a square, so these cannot be taken for data.
        self._markers.setData(spots, symbol="s", size=19 * self._look.unit, brush=None)
        self.read.emit()

    def _nearest(self, marks: list[_Placed]) -> tuple[_Placed, int] | None:
        """A series's mark and row. Until the pointer comes, they are its last."""
        if not marks:
            return None
        if self._pointer is None or isinstance(marks[0].mark, Rule | Level):
            return marks[-1], len(marks[-1].xs) - 1
        seen, best, found = self.box.viewRect(), np.inf, None
        for placed in marks:
            across = (placed.xs - self._pointer.x()) / seen.width() * self.box.width()
            up = (placed.ys - self._pointer.y()) / seen.height() * self.box.height()
            weight = 1 if isinstance(placed.mark, Dots) else _WEIGHT_OF_HEIGHT
            distances = np.hypot(across, weight * np.nan_to_num(up, nan=self.box.height()))
            row = int(np.nan_to_num(distances, nan=np.inf).argmin())
            if distances[row] < best:
                best, found = distances[row], (placed, row)
        return found

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and (notches := pinched(event)):
            self._follow_mouse(self.mapToScene(event.position().toPoint()))
            self.enlarge(notches)
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()


def _place(mark: Mark, x: PlotAxis, y: PlotAxis) -> _Placed:
    numbers = numbers_of(mark)
    nowhere = np.full(len(next(iter(numbers.values()))), np.nan)
    xs, ys = x.places(numbers.get("x", nowhere)), y.places(numbers.get("y", nowhere))
    return _Placed(mark, numbers, xs, ys)


def _spaced(ticks: Ticks, most: float) -> Ticks:
    """Only every second or third, where they would touch."""
    return ticks[:: max(math.ceil(len(ticks) / max(most, 1)), 1)]
