"""A version space that holds each of its members."""

from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Ints, Mask
from engine.hypotheses.version_space import VersionSpace
from engine.space import Box, Cell, Shape


class Listed(VersionSpace):
    def __init__(self, shape: Shape, edges: Ints) -> None:
        """`edges` has the rows left, right, bottom, top, and a column for each member, sorted."""
        self.shape = shape
        self.size = edges.shape[1]
        self._edges = edges

    @classmethod
    def of(cls, shape: Shape, boxes: ArrayLike) -> Self:
        """The distinct boxes among those given."""
        edges = np.asarray(boxes, dtype=np.int64).reshape(-1, 4).T
        edges = edges[:, np.lexsort(edges[::-1])]
        first_of_its_kind = np.diff(edges, prepend=-2).any(axis=0)
        return cls(shape, np.ascontiguousarray(edges[:, first_of_its_kind]))

    def containing(self, cell: Cell) -> int:
        return int(np.count_nonzero(self._say_one(cell)))

    def after(self, cell: Cell, label: int) -> Self:
        return self._keeping(self._say_one(cell) == bool(label))

    def agreeing_with(self, cells: Ints, labels: Ints) -> Self:
        positives, negatives = cells[labels == 1], cells[labels == 0]
        keep = self._points_inside(negatives) == 0
        if len(positives):
            keep &= self._say_one(positives.min(axis=0)) & self._say_one(positives.max(axis=0))
        return self._keeping(keep)

    def vote_map(self) -> Ints:
        left, right, bottom, top = self._edges
        columns, rows = self.shape[0] + 1, self.shape[1] + 1

        def corners(column: Ints, row: Ints) -> Ints:
            return np.bincount(column * rows + row, minlength=columns * rows)

        changes = (
            corners(left, bottom)
            - corners(right + 1, bottom)
            - corners(left, top + 1)
            + corners(right + 1, top + 1)
        )
        return changes.reshape(columns, rows).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]

    def member(self, rank: int) -> Box:
        return Box(*self._edges[:, rank].tolist())

    def smallest(self) -> Box:
        return self.member(int(self._areas.argmin()))

    def largest(self) -> Box:
        return self.member(int(self._areas.argmax()))

    def nearest(self, box: Box) -> Box:
        """The member that differs from a box in the fewest cells."""
        shared = self._points_inside(np.argwhere(box.mask(self.shape)))
        return self.member(int((self._areas - 2 * shared).argmin()))

    @cached_property
    def _areas(self) -> Ints:
        left, right, bottom, top = self._edges
        return (right - left + 1) * (top - bottom + 1)

    def _say_one(self, cell: Cell) -> Mask:
        left, right, bottom, top = self._edges
        column, row = cell
        return (left <= column) & (column <= right) & (bottom <= row) & (row <= top)

    def _points_inside(self, cells: Ints) -> Ints:
        """For each member, how many of the distinct cells it holds: a summed-area table."""
        marked = np.zeros((self.shape[0] + 1, self.shape[1] + 1), dtype=np.int64)
        marked[cells[:, 0] + 1, cells[:, 1] + 1] = 1
        sums = marked.cumsum(axis=0).cumsum(axis=1)
        left, right, bottom, top = self._edges
        upper = sums[right + 1, top + 1] - sums[left, top + 1]
        return upper - sums[right + 1, bottom] + sums[left, bottom]

    def _keeping(self, keep: Mask) -> Self:
        return self if keep.all() else type(self)(self.shape, self._edges.compress(keep, axis=1))
