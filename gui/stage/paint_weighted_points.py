"""Painting points by weight."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt

from engine.arrays import Floats, Ints
from gui.frames.geometry import Rect
from gui.frames.parts import Ink, Stroke
from gui.frames.weighted_points import WeightedPoints
from gui.stage import stamps
from gui.stage.canvas import Canvas, text_width

# By label: the size at which a symbol has a unit disc's area, and how far it then reaches.
_SIZES, _REACHES = (1.18, 1.0), (1.62, 1.0)
_PALE = 0.45
# In a crowd, small marks are copied from pictures, which come in this many sizes to a unit.
_CROWD, _LARGEST_STAMP, _STAMP_SIZES = 60, 10, 10
_NOTE_SIZE, _FAR = 17, 70


def weighted_points(part: WeightedPoints, canvas: Canvas) -> None:
    x, y, labels, ringed = part.rows.array.T
    radii = part.radii.array
    is_pale, drawn = radii < part.radius, np.maximum(radii, part.radius)
    marks = np.column_stack([*part.plane.to_stage(x, y), labels, drawn, ringed, is_pale])
    canvas.painter.setClipRect(QRectF(*part.bounds), Qt.ClipOperation.IntersectClip)
    can_copy = canvas.is_raster or isinstance(canvas, stamps.CrowdCanvas)
    is_copied = (drawn < _LARGEST_STAMP) & (can_copy and len(marks) > _CROWD)
    own = marks[~is_copied]
    for x, y, label, radius, has_ring, pale in own[_heavy_first(own[:, 3])].tolist():
        _mark(canvas, x, y, int(label), radius, bool(has_ring), bool(pale))
    if is_copied.any():
        _copy(canvas, marks[is_copied])
    _notes(part, marks, canvas)


def _heavy_first(sizes: Floats | Ints) -> Ints:
    """The order of drawing, in which no mark hides a smaller one."""
    return np.argsort(-sizes, kind="stable")


def _mark(
    canvas: Canvas, x: float, y: float, label: int, radius: float, has_ring: bool, is_pale: bool
) -> None:
    opacity = canvas.painter.opacity()
    canvas.painter.setOpacity(opacity * (_PALE if is_pale else 1))
    # Half of the white edge lies within the symbol, so the symbol grows by as much.
    edge = min(0.75, radius / 9) * (1 if label else 1.5)
    canvas.symbol(x, y, label, radius * _SIZES[label] + edge)
    canvas.painter.setOpacity(opacity)
    if has_ring:
        stroke = Stroke(Ink.ERROR, min(2.4, 0.6 + radius / 4))
        canvas.circle(x, y, _reach(label, radius), None, stroke)


def _reach(label: int, radius: float) -> float:
    """The radius of a ring around a mark."""
    return radius * _REACHES[label] + min(radius / 2 + 1, 5 if label else 3)


def _paint_kind(kind: tuple[int, ...], canvas: Canvas) -> None:
    label, size, has_ring, is_pale = kind
    _mark(canvas, 0, 0, label, size / _STAMP_SIZES, has_ring > 0, is_pale > 0)


def _copy(canvas: Canvas, marks: Floats) -> None:
    """Draws each kind of mark once, and copies it to its places."""
    looks = np.rint(marks[:, 2:] * (1, _STAMP_SIZES, 1, 1)).astype(int)
    _, firsts, which = np.unique(looks @ (1, 8, 2, 4), return_index=True, return_inverse=True)
    kinds = [tuple(kind) for kind in looks[firsts].tolist()]
    if isinstance(canvas, stamps.CrowdCanvas):
        canvas.crowd(marks[:, :2], which, kinds, looks[firsts, 1].tolist(), _paint_kind)
    else:
        order = _heavy_first(looks[:, 1])
        reaches = {kind: _reach(kind[0], kind[1] / _STAMP_SIZES) + 2 for kind in kinds}
        stamps.put(canvas, marks[order, :2], which[order], reaches, _paint_kind)


def _crowding(others: list[tuple[float, float]], side: Rect) -> float:
    """Words near another point could be taken for its own."""
    return -min([_FAR, *(math.dist(side.centre, other) for other in others)])


def _notes(part: WeightedPoints, marks: Floats, canvas: Canvas) -> None:
    """Each on a side of its point where it is clear of the other noted points."""
    noted = [marks[row, :4].tolist() for row, _ in part.notes]
    taken = [Rect.around(x, y, _reach(int(label), radius)) for x, y, label, radius in noted]
    plane = QRectF(*part.plane.area)
    for own, (_, text) in zip(list(taken), part.notes, strict=True):
        (x, y), width, height = own.centre, text_width(text, _NOTE_SIZE, True) + 8, 20
        sides = (
            Rect(x - width / 2, own.bottom + 2, width, height),
            Rect(x - width / 2, own.top - 2 - height, width, height),
            Rect(own.right + 2, y - height / 2, width, height),
            Rect(own.left - 2 - width, y - height / 2, width, height),
        )
        others = [(a, b) for a, b, _, _ in noted if math.dist((a, b), (x, y)) > 1]
        for side in sorted(sides, key=partial(_crowding, others)):
            box = QRectF(*side)
            if plane.contains(box) and not any(box.intersects(QRectF(*other)) for other in taken):
                canvas.box(side, Ink.CARD, radius=5, alpha=0.85)
                canvas.text(side, text, _NOTE_SIZE, bold=True, align="centre")
                taken.append(side)
                break
