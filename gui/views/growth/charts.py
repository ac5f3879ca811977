"""The charts of the growth view: labellings against points, and dimensions against grids."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from engine import words
from engine.language import say
from engine.results.growth import GridMeasures
from gui.frames import scales
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.parts import Ink, Packed, Part, Stroke, Swatch
from gui.frames.plots import Chart
from gui.frames.scales import Scale
from gui.frames.titles import titled
from gui.views.common.plane import Keys

_ALL, _GIVEN = Stroke(Ink.MUTED, 2.2), Stroke(Ink.POSITIVE, 3.2)
_BOUND, _LITTLESTONE = Stroke(Ink.CHOSEN, 3.2, dashed=True), Stroke(Ink.CHOSEN, 3.2)


def _curve(xs: ArrayLike, ys: ArrayLike, stroke: Stroke, reach: float, dot: float) -> list[Series]:
    """A line through values, with a dot on each. It is drawn as far as the x of `reach`."""
    rows = np.column_stack([xs, ys]).astype(float)
    passed = rows[rows[:, 0] <= reach]
    line = passed
    if 0 < len(passed) < len(rows):
        (x, y), (next_x, next_y) = rows[len(passed) - 1 : len(passed) + 1]
        share = (reach - x) / (next_x - x)
        tip = y * (next_y / y) ** share if y else next_y * share
        line = np.vstack([passed, [reach, tip]])
    series = [Series("line", Packed.of(line), stroke)]
    return series + [Series("dots", Packed.of(passed), Stroke(stroke.ink, dot))] * bool(dot)


def labellings(
    counts: Sequence[int], bounds: Sequence[int] | None, counted: float, bounded: float, area: Rect
) -> Iterator[Part]:
    """`counted` and `bounded` are the shares of the two curves that have been drawn."""
    size = len(counts)
    sizes = np.arange(size + 1)
    keys: Keys = [(_ALL, say("all, 2ᵐ"))]
    series = _curve(sizes, 2**sizes, _ALL, size, 0)
    if counted:
        keys.append((_GIVEN, say("possible")))
        series += _curve(sizes, [1, *counts], _GIVEN, counted * size, 5.5 if size < 13 else 4)
    if bounds and bounded:
        # It goes on top, since the counts may meet it.
        keys.insert(1, (_BOUND, say("Sauer’s bound")))
        series += _curve(sizes, [1, *bounds], _BOUND, bounded * size, 0)
    parts, room = titled(area, say("Labellings of the first m points"), keys)
    yield from parts
    across = scales.linear(0, size, 10, say("points, m"), whole=True)._replace(high=size * 1.02)
    yield Chart(room, across, _doublings(size, room), tuple(series))


def _doublings(size: int, room: Rect) -> Scale:
    """A logarithmic scale up to 2 to the power of the size."""
    most = max(int((room.height - 52) // 34), 1)
    if size > 10:
        return scales.counts(1, 2**size, most)
    powers = range(0, size + 1, math.ceil(size / most))
    ticks = tuple((2.0**power, words.count(2**power)) for power in powers)
    return Scale(2 ** (-0.04 * size), 2 ** (1.04 * size), ticks, log=True)


def dimensions(grids: Sequence[GridMeasures], reach: float, area: Rect) -> Iterator[Part]:
    """The measures of the class, up to the grid with the index `reach`."""
    places = np.arange(len(grids))
    logs = [math.log2(grid.measures.hypotheses) for grid in grids]
    lows, highs = np.transpose([grid.measures.littlestone for grid in grids])
    keys: Keys = [(_ALL, "log₂ |H|"), (_LITTLESTONE, "Ldim")]
    series = _curve(places, logs, _ALL, reach, 4)
    # Where the search gave only a range, a bar spans it, and no line claims a value.
    exact = lows == highs
    known = int(exact.cumprod().sum())
    series += _curve(places[:known], lows[:known], _LITTLESTONE, reach, 0)
    for place in places[places <= reach].tolist():
        ends = Packed.of([[place, lows[place]], [place, highs[place]]])
        series.append(Series("line", ends, _LITTLESTONE))
        series.append(Series("dots" if exact[place] else "rings", ends, Stroke(Ink.CHOSEN, 5)))
    if not exact.all():
        keys.append((Swatch(Ink.CHOSEN, "ring"), say("its range")))
    found = [(i, grid.measures.vc) for i, grid in enumerate(grids) if grid.measures.vc is not None]
    if found:
        keys.append((_GIVEN, say("VC dimension")))
        series += _curve([i for i, _ in found], [vc for _, vc in found], _GIVEN, reach, 5)
    parts, room = titled(area, say("The class on finer grids"), keys)
    yield from parts
    ticks = tuple((float(i), str(grid.space.x.cells)) for i, grid in enumerate(grids))
    across = Scale(-0.25, len(grids) - 0.75, ticks, say("cells on each axis"))
    yield Chart(room, across, scales.up_to(max(*logs, 1) * 1.03, 5), tuple(series))
