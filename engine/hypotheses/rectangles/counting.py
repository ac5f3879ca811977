"""The version space of all axis-parallel rectangles: counted, never listed."""

from functools import cached_property
from typing import Self

import numpy as np

from engine.arrays import Ints, Mask
from engine.hypotheses.box import EMPTY, Box
from engine.hypotheses.box_list import BoxList, crossed
from engine.hypotheses.rectangles.anchored import AnchoredBoxes
from engine.hypotheses.rectangles.free import FreeBoxes
from engine.hypotheses.rectangles.gains import Gains
from engine.hypotheses.rectangles.search import RectangleSearch
from engine.hypotheses.rectangles.weights import RectangleWeights
from engine.hypotheses.version_space import VersionSpace
from engine.hypotheses.weights import Weights
from engine.space import Cell, Shape

# Up to this many, a weight for each is the quicker way.
_MOST_LISTED = 50_000


class CountedRectangles(VersionSpace):
    """The labels so far, summed up: a member must cover `hull`, and avoid `negatives`."""

    def __init__(self, negatives: Mask, hull: Box, may_be_empty: bool, size: int | None) -> None:
        """Without a size, it counts its members."""
        self.shape = (negatives.shape[0], negatives.shape[1])
        self._negatives, self._hull, self._may_be_empty = negatives, hull, may_be_empty
        self._empty_fits = may_be_empty and hull == EMPTY
        self.size = self._boxes.size + self._empty_fits if size is None else size

    @classmethod
    def all(cls, shape: Shape, empty: bool = True) -> Self:
        columns, rows = shape
        size = columns * (columns + 1) // 2 * (rows * (rows + 1) // 2) + empty
        return cls(np.zeros(shape, dtype=bool), EMPTY, empty, size)

    @cached_property
    def _boxes(self) -> AnchoredBoxes | FreeBoxes:
        """The non-empty boxes that fit."""
        if self._hull == EMPTY:
            return FreeBoxes(self._negatives)
        if self._negatives[self._hull.slices].any():
            return FreeBoxes(np.ones_like(self._negatives))
        return AnchoredBoxes(self._negatives, self._hull)

    def ignores(self, axis: int) -> bool:
        return self.shape[axis] == 1

    def _containing(self, cell: Cell) -> int:
        return self._boxes.containing(cell)

    def _after(self, cell: Cell, label: int) -> Self:
        negatives, hull, boxes = self._negatives, self._hull, self._boxes
        if label:
            hull = hull.stretched_to(cell)
        else:
            negatives = negatives.copy()
            negatives[cell] = True
        # The vote gives the new size far sooner than counting the grid again would.
        later = type(self)(negatives, hull, self._may_be_empty, self.votes(cell)[label])
        if self._hull == EMPTY and isinstance(boxes, FreeBoxes) and not self._negatives[cell]:
            # Before any positive, that vote has also worked out the boxes that are left.
            later._boxes = boxes.through(cell) if label else boxes.around(cell, negatives)
        return later

    def search(self) -> RectangleSearch:
        return RectangleSearch(self.shape, self._may_be_empty)

    def weights(self, beta: float) -> Weights:
        if self.size <= _MOST_LISTED:
            return super().weights(beta)
        return RectangleWeights(self, beta, self._may_be_empty, Gains.none(self.shape))

    def member_sums(self, values: Ints) -> Ints:
        # A listing of millions of boxes would take ten times the time and the memory.
        table = np.pad(values.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
        (left, right), (bottom, top) = (np.triu_indices(cells) for cells in self.shape)
        spans = table[right + 1] - table[left]
        boxes = spans.take(top + 1, axis=1)
        boxes -= spans.take(bottom, axis=1)
        return np.pad(boxes.ravel(), (self.size - boxes.size, 0))

    def agreeing_with(self, cells: Ints, labels: Ints) -> Self:
        negatives, hull = self._negatives.copy(), self._hull
        negatives[tuple(cells[labels == 0].T)] = True
        if len(positives := cells[labels == 1]):
            hull = hull.stretched_to(positives.min(axis=0).tolist())
            hull = hull.stretched_to(positives.max(axis=0).tolist())
        return type(self)(negatives, hull, self._may_be_empty, None)

    def listing(self) -> BoxList:
        return self._listing

    @cached_property
    def _listing(self) -> BoxList:
        """The boxes one by one. They are kept, because every edit of a weighted run asks."""
        spans = (np.column_stack(np.triu_indices(cells)) for cells in self.shape)
        boxes = np.vstack([np.tile(EMPTY, (int(self._may_be_empty), 1)), crossed(*spans)])
        cells = np.argwhere(self._negatives), np.argwhere(self._hull.mask(self.shape))
        labels = np.repeat([0, 1], [len(part) for part in cells])
        everyone = BoxList(self.shape, np.ascontiguousarray(boxes.T))
        return everyone.agreeing_with(np.vstack(cells), labels)

    def vote_map(self) -> Ints:
        votes = self._boxes.vote_map
        votes.flags.writeable = False
        return votes

    def member(self, rank: int) -> Box:
        rank -= self._empty_fits
        return EMPTY if rank < 0 else self._boxes.member(rank)

    def extremes(self, general: bool) -> BoxList:
        if self._empty_fits and (self.size == 1 or not general):
            return BoxList.of(self.shape, [EMPTY])
        boxes = self._boxes
        return BoxList.of(self.shape, boxes.maximal() if general else boxes.minimal())

    def smallest(self) -> Box:
        return EMPTY if self._empty_fits else self._boxes.smallest()

    def largest(self) -> Box:
        return self._largest

    @cached_property
    def _largest(self) -> Box:
        only_empty = self._empty_fits and self.size == 1
        return EMPTY if only_empty else self._boxes.largest()
