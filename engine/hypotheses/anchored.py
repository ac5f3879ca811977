"""Counting the boxes that contain a given box, the hull, and no negative cell.

Such a box is the hull with a margin on each side. Once the left and right margins are chosen, the
negatives between them fix how many bottom and top margins are possible, independently of each
other. One outer product over (left, right) therefore counts everything in O(g²).
"""

from functools import cached_property

import numpy as np

from engine.arrays import Ints, Mask
from engine.hypotheses.ranks import locate
from engine.space import Box, Cell


class AnchoredBoxes:
    def __init__(self, negatives: Mask, hull: Box) -> None:
        """The hull itself must be free of negatives."""
        self._shape = negatives.shape
        self._hull = hull
        blocked = np.logical_or.reduce(negatives[:, hull.bottom : hull.top + 1], axis=1)
        first = hull.left - int(_free_run(blocked[: hull.left][::-1]))
        last = hull.right + int(_free_run(blocked[hull.right + 1 :]))
        columns = negatives[first : last + 1]
        # [left margin, right margin] → the number of possible bottom or top margins.
        self._bottoms = self._pair_up(_free_run(columns[:, : hull.bottom][:, ::-1]) + 1, first)
        self._tops = self._pair_up(_free_run(columns[:, hull.top + 1 :]) + 1, first)

    def _pair_up(self, choices: Ints, first: int) -> Ints:
        left, right = self._hull.left - first, self._hull.right - first
        choices[left] = choices[right] = choices[left : right + 1].min()
        leftwards = np.minimum.accumulate(choices[left::-1])
        rightwards = np.minimum.accumulate(choices[right:])
        return np.minimum.outer(leftwards, rightwards)

    @cached_property
    def _counts(self) -> Ints:
        return self._bottoms * self._tops

    @cached_property
    def size(self) -> int:
        return int(self._counts.sum())

    def containing(self, cell: Cell) -> int:
        hull, (column, row) = self._hull, cell
        if hull.says(cell):
            return self.size
        wide_enough = np.s_[max(hull.left - column, 0) :, max(column - hull.right, 0) :]
        towards, away = self._tops[wide_enough], self._bottoms[wide_enough]
        if row < hull.bottom:
            towards, away = away, towards
        distance = max(row - hull.top, hull.bottom - row, 0)
        if towards.size == 0 or towards[0, 0] <= distance:
            return 0
        return int((np.maximum(towards - distance, 0) * away).sum())

    def vote_map(self) -> Ints:
        """Up a column, the boxes of one (left, right) rise to the hull, stay level, and fall.

        Their four changes of slope are added at the left edge, and taken back after the right.
        """
        hull, bottoms, tops = self._hull, self._bottoms, self._tops
        lefts, rights = bottoms.shape
        first, last = hull.left - lefts + 1, hull.right + rights - 1
        rows = self._shape[1]
        bends = np.zeros((last - first + 2, rows + 2), dtype=np.int64)
        starts = np.arange(bends.size, step=rows + 2)
        at_left, after_right = starts[lefts - 1 :: -1, None], starts[None, -rights:]
        rising, falling = hull.bottom + 1 - bottoms, hull.top + 1 + tops
        for add, places, axis in (np.add, at_left, 1), (np.subtract, after_right, 0):
            add.at(bends.ravel(), (places + rising).ravel(), tops.ravel())
            add.at(bends.ravel(), (places + falling).ravel(), bottoms.ravel())
            add.at(bends.ravel(), places.ravel() + (hull.bottom + 1), -tops.sum(axis))
            add.at(bends.ravel(), places.ravel() + (hull.top + 1), -bottoms.sum(axis))
        for axis in 1, 1, 0:
            bends.cumsum(axis=axis, out=bends)
        votes = np.zeros(self._shape, dtype=np.int64)
        votes[first : last + 1] = bends[:-1, :rows]
        return votes

    def member(self, rank: int) -> Box:
        hull, rights = self._hull, self._bottoms.shape[1]
        pair, rank = locate(self._counts[::-1].ravel(), rank)
        left, right = len(self._bottoms) - 1 - pair // rights, pair % rights
        raised, top = divmod(rank, int(self._tops[left, right]))
        bottom = int(self._bottoms[left, right]) - 1 - raised
        return Box(hull.left - left, hull.right + right, hull.bottom - bottom, hull.top + top)

    def smallest(self) -> Box:
        return self._hull

    def largest(self) -> Box:
        hull = self._hull
        lefts, rights = self._bottoms.shape
        widths = np.add.outer(np.arange(lefts), np.arange(rights)) + hull.right - hull.left + 1
        areas = widths * (self._bottoms + self._tops + hull.top - hull.bottom - 1)
        from_far_left, right = divmod(int(areas[::-1].argmax()), rights)
        left = lefts - 1 - from_far_left
        return Box(
            hull.left - left,
            hull.right + right,
            hull.bottom - int(self._bottoms[left, right]) + 1,
            hull.top + int(self._tops[left, right]) - 1,
        )


def _free_run(blocked: Mask) -> Ints:
    """How many cells come before the first blocked one, along the last axis."""
    walled = np.ones((*blocked.shape[:-1], blocked.shape[-1] + 1), dtype=bool)
    walled[..., :-1] = blocked
    return walled.argmax(axis=-1)
