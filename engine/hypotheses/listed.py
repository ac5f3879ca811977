"""A version space that holds each of its members."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.version_space import VersionSpace
from engine.space import Box, Cell, Shape


def box_sums(values: Ints, edges: Ints) -> Ints:
    """[..., column, row] → [..., box]: the sum inside each box, from a summed-area table."""
    sums = np.zeros(
        (*values.shape[:-2], values.shape[-2] + 1, values.shape[-1] + 1), dtype=np.int64
    )
    sums[..., 1:, 1:] = values.cumsum(axis=-2).cumsum(axis=-1)
    left, right, bottom, top = edges
    upper = sums[..., right + 1, top + 1] - sums[..., left, top + 1]
    return upper - sums[..., right + 1, bottom] + sums[..., left, bottom]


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
        keep = box_sums(marked, self.edges) == 0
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
        left, right, bottom, top = self.edges
        columns, rows = self.shape[0] + 1, self.shape[1] + 1

        def corners(column: Ints, row: Ints) -> Ints:
            return np.bincount(column * rows + row, weights, minlength=columns * rows)

        changes = (
            corners(left, bottom)
            - corners(right + 1, bottom)
            - corners(left, top + 1)
            + corners(right + 1, top + 1)
        )
        return changes.reshape(columns, rows).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]

    def member(self, rank: int) -> Box:
        return Box(*self.edges[:, rank].tolist())

    def smallest(self) -> Box:
        return self.member(int(self.areas.argmin()))

    def largest(self) -> Box:
        return self.member(int(self.areas.argmax()))

    def nearest(self, box: Box) -> Box:
        """The member that differs from a box in the fewest cells."""
        shared = box_sums(box.mask(self.shape).astype(np.int64), self.edges)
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
    def _short_edges(self) -> NDArray[np.int16]:
        return self.edges.astype(np.int16)

    def say_one(self, cell: Cell) -> Mask:
        left, right, bottom, top = self._short_edges
        column, row = cell
        return (left <= column) & (column <= right) & (bottom <= row) & (row <= top)

    def _keeping(self, keep: Mask) -> Self:
        return self if keep.all() else type(self)(self.shape, self.edges.compress(keep, axis=1))
