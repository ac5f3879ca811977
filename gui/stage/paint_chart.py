"""Painting a chart."""

from typing import Any

import numpy as np

from gui.frames.geometry import Rect
from gui.frames.parts import Chart, Ink, Scale, Stroke
from gui.stage.canvas import Canvas, text_width

_TICK_SIZE = 16
_AXIS = Stroke(Ink.FAINT, 1.2)


def _share(scale: Scale, values: Any) -> Any:
    """How far along a scale the values lie; those beyond it stay at its ends."""
    values = np.clip(values, scale.low, scale.high)
    if scale.log:
        return np.log(values / scale.low) / np.log(scale.high / scale.low)
    return (values - scale.low) / (scale.high - scale.low)


def chart(part: Chart, canvas: Canvas) -> None:
    margin = max((text_width(text, _TICK_SIZE) for _, text in part.y.ticks), default=0) + 9
    overhang = text_width(part.x.ticks[-1][1], _TICK_SIZE) / 2 + 2
    plot = part.area.inset(margin, 6, overhang, 42)

    def place(x: Any, y: Any) -> tuple[Any, Any]:
        return (
            plot.left + _share(part.x, x) * plot.width,
            plot.bottom - _share(part.y, y) * plot.height,
        )

    for value, text in part.y.ticks:
        _, y = place(part.x.low, value)
        canvas.line(plot.left, y, plot.right, y, Stroke(Ink.BAND, 1.2))
        label = Rect(part.area.left, y - 10, margin - 8, 20)
        canvas.text(label, text, _TICK_SIZE, Ink.MUTED, align="right")
    for value, text in part.x.ticks:
        x, _ = place(value, part.y.low)
        canvas.line(x, plot.bottom, x, plot.bottom + 4, _AXIS)
        canvas.text(
            Rect(x - 40, plot.bottom + 5, 80, 20), text, _TICK_SIZE, Ink.MUTED, align="centre"
        )
    canvas.line(plot.left, plot.bottom, plot.right, plot.bottom, _AXIS)
    canvas.line(plot.left, plot.bottom, plot.left, plot.top, _AXIS)
    canvas.text(plot.row(plot.height + 23, 20), part.x.title, _TICK_SIZE, Ink.MUTED, align="centre")

    for series in part.series:
        xs, ys = place(*series.values.array.T)
        if series.style == "line":
            canvas.curve(xs, ys, series.stroke)
            if series.tex:
                top = ys[-1] - 27 if ys[-1] - 27 > part.area.top - 3 else ys[-1] + 3
                label = Rect(plot.right - 120, top, 120, 24)
                canvas.formula(label, series.tex, 19, series.stroke.ink, "right")
        else:
            arms = np.array([-1, 1, -1, 1]) * 4, np.array([-1, 1, 1, -1]) * 4
            xs, ys = np.unique(np.rint([xs, ys]), axis=1)
            canvas.segments(xs[:, None] + arms[0], ys[:, None] + arms[1], series.stroke)
