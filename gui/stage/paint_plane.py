"""Painting the plane: its axes, shading and outlines."""

from functools import cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from engine.axes import AxisSpec
from gui.frames import scales
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.parts import Ink, Stroke
from gui.frames.plane_parts import Arrow, Axes, Density, Hatch, Lines, Patch, Region, Shading
from gui.stage import paint_attributes
from gui.stage.canvas import Canvas, text_width
from gui.stage.paint_cells import draw_cells, enlarged, hypothesis, tinted
from gui.theme import Theme

_TICK_SIZE = 17
_MOST_SHAPES = 6000
_DARKEST = 0.3
_HATCH_PITCH = 13
_TICK = Stroke(Ink.MUTED, 1.2)


def _ticks_and_title(
    axis: AxisSpec, length: float, pitch: float, label_width: float
) -> tuple[scales.Ticks, str, bool]:
    """The ticks, the title, and whether the name in it had to be cut."""

    def fits(label: str) -> bool:
        return text_width(label, SMALLEST_TEXT) <= label_width

    marks, template = scales.fitting_ticks(axis.min, axis.max, int(length / pitch), fits)
    name = axis.title[:200]
    # A long name gives way, since the ticks cannot be read without the rest of the title.
    while (
        template != "{}" and name[1:] and text_width(template.format(name), SMALLEST_TEXT) > length
    ):
        name = name[:-2] + "…"
    return marks, template.format(name), name != axis.title


def _in_sight(axis: AxisSpec, first: float, last: float) -> AxisSpec:
    if (first, last) == (0, 1):
        return axis
    low, high = (axis.min + share * (axis.max - axis.min) for share in (first, last))
    return axis.model_copy(update={"min": low, "max": high})


def axes(part: Axes, canvas: Canvas) -> None:
    plane = part.plane
    paint_attributes.cell_lines(plane, canvas)
    canvas.box(plane.area, stroke=Stroke(Ink.FAINT, 1))
    if part.bare:
        return
    (paint_attributes.labels_across if plane.space.x.attributes else _ticks_across)(plane, canvas)
    (paint_attributes.labels_up if plane.space.y.attributes else _ticks_up)(plane, canvas)


def _ticks_across(plane: Plane, canvas: Canvas) -> None:
    area, across = plane.area, _in_sight(plane.space.x, plane.window.left, plane.window.right)
    label_width = 80 if area.width > 425 else 58
    marks, title, is_cut = _ticks_and_title(across, area.width, label_width + 5, label_width)
    for value, text in marks:
        x, _ = plane.to_stage(value, plane.space.y.min)
        canvas.line(x, area.bottom, x, area.bottom + 4, _TICK)
        label = Rect(x - label_width / 2, area.bottom + 7, label_width, 20)
        canvas.text(label, text, _TICK_SIZE, Ink.MUTED, align="centre")
    canvas.text(area.row(area.height + 30, 26), title, 19, align="centre", is_cut=is_cut)


def _ticks_up(plane: Plane, canvas: Canvas) -> None:
    area, up = plane.area, _in_sight(plane.space.y, plane.window.bottom, plane.window.top)
    marks, title, is_cut = _ticks_and_title(up, area.height, 62, 62)
    widest = min(max((text_width(text, _TICK_SIZE) for _, text in marks), default=0), 62)
    for value, text in marks:
        _, y = plane.to_stage(plane.space.x.min, value)
        canvas.line(area.left - 4, y, area.left, y, _TICK)
        label = Rect(area.left - 8 - widest, y - 10, widest, 20)
        canvas.text(label, text, _TICK_SIZE, Ink.MUTED, align="right")
    canvas.painter.save()
    canvas.painter.translate(area.left - widest - 24, area.bottom)
    canvas.painter.rotate(-90)
    canvas.text(Rect(0, -13, area.height, 26), title, 19, align="centre", is_cut=is_cut)
    canvas.painter.restore()


@cache
def _shades(theme: Theme) -> NDArray[np.uint32]:
    """The colour of each level of the vote, as 0xAARRGGBB."""
    stops = [theme[ink] for ink in (Ink.NEGATIVE_TINT, Ink.CARD, Ink.POSITIVE_TINT)]
    table = pg.ColorMap([0, 0.5, 1], stops).getLookupTable(nPts=255, alpha=False)
    red, green, blue = table.astype(np.uint32).T
    return 0xFF000000 | red << 16 | green << 8 | blue


