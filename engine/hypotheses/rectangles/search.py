"""The best rectangles for a map of scores, found without listing them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints, Mask
from engine.hypotheses.box import EMPTY
from engine.hypotheses.box_list import BoxList
from engine.hypotheses.search import Search, Ties, locate_in_rows
from engine.space import Shape


class RectangleSearch(Search):
    """Kadane's scan up the rows, for every strip (left, right) at once: O(g³) time, O(g²) space."""

    def __init__(self, shape: Shape, with_empty: bool) -> None:
        self._shape, self._with_empty = shape, with_empty
        self._lefts, self._rights = np.triu_indices(shape[0])
        self.footprint = shape[0] * max(shape)

    def smallest_at_once(self, cells: Ints, positive: Mask) -> tuple[Mask, BoxList]:
        """The box around a sample's positives, where it exists and holds no negative."""
        inside, edges = ~positive, []
        for values in cells[..., 0], cells[..., 1]:
            low = values.min(axis=1, where=positive, initial=2**20, keepdims=True)
            high = values.max(axis=1, where=positive, initial=EMPTY.right, keepdims=True)
            inside &= (low <= values) & (values <= high)
            edges += [low, high]
        clean = np.asarray(positive.any(axis=1) & ~inside.any(axis=1))
        return clean, BoxList(self._shape, np.hstack(edges)[clean].T)

    def best(self, scores: Ints, tie_break: Ints) -> BoxList:
        # One point of score outweighs the whole tie-break.
        unit = int(np.abs(tie_break).sum()) + 1
        if (int(np.abs(scores).sum(axis=(1, 2)).max()) + 1) * unit > 2**62:
            scores = scores.astype(object)  # Heavy weights need Python's own integers.
        scores = scores * unit + tie_break
        across = _prefix(scores)
        best = self._best_by_strip(_narrowed(across, scores))
        strips = best.argmax(axis=0)
        heights = self._heights(across, strips)
        reachable = np.maximum.accumulate(heights[:, :0:-1], axis=1)[:, ::-1]
        bottom = (reachable - heights[:, :-1]).argmax(axis=1)
        above = np.arange(heights.shape[1] - 1) >= bottom[:, None]
        top = np.where(above, heights[:, 1:], heights.min() - 1).argmax(axis=1)
        boxes = np.column_stack([self._lefts[strips], self._rights[strips], bottom, top])
        if self._with_empty:
            boxes[best.max(axis=0) <= 0] = EMPTY
        return BoxList(self._shape, boxes.T)

    def ties(self, scores: Ints) -> Ties:
        across = _prefix(scores)
        narrow = _narrowed(across, scores)
        goals = self._best_by_strip(narrow).max(axis=0)
        if self._with_empty:
            goals = np.maximum(goals, 0)
        empties = (goals == 0) & self._with_empty
        counts = self._reaching(narrow, goals).T

        def members(ranks: Ints) -> BoxList:
            strips, within = locate_in_rows(counts, ranks - empties)
            heights = self._heights(across, strips)
            spans = np.triu(heights[:, None, 1:] == (heights[:, :-1] + goals[:, None])[..., None])
            places, _ = locate_in_rows(spans.reshape(len(spans), -1), within)
            rows = np.divmod(places, spans.shape[1])
            boxes = np.column_stack([self._lefts[strips], self._rights[strips], *rows])
            boxes[ranks < empties] = EMPTY
            return BoxList(self._shape, boxes.T)

        return Ties(counts.sum(axis=1, dtype=np.int64) + empties, members)

    def _best_by_strip(self, narrow: NDArray[Any]) -> NDArray[Any]:
        """[strip, map] → the largest sum of a box."""
        rows = self._strip_rows(narrow)
        running = next(rows)
        best, zeros = running.copy(), np.zeros_like(running)
        for row in rows:
            np.maximum(running, zeros, out=running)
            running += row
            np.maximum(best, running, out=best)
        return best

    def _reaching(self, narrow: NDArray[Any], goals: NDArray[Any]) -> NDArray[np.int32]:
        """[strip, map] → how many boxes have the map's largest sum."""
        shape = len(self._lefts), len(goals)
        running, zeros = np.full(shape, -1, narrow.dtype), np.zeros(shape, narrow.dtype)
        goal = zeros + goals
        # How many bottoms give the running sum.
        ways, counts = np.zeros(shape, np.int16), np.zeros(shape, np.int32)
        for row in self._strip_rows(narrow):
            ways *= running >= 0
            ways += running <= 0
            np.maximum(running, zeros, out=running)
            running += row
            counts += ways * (running == goal)
        return counts

    def _strip_rows(self, narrow: NDArray[Any]) -> Iterator[NDArray[Any]]:
        """For each row: [strip, map] → the row's sum within the strip."""
        for across in narrow:
            row = across[1:].take(self._rights, axis=0)
            row -= across.take(self._lefts, axis=0)
            yield row

    def _heights(self, across: Ints, strips: Ints) -> Ints:
        """[map, row] → the sum below that row, in one strip of each map."""
        each = np.arange(len(strips))
        return _prefix(across[each, self._rights[strips] + 1] - across[each, self._lefts[strips]])


def _prefix(values: Ints) -> Ints:
    """Along the second axis, the sum of all that comes before."""
    sums = np.zeros((len(values), values.shape[1] + 1, *values.shape[2:]), dtype=values.dtype)
    values.cumsum(axis=1, out=sums[:, 1:])
    return sums


def _narrowed(across: Ints, scores: Ints) -> NDArray[Any]:
    """The sums as [row, column, map], in the shortest integers that hold them, for speed."""
    most = int(np.abs(scores).sum(axis=(1, 2)).max())
    return np.ascontiguousarray(across.T, dtype=np.min_scalar_type(-most - 1))
