"""The version space of all axis-parallel rectangles: counted, never listed."""

from dataclasses import dataclass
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


@dataclass(frozen=True)
class _Evidence:
    """The labels so far, summed up: a rectangle must cover `hull`, and avoid `negatives`."""

    negatives: Mask
    hull: Box
    may_be_empty: bool
    # The boxes, where the step that led here has already worked them out.
    known: AnchoredBoxes | FreeBoxes | None = None

    @cached_property
    def boxes(self) -> AnchoredBoxes | FreeBoxes:
        """The non-empty boxes that fit."""
        if self.known:
            return self.known
        if self.hull == EMPTY:
            return FreeBoxes(self.negatives)
        if self.negatives[self.hull.slices].any():
            return FreeBoxes(np.ones_like(self.negatives))
        return AnchoredBoxes(self.negatives, self.hull)

    def after(self, cell: Cell, label: int) -> "_Evidence":
        negatives, hull, boxes = self.negatives, self.hull, self.boxes
        if label:
            hull = hull.stretched_to(cell)
        else:
            negatives = negatives.copy()
            negatives[cell] = True
        known = None
        if self.hull == EMPTY and isinstance(boxes, FreeBoxes) and not self.negatives[cell]:
            known = boxes.through(cell) if label else boxes.around(cell, negatives)
        return _Evidence(negatives, hull, self.may_be_empty, known)

    @property
    def empty_fits(self) -> bool:
        return self.may_be_empty and self.hull == EMPTY


class CountedRectangles(VersionSpace):
    def __init__(self, evidence: _Evidence, size: int) -> None:
        self.shape = (evidence.negatives.shape[0], evidence.negatives.shape[1])
        self.size = size
        self._evidence = evidence

    @classmethod
    def all(cls, shape: Shape, empty: bool = True) -> Self:
        columns, rows = shape
        size = columns * (columns + 1) // 2 * (rows * (rows + 1) // 2) + empty
        return cls(_Evidence(np.zeros(shape, dtype=bool), EMPTY, empty), size)

    def ignores(self, axis: int) -> bool:
        return self.shape[axis] == 1

    def _containing(self, cell: Cell) -> int:
        return self._evidence.boxes.containing(cell)

    def _after(self, cell: Cell, label: int) -> Self:
        # The vote gives the new size far sooner than counting the grid again would.
        return type(self)(self._evidence.after(cell, label), self.votes(cell)[label])

    def search(self) -> RectangleSearch:
        return RectangleSearch(self.shape, self._evidence.may_be_empty)

    def weights(self, beta: float) -> Weights:
        if self.size <= _MOST_LISTED:
            return super().weights(beta)
        return RectangleWeights(self, beta, self._evidence.may_be_empty, Gains.none(self.shape))

    def member_sums(self, values: Ints) -> Ints:
        # A listing of millions of boxes would take ten times the time and the memory.
        table = np.pad(values.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
        (left, right), (bottom, top) = (np.triu_indices(cells) for cells in self.shape)
        spans = table[right + 1] - table[left]
        boxes = spans.take(top + 1, axis=1)
        boxes -= spans.take(bottom, axis=1)
        return np.pad(boxes.ravel(), (self.size - boxes.size, 0))

    def agreeing_with(self, cells: Ints, labels: Ints) -> Self:
        negatives, hull = self._evidence.negatives.copy(), self._evidence.hull
        negatives[tuple(cells[labels == 0].T)] = True
        if len(positives := cells[labels == 1]):
            hull = hull.stretched_to(positives.min(axis=0).tolist())
            hull = hull.stretched_to(positives.max(axis=0).tolist())
        evidence = _Evidence(negatives, hull, self._evidence.may_be_empty)
        return type(self)(evidence, evidence.boxes.size + evidence.empty_fits)

    def listing(self) -> BoxList:
        return self._listing

    @cached_property
    def _listing(self) -> BoxList:
        """The boxes one by one. They are kept, because every edit of a weighted run asks."""
        evidence = self._evidence
        spans = (np.column_stack(np.triu_indices(cells)) for cells in self.shape)
        boxes = np.vstack([np.tile(EMPTY, (int(evidence.may_be_empty), 1)), crossed(*spans)])
        cells = np.argwhere(evidence.negatives), np.argwhere(evidence.hull.mask(self.shape))
        labels = np.repeat([0, 1], [len(part) for part in cells])
        everyone = BoxList(self.shape, np.ascontiguousarray(boxes.T))
        return everyone.agreeing_with(np.vstack(cells), labels)

    def vote_map(self) -> Ints:
        votes = self._evidence.boxes.vote_map
        votes.flags.writeable = False
        return votes

    def member(self, rank: int) -> Box:
        rank -= self._evidence.empty_fits
        return EMPTY if rank < 0 else self._evidence.boxes.member(rank)

    def extremes(self, general: bool) -> BoxList:
        evidence = self._evidence
        if evidence.empty_fits and (self.size == 1 or not general):
            return BoxList.of(self.shape, [EMPTY])
        boxes = evidence.boxes
        return BoxList.of(self.shape, boxes.maximal() if general else boxes.minimal())

    def smallest(self) -> Box:
        return EMPTY if self._evidence.empty_fits else self._evidence.boxes.smallest()

    def largest(self) -> Box:
        return self._largest

    @cached_property
    def _largest(self) -> Box:
        only_empty = self._evidence.empty_fits and self.size == 1
        return EMPTY if only_empty else self._evidence.boxes.largest()
