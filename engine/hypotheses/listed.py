"""A version space that holds each of its members."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.version_space import VersionSpace
from engine.space import Box, Cell, Shape

# Each box's lower left, lower right, upper left and upper right, among the corners of the grid.
Corners = tuple[Ints, Ints, Ints, Ints]


def box_sums(values: Ints, edges: Ints) -> Ints:
    """[..., column, row] → [..., box]: the sum inside each box."""
    return _sums_between(values, _corners(edges, values.shape[-1]))


def _corners(edges: Ints, rows: int) -> Corners:
    left, right, bottom, top = edges
    before, after, above = left * (rows + 1), (right + 1) * (rows + 1), top + 1
    return before + bottom, after + bottom, before + above, after + above


def _sums_between(values: Ints, corners: Corners) -> Ints:
    """From a summed-area table."""
    *maps, columns, rows = values.shape
    table = np.zeros((*maps, columns + 1, rows + 1), dtype=np.int64)
    table[..., 1:, 1:] = values.cumsum(axis=-2).cumsum(axis=-1)
    flat = table.reshape(*maps, (columns + 1) * (rows + 1))
    lower_left, lower_right, upper_left, upper_right = corners
    sums = flat.take(upper_right, axis=-1)
    sums -= flat.take(upper_left, axis=-1)
    sums -= flat.take(lower_right, axis=-1)
    sums += flat.take(lower_left, axis=-1)
    return sums


def crossed(x_spans: Ints, y_spans: Ints) -> Ints:
    """The box of each (first, last) column with each (first, last) row."""
    return np.hstack([x_spans.repeat(len(y_spans), axis=0), np.tile(y_spans, (len(x_spans), 1))])


class Listed(VersionSpace):
    def __init__(self, shape: Shape, edges: Ints) -> None:
        """`edges` has the rows left, right, bottom, top, and a column for each member, sorted."""
        self.shape = shape
        self.size = edges.shape[1]
        self.edges = edges

    @classmethod
    def of(cls, shape: Shape, boxes: ArrayLike) -> Self:
        """The distinct boxes among those given."""
        edges = np.asarray(boxes, dtype=np.int64).reshape(-1, 4).T
        edges = edges[:, np.lexsort(edges[::-1])]
        first_of_its_kind = np.diff(edges, prepend=-2).any(axis=0)
        return cls(shape, np.ascontiguousarray(edges[:, first_of_its_kind]))

    def containing(self, cell: Cell) -> int:
        return int(np.count_nonzero(self.say_one(cell)))

    def after(self, cell: Cell, label: int) -> Self:
        return self._keeping(self.say_one(cell) == bool(label))

    def agreeing_with(self, cells: Ints, labels: Ints) -> Self:
        positives, negatives = cells[labels == 1], cells[labels == 0]
        marked = np.zeros(self.shape, dtype=np.int64)
        marked[tuple(negatives.T)] = 1
        keep = self.sums(marked) == 0
        if len(positives):
            keep &= self.say_one(positives.min(axis=0)) & self.say_one(positives.max(axis=0))
        return self._keeping(keep)

    def listing(self) -> "Listed":
        return self

    def ignores(self, axis: int) -> bool:
        first, last = self.edges[2 * axis : 2 * axis + 2, self.areas > 0]
        return bool((last - first + 1 == self.shape[axis]).all())

    def vote_map(self) -> Ints:
        return self.coverage(None)

    def coverage(self, weights: Floats | None) -> NDArray[Any]:
        """For each cell, the number or the weight of the members that say 1."""
        columns, rows = self.shape[0] + 1, self.shape[1] + 1
        lower_left, lower_right, upper_left, upper_right = (
            np.bincount(places, weights, minlength=columns * rows) for places in self._corners
        )
        changes = lower_left - lower_right - upper_left + upper_right
        return changes.reshape(columns, rows).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]

    def sums(self, values: Ints) -> Ints:
        """[..., column, row] → [..., member]: the sum inside each member."""
        return _sums_between(values, self._corners)

    def member(self, rank: int) -> Box:
        return Box(*self.edges[:, rank].tolist())

    def smallest(self) -> Box:
        return self.member(int(self.areas.argmin()))

    def largest(self) -> Box:
        return self.member(int(self.areas.argmax()))

    def nearest(self, box: Box) -> Box:
        """The member that differs from a box in the fewest cells."""
        shared = self.sums(box.mask(self.shape).astype(np.int64))
        return self.member(int((self.areas - 2 * shared).argmin()))

    @cached_property
    def areas(self) -> Ints:
        left, right, bottom, top = self.edges
        return (right - left + 1) * (top - bottom + 1)

    @cached_property
    def codes(self) -> Ints:
        """One number for each member, the same in every version space."""
        return np.ravel_multi_index(tuple(self.edges + 1), (1024,) * 4)

    @cached_property
    def _corners(self) -> Corners:
        return _corners(self.edges, self.shape[1])

    @cached_property
    def _short_edges(self) -> NDArray[np.int16]:
        return self.edges.astype(np.int16)

    def say_one(self, cell: Cell) -> Mask:
        left, right, bottom, top = self._short_edges
        column, row = cell
        return (left <= column) & (column <= right) & (bottom <= row) & (row <= top)

    def _keeping(self, keep: Mask) -> Self:
        return self if keep.all() else type(self)(self.shape, self.edges.compress(keep, axis=1))