def shading(part: Shading, canvas: Canvas) -> None:
    if part.levels is None:
        canvas.box(part.plane.area, Ink.BAND)
        return
    pixels = np.ascontiguousarray(_shades(canvas.theme)[part.levels.array.T[::-1]])
    if not canvas.is_raster and _cells_as_shapes(part.plane.area, pixels, canvas):
        return
    pixels = pixels if canvas.is_raster else enlarged(pixels)
    draw_cells(pixels, part.plane, canvas, QImage.Format.Format_RGB32)


def _cells_as_shapes(area: Rect, pixels: NDArray[np.uint32], canvas: Canvas) -> bool:
    """Vector readers blur a small picture. Only a map of very many blocks stays one."""
    height, width = area.height / pixels.shape[0], area.width / pixels.shape[1]
    new_rows = np.flatnonzero(np.diff(pixels, axis=0, prepend=0).any(axis=1))
    rows, columns = np.nonzero(np.diff(pixels[new_rows], axis=1, prepend=0))
    if len(rows) > _MOST_SHAPES:
        return False
    tops, next_tops = new_rows[rows], np.append(new_rows, len(pixels))[rows + 1]
    next_columns = np.roll(columns, -1)
    next_columns[next_columns == 0] = pixels.shape[1]
    for top, bottom, left, right in zip(tops, next_tops, columns, next_columns, strict=True):
        # Each block reaches under its later neighbours, so that no seam shows between them.
        block = QRectF(
            area.left + left * width,
            area.top + top * height,
            (right - left) * width + 1.5,
            (bottom - top) * height + 1.5,
        )
        canvas.painter.fillRect(block & QRectF(*area), QColor(int(pixels[top, left])))
    return True


def density(part: Density, canvas: Canvas) -> None:
    canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    draw_cells(tinted(part.levels, canvas.theme[Ink.MUTED], _DARKEST), part.plane, canvas)


def hatch(part: Hatch, canvas: Canvas) -> None:
    """Diagonals, cut to the cells here: vector readers disagree about clips and patterns."""
    area, mask = part.plane.area, part.mask.array
    ups = np.arange(0.25, area.height, 0.5)
    acrosses = np.arange(-area.height, area.width, _HATCH_PITCH)[:, None] + ups
    whole = part.plane.whole
    columns = ((acrosses + area.left - whole.left) * (mask.shape[0] / whole.width)).astype(np.int64)
    rows = ((ups + whole.bottom - area.bottom) * (mask.shape[1] / whole.height)).astype(np.int64)
    within = (acrosses >= 0) & (acrosses < area.width)
    inked = np.pad(mask[columns.clip(0, mask.shape[0] - 1), rows] & within, ((0, 0), (1, 1)))
    line, step = np.nonzero(np.diff(inked))
    step[1::2] -= 1
    xs, ys = area.left + acrosses[line, step], area.bottom - ups[step]
    canvas.segments(xs, ys, Stroke(part.ink, 1.3))


def lines(part: Lines, canvas: Canvas) -> None:
    for stroke, segments in part.strokes:
        ends = segments.array
        canvas.segments(*part.plane.corner_to_stage(ends[:, ::2], ends[:, 1::2]), stroke)


def region(part: Region, canvas: Canvas) -> None:
    fill, plane = part.stroke.ink if part.filled else None, part.plane
    hypothesis(canvas, part.hypothesis, plane.whole, plane.space.grid.shape, fill, part.stroke, 0.1)


def patch(part: Patch, canvas: Canvas) -> None:
    corners = (part.left, part.top), (part.right, part.bottom)
    area = Rect.holding(*(part.plane.to_stage(*corner) for corner in corners))
    canvas.box(area, part.stroke.ink, part.stroke, alpha=0.24)


def arrow(part: Arrow, canvas: Canvas) -> None:
    tail, tip = (complex(*part.plane.whole.at(*end)) for end in (part.tail, part.tip))
    if (length := abs(tip - tail) - part.gap) < 1:
        return
    canvas.arrow(tail, tip, part.stroke, part.gap)
    canvas.circle(tail.real, tail.imag, part.stroke.width * 0.9, part.stroke.ink)
    if part.name and length > 36:
        place = Rect.around(*part.name_place, 17)
        canvas.box(place.grown(-2), Ink.CARD, radius=15, alpha=0.8)
        canvas.text(place, part.name, 23, part.stroke.ink, True, "centre")
