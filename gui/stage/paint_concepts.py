"""Painting the boundaries of a version space, its diagram, and the map for queries."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from engine.hypotheses.box import Box
from engine.hypotheses.hypothesis import Hypothesis
from engine.space import Shape
from gui.frames.concept_parts import Evenness, NameTags, OrderDiagram, Outline, Outlines
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.parts import Ink, Stroke
from gui.stage import paint_cells
from gui.stage.canvas import Canvas, text_width

_STRONGEST = 0.62
_EDGE = Stroke(Ink.MUTED, 1.5)


def outlines(part: Outlines, canvas: Canvas) -> None:
    opacity = canvas.painter.opacity()
    for outline in part.outlines:
        canvas.painter.setOpacity(opacity * outline.opacity)
        _outline(outline, part.plane, canvas)


def _outline(outline: Outline, plane: Plane, canvas: Canvas) -> None:
    shown, shape = outline.hypothesis, plane.space.grid.shape
    if isinstance(shown, Box):
        area = paint_cells.box_area(shown, plane.whole, shape)
        if isinstance(outline.origin, Box):
            area = area.towards(
                paint_cells.box_area(outline.origin, plane.whole, shape), outline.to_go
            )
        canvas.box(area.grown(-outline.inset), stroke=outline.stroke)
    elif outline.inset:
        canvas.use(outline.stroke)
        canvas.painter.drawPath(_inner_path(shown, shape, plane.whole, outline.inset))
    else:
        paint_cells.hypothesis(canvas, shown, plane.whole, shape, None, outline.stroke)


@lru_cache(maxsize=64)
def _inner_path(shown: Hypothesis, shape: Shape, area: Rect, inset: float) -> QPainterPath:
    placed = paint_cells.grid_onto(area, shape).map(
        paint_cells.cells_path(shown, shape).simplified()
    )
    margin = QPainterPathStroker()
    margin.setWidth(2 * inset)
    margin.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    return placed.subtracted(margin.createStroke(placed))


def name_tags(part: NameTags, canvas: Canvas) -> None:
    for across, up, name, ink in part.tags:
        area = Rect.centred(*part.plane.whole.at(across, up), text_width(name, 18, True) + 10, 22)
        canvas.box(area, ink, radius=4)
        canvas.text(area, name, 18, Ink.CARD, True, "centre")


def evenness(part: Evenness, canvas: Canvas) -> None:
    pixels = paint_cells.tinted(part.levels, canvas.theme[Ink.CHOSEN], _STRONGEST)
    pixels = pixels if canvas.is_raster else paint_cells.enlarged(pixels)
    paint_cells.draw_cells(pixels, part.plane, canvas)


def order_diagram(part: OrderDiagram, canvas: Canvas) -> None:
    for lower, upper in part.edges:
        below, above = part.nodes[lower].area, part.nodes[upper].area
        canvas.line(below.centre[0], below.top, above.centre[0], above.bottom, _EDGE)
    for area, member, name, border in part.nodes:
        if name:
            canvas.box(area, Ink.CARD, border, radius=6)
            canvas.paragraph(area.inset(4, 1, 4, 1), name, SMALLEST_TEXT + 2, align="centre")
        else:
            paint_cells.small_picture(canvas, member, area, part.shape, border)
