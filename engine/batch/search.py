"""Finding the members of a whole class whose cells have the largest sum of scores."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

import numpy as np

from engine.arrays import Ints
from engine.hypotheses.listed import Listed, box_sums
from engine.hypotheses.ranks import locate
from engine.hypotheses.rectangles import Rectangles
from engine.hypotheses.version_space import VersionSpace
from engine.space import EMPTY, Box

_LOWEST = np.iinfo(np.int64).min // 2


class Ties(NamedTuple):
    number: int
    # From a rank, in the order of (left, right, bottom, top), to the member.
    member: Callable[[int], Box]


class Search(Protocol):
    # Numbers held for each map of scores, from which a caller sizes its batches.
    footprint: int

    def best(self, scores: Ints) -> Ints:
        """[map, column, row] → [map, edge]: the first best member for each map."""

    def ties(self, scores: Ints) -> Ties:
        """All the best members for one map."""


def search_of(hypotheses: VersionSpace) -> Search:
    if isinstance(hypotheses, Rectangles):
        return _RectangleSearch(hypotheses)
    return _ListedSearch(hypotheses.listing())


class _ListedSearch:
    def __init__(self, hypotheses: Listed) -> None:
        self._hypotheses = hypotheses
        self.footprint = hypotheses.size + hypotheses.shape[0] * hypotheses.shape[1]

    def best(self, scores: Ints) -> Ints:
        edges = self._hypotheses.edges
        return edges.T[box_sums(scores, edges).argmax(axis=-1)]

    def ties(self, scores: Ints) -> Ties:
        sums = box_sums(scores, self._hypotheses.edges)
        best = np.flatnonzero(sums == sums.max())
        return Ties(len(best), lambda rank: self._hypotheses.member(int(best[rank])))


class _RectangleSearch:
    """Kadane's scan up the rows, for every (left, right) at once: O(g³) time in O(g²) memory."""

    def __init__(self, hypotheses: Rectangles) -> None:
        columns = hypotheses.shape[0]
        self._with_empty = hypotheses.smallest() == EMPTY
        self._backwards = np.tri(columns, k=-1, dtype=bool)
        self.footprint = columns * max(hypotheses.shape)

    def best(self, scores: Ints) -> Ints:
        maps, columns, _ = scores.shape
        best = self._best_by_strip(scores).reshape(maps, -1)
        left, right = np.divmod(best.argmax(axis=1), columns)
        across, each = _prefix(scores, axis=1), np.arange(maps)
        heights = _prefix(across[each, right + 1] - across[each, left], axis=1)
        reachable = np.maximum.accumulate(heights[:, :0:-1], axis=1)[:, ::-1]
        bottom = (reachable - heights[:, :-1]).argmax(axis=1)
        above = np.arange(heights.shape[1] - 1) >= bottom[:, None]
        top = np.where(above, heights[:, 1:], _LOWEST).argmax(axis=1)
        boxes = np.column_stack([left, right, bottom, top])
        if self._with_empty:
            boxes[best.max(axis=1) <= 0] = EMPTY
        return boxes

    def ties(self, scores: Ints) -> Ties:
        goal = int(self._best_by_strip(scores[None]).max())
        goal = max(goal, 0) if self._with_empty else goal
        empties = int(self._with_empty and goal == 0)
        running = np.full(self._backwards.shape, -1)
        # How many bottoms give the running sum, and how many boxes have reached the goal.
        ways, counts = np.zeros_like(running), np.zeros_like(running)
        for (row,) in _strip_rows(scores[None]):
            ways *= running >= 0
            ways += running <= 0
            running = np.maximum(running, 0) + row
            counts += ways * (running == goal)
        counts[self._backwards] = 0

        def member(rank: int) -> Box:
            if rank < empties:
                return EMPTY
            strip, rank = locate(counts.ravel(), rank - empties)
            left, right = divmod(strip, len(counts))
            heights = _prefix(scores[left : right + 1].sum(axis=0), axis=0)
            spans = np.argwhere(np.triu(heights[None, 1:] - heights[:-1, None] == goal))
            return Box(left, right, *spans[rank].tolist())

        return Ties(int(counts.sum()) + empties, member)

    def _best_by_strip(self, scores: Ints) -> Ints:
        running = np.zeros((len(scores), *self._backwards.shape), dtype=np.int64)
        best = np.full_like(running, _LOWEST)
        for row in _strip_rows(scores):
            running += row
            np.maximum(best, running, out=best)
            np.maximum(running, 0, out=running)
        best[:, self._backwards] = _LOWEST
        return best


def _prefix(values: Ints, axis: int) -> Ints:
    return np.insert(values.cumsum(axis=axis), 0, 0, axis=axis)


def _strip_rows(scores: Ints) -> Iterator[Ints]:
    """For each row: [map, left, right] → the row's sum between those columns."""
    for across in np.ascontiguousarray(np.moveaxis(_prefix(scores, axis=1), 2, 0)):
        yield across[:, None, 1:] - across[:, :-1, None]
