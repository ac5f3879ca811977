"""Counting the boxes that contain a given box, the hull, and no negative cell.

Such a box is the hull with a margin on each side. Once the left and right margins are chosen, the
negatives between them fix how many bottom and top margins are possible, independently of each
other. One outer product over (left, right) therefore counts everything in O(g²).
"""

from functools import cached_property

import numpy as np

from engine.arrays import Ints, Mask
from engine.hypotheses.box import Box
from engine.hypotheses.search import locate
from engine.space import Cell


class AnchoredBoxes:
    def __init__(self, negatives: Mask, hull: Box) -> None:
        """The hull itself must be free of negatives."""
        self._shape = negatives.shape
        self._hull = hull
        # As bytes, because numpy has no quick search for the nearest one.
        blocked = negatives[:, hull.bottom : hull.top + 1].any(axis=1).tobytes() + b"\1"
        first, end = blocked.rfind(1, 0, hull.left) + 1, blocked.find(1, hull.right + 1)
        # [down or up, column, distance]: whether an edge is stopped, by a negative or by a wall.
        stopped = np.ones((2, end - first, self._shape[1]), dtype=bool)
        below, above = negatives[first:end, : hull.bottom], negatives[first:end, hull.top + 1 :]
        stopped[0, :, : below.shape[1]], stopped[1, :, : above.shape[1]] = below[:, ::-1], above
        choices = stopped.argmax(axis=2) + 1
        left, right = hull.left - first, hull.right - first
        choices[:, left] = choices[:, right] = choices[:, left : right + 1].min(axis=1)
        leftwards = np.minimum.accumulate(choices[:, left::-1], axis=1)
        rightwards = np.minimum.accumulate(choices[:, right:], axis=1)
        # [left margin, right margin] → the number of possible bottom or top margins.
        self._bottoms, self._tops = np.minimum(leftwards[:, :, None], rightwards[:, None, :])

    @cached_property
    def _counts(self) -> Ints:
        return self._bottoms * self._tops

    @cached_property
    def size(self) -> int:
        return int(np.vdot(self._bottoms, self._tops))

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
        return int(np.vdot(np.maximum(towards - distance, 0), away))

    @cached_property
    def vote_map(self) -> Ints:
        """Up a column, the boxes of one (left, right) rise to the hull, stay level, and fall.

        Their four changes of slope are added at the left edge, and taken back after the right.
        """
        hull, bottoms, tops = self._hull, self._bottoms, self._tops
        lefts, rights = bottoms.shape
        first, last = hull.left - lefts + 1, hull.right + rights - 1
        # Only the rows that some box reaches.
        low, high = hull.bottom + 1 - int(bottoms[0, 0]), hull.top + int(tops[0, 0])
        bends = np.zeros((last - first + 2, high - low + 2), dtype=np.int64)
        flat, starts = bends.ravel(), np.arange(bends.size, step=bends.shape[1])
        foot, head = hull.bottom + 1 - low, hull.top + 1 - low
        rising, falling = foot - bottoms, head + tops
        for add, places in (np.add, starts[lefts - 1 :: -1, None]), (np.subtract, starts[-rights:]):
            add.at(flat, (places + rising).ravel(), tops.ravel())
            add.at(flat, (places + falling).ravel(), bottoms.ravel())
        # What has risen levels off at the hull, and so does what is about to fall.
        bends[:, foot] -= bends[:, :foot].sum(axis=1)
        bends[:, head] -= bends[:, head + 1 :].sum(axis=1)
        for axis in 1, 1, 0:
            np.add.accumulate(bends, axis=axis, out=bends)
        votes = np.zeros(self._shape, dtype=np.int64)
        votes[first : last + 1, low:high] = bends[:-1, :-2]
        return votes

    def member(self, rank: int) -> Box:
        hull, rights = self._hull, self._bottoms.shape[1]
        pair, rank = locate(self._counts[::-1].ravel(), rank)
        left, right = len(self._bottoms) - 1 - pair // rights, pair % rights
        raised, top = divmod(rank, int(self._tops[left, right]))
        bottom = int(self._bottoms[left, right]) - 1 - raised
        return Box(hull.left - left, hull.right + right, hull.bottom - bottom, hull.top + top)

    def minimal(self) -> Ints:
        """Rows of left, right, bottom and top."""
        return np.array([self._hull])

    def maximal(self) -> Ints:
        """The tallest box of each (left, right), unless it stays as tall when it is widened."""
        bottoms, tops = self._bottoms, self._tops
        heights = np.pad(bottoms + tops, ((0, 1), (0, 1)))
        own = heights[:-1, :-1]
        left, right = np.nonzero((own > heights[1:, :-1]) & (own > heights[:-1, 1:]))
        margins = np.column_stack([-left, right, 1 - bottoms[left, right], tops[left, right] - 1])
        return margins + self.minimal()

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
