"""Painting charts and meters."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg

from engine.words import number, percent
from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.marks import Series
from gui.frames.parts import Ink, Meters, Stroke
from gui.frames.plots import Chart
from gui.stage.canvas import Canvas, text_width

_TICK_SIZE = 16
_AXIS = Stroke(Ink.FAINT, 1.2)


def _place(part: Chart, x: Any, y: Any) -> tuple[Any, Any]:
    return part.plot.at(part.x.share(x), part.y.share(y))


def chart(part: Chart, canvas: Canvas) -> None:
    if part.with_axes:
        _axes(part, canvas)
    for series in part.series:
        if series.values.shape[0]:
            _STYLES[series.style](part, series, canvas)


def _axes(part: Chart, canvas: Canvas) -> None:
    plot = part.plot
    for value, text in part.y.ticks:
        _, y = _place(part, part.x.low, value)
        canvas.line(plot.left, y, plot.right, y, Stroke(Ink.BAND, 1.2))
        label = Rect(part.area.left, y - 10, plot.left - part.area.left - 7, 20)
        canvas.text(label, text, _TICK_SIZE, Ink.MUTED, align="right")
    for value, text in part.x.ticks:
        x, _ = _place(part, value, part.y.low)
        canvas.line(x, plot.bottom, x, plot.bottom + 4, _AXIS)
        label = Rect(x - 40, plot.bottom + 5, 80, 20)
        canvas.text(label, text, _TICK_SIZE, Ink.MUTED, align="centre")
    canvas.line(plot.left, plot.bottom, plot.right, plot.bottom, _AXIS)
    canvas.line(plot.left, plot.bottom, plot.left, plot.top, _AXIS)
    (note, name), under = part.axis_notes, plot.row(plot.height + 25, 20)
    corner = Rect(part.area.left, under.top, text_width(note, _TICK_SIZE) + 2, under.height)
    canvas.text(corner, note, _TICK_SIZE, Ink.MUTED)
    if note and corner.right + 24 > plot.centre[0] - text_width(name, _TICK_SIZE) / 2:
        under = under.inset(corner.right + 12 - plot.left, 0, 0, 0)
    canvas.text(under, name, _TICK_SIZE, Ink.MUTED, align="centre")


def _line(part: Chart, series: Series, canvas: Canvas) -> None:
    xs, ys = _place(part, *series.values.array.T)
    if len(xs) > part.plot.width:  # Thousands of rounds fall on a few hundred pixels.
        moves = np.diff(np.rint([xs, ys]), prepend=-1).any(axis=0)
        xs, ys = xs[moves], ys[moves]
    canvas.curve(xs, ys, series.stroke)
    if series.tex:
        top = ys[-1] - 27 if ys[-1] - 27 > part.area.top - 3 else ys[-1] + 3
        label = Rect(part.plot.right - 132, top, 120, 24)
        canvas.formula(label, series.tex, 19, series.stroke.ink, "right")


def _crosses(part: Chart, series: Series, canvas: Canvas) -> None:
    arms = np.array([-1, 1, -1, 1]) * 4, np.array([-1, 1, 1, -1]) * 4
    xs, ys = np.unique(np.rint(_place(part, *series.values.array.T)), axis=1)
    canvas.segments(xs[:, None] + arms[0], ys[:, None] + arms[1], series.stroke)


def _dots(part: Chart, series: Series, canvas: Canvas) -> None:
    ink, radius, _ = series.stroke
    for x, y in zip(*_place(part, *series.values.array.T), strict=True):
        if series.style == "dots":
            canvas.circle(x, y, radius, ink)
        else:
            canvas.circle(x, y, radius, None, Stroke(ink, 2.2))


def _band(part: Chart, series: Series, canvas: Canvas) -> None:
    x, low, high = series.values.array.T
    canvas.use(fill=series.stroke.ink, alpha=0.22)
    outline = _place(part, np.append(x, x[::-1]), np.append(low, high[::-1]))
    canvas.painter.drawPath(pg.arrayToQPath(*outline))


def _bars(part: Chart, series: Series, canvas: Canvas) -> None:
    ink, bottom = series.stroke.ink, part.plot.bottom
    for first, last, height in series.values.array.tolist():
        (left, right), top = _place(part, np.array([first, last]), height)
        # Even one sample in ten thousand leaves a mark.
        top, gap = min(top, bottom - 2), min((right - left) / 10, 1.5)
        bar = Rect(left + gap, top, right - left - 2 * gap, bottom - top)
        if series.style == "bars":
            canvas.box(bar, ink)
        else:
            canvas.box(bar, ink, Stroke(ink, 1.6), alpha=0.18)


def _rule(part: Chart, series: Series, canvas: Canvas) -> None:
    plot, ((at, height),) = part.plot, series.values.array
    x, y = _place(part, at, height)
    canvas.line(x, min(y - 10, plot.bottom), x, plot.bottom, series.stroke)
    width = text_width(series.text, 17, bold=True) + 10
    # Words too long for either side of the rule cover its top, and not the ticks.
    left = x + 3 if x + 3 + width < part.area.right else max(x - 3 - width, plot.left + 1)
    label = Rect(left, y - 11, width, 22)
    canvas.box(label, Ink.PAPER, radius=4, alpha=0.85)
    canvas.text(label, series.text, 17, series.stroke.ink, True, "centre")


_STYLES: dict[str, Callable[[Chart, Series, Canvas], None]] = {
    "line": _line,
    "crosses": _crosses,
    "dots": _dots,
    "rings": _dots,
    "band": _band,
    "bars": _bars,
    "hollow bars": _bars,
    "rule": _rule,
}


def meters(part: Meters, canvas: Canvas) -> None:
    pitch = min((part.area.height - 12) / len(part.meters), 78)
    for index, meter in enumerate(part.meters):
        row = part.area.row(index * pitch, pitch)
        words, track = row.row(0, 24), row.row(27, min(pitch - 36, 20))
        width = min(text_width(meter.value, 19, bold=True) + 2, 156)
        canvas.text(words.inset(0, 0, width + 8, 0), meter.name, 18, Ink.MUTED)
        value = words.column(words.width - width, width)
        canvas.text(value, meter.value, 19, meter.ink, True, "right")
        canvas.box(track, Ink.BAND, radius=4)
        low, high = (min(share / part.full, 1) * (track.width - 4) for share in meter.span)
        canvas.box(track.column(low, high - low + 4), meter.ink, radius=4)
        for tenth in range(1, 0 if part.has_numbers else round(10 * part.full)):
            x = track.left + 2 + tenth / 10 / part.full * (track.width - 4)
            canvas.line(x, track.top, x, track.bottom, Stroke(Ink.PAPER, 1.2))
    scale, worded = track.row(track.height + 2, 19), number if part.has_numbers else percent
    canvas.text(scale, worded(0), SMALLEST_TEXT, Ink.MUTED)
    canvas.text(scale, worded(part.full), SMALLEST_TEXT, Ink.MUTED, align="right")
