"""The classes that cut an axis at a threshold. They are small enough to list."""

from typing import Literal

import numpy as np

from engine.arrays import Ints
from engine.hypotheses.listed import Listed, crossed
from engine.space import EMPTY, Shape

AxisName = Literal["x", "y"]
Side = Literal["above", "below"]


def thresholds(shape: Shape, axis: AxisName, positive: Side) -> Listed:
    """One axis and one direction, with "always" and "never"."""
    return _with_never(shape, _threshold_boxes(shape, axis, positive))


def stumps(shape: Shape) -> Listed:
    """Thresholds on either axis, in either direction."""
    axes: tuple[AxisName, ...] = ("x", "y")
    sides: tuple[Side, ...] = ("above", "below")
    return _with_never(shape, *(_threshold_boxes(shape, a, side) for a in axes for side in sides))


def corners(shape: Shape, x: Side, y: Side) -> Listed:
    """A threshold on each axis, both to be met."""
    return _with_never(shape, crossed(_spans(shape[0], x), _spans(shape[1], y)))


def _threshold_boxes(shape: Shape, axis: AxisName, positive: Side) -> Ints:
    columns, rows = shape
    if axis == "x":
        return crossed(_spans(columns, positive), np.array([[0, rows - 1]]))
    return crossed(np.array([[0, columns - 1]]), _spans(rows, positive))


def _spans(cells: int, side: Side) -> Ints:
    cuts = np.arange(cells)
    if side == "above":
        return np.column_stack([cuts, np.full(cells, cells - 1)])
    return np.column_stack([np.zeros(cells, dtype=np.int64), cuts])


def _with_never(shape: Shape, *boxes: Ints) -> Listed:
    return Listed.of(shape, np.vstack([*boxes, [EMPTY]]))
