"""Painting cells: those of a hypothesis, and maps of the plane with a pixel for each."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainterPath, QTransform

from engine.hypotheses.box import EMPTY, Box
from engine.hypotheses.hypothesis import Hypothesis
from engine.space import Shape
from gui.frames.geometry import Plane, Rect
from gui.frames.parts import Ink, Packed, Stroke
from gui.stage.canvas import Canvas

# A reader blurs over one pixel of a picture, which at this side is under a third of a point.
_LEAST_SIDE = 2048


def hypothesis(
    canvas: Canvas,
    shown: Hypothesis,
    area: Rect,
    shape: Shape,
    fill: Ink | None,
    stroke: Stroke | None = None,
    alpha: float = 1,
) -> None:
    """`area` is where the whole grid lies. A box is outlined along the edge of the plane too."""
    if isinstance(shown, Box):
        if shown != EMPTY:
            canvas.box(box_area(shown, area, shape), fill, stroke, alpha=alpha)
        return
    if fill:
        path = grid_onto(area, shape).map(cells_path(shown, shape))
        canvas.painter.fillPath(path, canvas.colour(fill, alpha))
    if stroke:
        ends = np.reshape(shown.outline(shape), (-1, 2)) / shape
        canvas.segments(*area.at(*ends.T), stroke)


def small_picture(
    canvas: Canvas, shown: Hypothesis, area: Rect, shape: Shape, border: Stroke, radius: float = 2
) -> None:
    """A hypothesis in the tints of the two labels, on a card."""
    canvas.box(area, Ink.NEGATIVE_TINT)
    hypothesis(canvas, shown, area, shape, Ink.POSITIVE_TINT)
    canvas.box(area, stroke=border, radius=radius)


def box_area(box: Box, area: Rect, shape: Shape) -> Rect:
    left, bottom = area.at(box.left / shape[0], box.bottom / shape[1])
    right, top = area.at((box.right + 1) / shape[0], (box.top + 1) / shape[1])
    return Rect(left, top, right - left, bottom - top)


def grid_onto(area: Rect, shape: Shape) -> QTransform:
    return QTransform(area.width / shape[0], 0, 0, -area.height / shape[1], area.left, area.bottom)


@lru_cache(maxsize=256)
def cells_path(shown: Hypothesis, shape: Shape) -> QPainterPath:
    """One path of the runs of cells in each column, so that no seams show between them."""
    columns, rows = np.nonzero(np.diff(shown.mask(shape), prepend=False, append=False))
    path = QPainterPath()
    for column, bottom, top in np.column_stack([columns[::2], rows[::2], rows[1::2]]).tolist():
        path.addRect(QRectF(column, bottom, 1, top - bottom))
    return path


def enlarged(pixels: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Each cell as a block of pixels, which stays sharp in a vector file and packs well."""
    down, across = (-(-_LEAST_SIDE // side) for side in pixels.shape)
    return pixels.repeat(across, axis=1).repeat(down, axis=0)


def tinted(levels: Packed, colour: QColor, strongest: float) -> NDArray[np.uint32]:
    """One colour, whose opacity in each cell follows its level, as 0xAARRGGBB."""
    alphas = (levels.array.T[::-1] * strongest).astype(np.uint32)
    return alphas << 24 | colour.rgb() & 0xFFFFFF


def draw_cells(
    pixels: NDArray[np.uint32],
    plane: Plane,
    canvas: Canvas,
    kind: QImage.Format = QImage.Format.Format_ARGB32,
) -> None:
    pixels = np.ascontiguousarray(pixels)
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], kind)
    canvas.painter.drawImage(QRectF(*plane.whole), image)
