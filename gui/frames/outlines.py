"""The borders of sets of cells, as straight segments along the grid."""

from collections.abc import Iterable

import numpy as np

from engine.arrays import Ints, Mask
from engine.lesson.schema import Scene
from engine.space import EMPTY, Box, Shape
from gui.frames.parts import Packed, Stroke

# Beyond this an outline is a thicket around single points, and slow to paint.
_MOST_SEGMENTS = 3000


def legible(*strokes: tuple[Stroke, Packed]) -> tuple[tuple[Stroke, Packed], ...]:
    return tuple(pair for pair in strokes if pair[1].shape[0] <= _MOST_SEGMENTS)


def of_mask(mask: Mask) -> Packed:
    """Where the set meets the rest of the plane. The plane's own border is left out."""
    column, first_row, last_row = _upright_runs(mask)
    row, first_column, last_column = _upright_runs(mask.T)
    upright = np.column_stack([column, first_row, column, last_row])
    level = np.column_stack([first_column, row, last_column, row])
    return Packed.of(np.vstack([upright, level]))


def _upright_runs(mask: Mask) -> tuple[Ints, Ints, Ints]:
    border = np.pad(mask[1:] != mask[:-1], ((0, 0), (1, 1)))
    columns, rows = np.nonzero(border[:, 1:] != border[:, :-1])
    return columns[::2] + 1, rows[::2], rows[1::2]


def of_boxes(boxes: Iterable[Box], shape: Shape) -> Packed:
    segments: set[tuple[int, int, int, int]] = set()
    for box in boxes:
        if box != EMPTY:
            left, right, bottom, top = box.left, box.right + 1, box.bottom, box.top + 1
            segments.update((x, bottom, x, top) for x in (left, right) if 0 < x < shape[0])
            segments.update((left, y, right, y) for y in (bottom, top) if 0 < y < shape[1])
    return Packed.of(np.array(sorted(segments), dtype=np.int64).reshape(-1, 4))


def of_members(scene: Scene, boxes: Iterable[Box]) -> Packed:
    """A threshold is one line, with "always" and "never" on the plane's border."""
    spec, shape = scene.hypotheses, scene.space.grid.shape
    if spec.kind != "thresholds":
        return of_boxes(boxes, shape)
    along_x, above = spec.axis == "x", spec.positive == "above"
    cells, across = shape if along_x else shape[::-1]
    segments = []
    for box in boxes:
        cut = cells - box.area // across if above else box.area // across
        segments.append((cut, 0, cut, across) if along_x else (0, cut, across, cut))
    return Packed.of(np.array(segments, dtype=np.int64).reshape(-1, 4))
