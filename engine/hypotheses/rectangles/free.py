"""Counting the non-empty boxes that hold no negative cell, before any positive anchors them.

A cell's *reach* is the number of free cells from it to the right. Every free box belongs to exactly
one cell of its left edge: the topmost one with the least reach. The boxes of that cell are a plain
product, `reach` rights × `down` bottoms × `up` tops, so the grid counts them all in O(g²).

The helpers index their arrays [row, column], since scans along the last axis are the quick ones.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints, Mask
from engine.hypotheses.box import Box
from engine.hypotheses.rectangles.anchored import AnchoredBoxes
from engine.hypotheses.search import locate
from engine.space import Cell

# Half the memory traffic of int64, and no product here exceeds 512³.
Lengths = NDArray[np.int32]
# Work on this many cells at a time stays in the cache, and asks the system for no fresh pages.
_BAND = 12_000
_TALLER_THAN_ANY = np.int32(2**15)


class _Clearance(NamedTuple):
    """For each cell: whether it is a negative, and the free cells from it down, and above it."""

    blocked: Mask
    down: Lengths
    above: Lengths

    def part(self, rows: slice, columns: slice) -> "_Clearance":
        return _Clearance(
            self.blocked[rows, columns], self.down[rows, columns], self.above[rows, columns]
        )


class _Owned(NamedTuple):
    """For each cell, the number of choices for each edge of the boxes that belong to it."""

    reach: Lengths
    down: Lengths
    up: Lengths


class FreeBoxes:
    def __init__(self, negatives: Mask, loss: tuple[Ints, AnchoredBoxes] | None = None) -> None:
        """`loss` is the vote map before the last negative, and the boxes that it ruled out."""
        self._negatives, self._loss = negatives, loss
        self._through: tuple[Cell, AnchoredBoxes] | None = None

    @cached_property
    def _owned(self) -> _Owned:
        """Indexed [column, row], like the grid."""
        return _Owned(*(part.T for part in _owned_boxes(_clearance(self._negatives))))

    @cached_property
    def _count_by_left(self) -> Ints:
        reach, down, up = self._owned
        return (reach * down * up).sum(axis=1, dtype=np.int64)

    @cached_property
    def size(self) -> int:
        return int(self._count_by_left.sum())

    def containing(self, cell: Cell) -> int:
        if not self._negatives.any():
            (x, y), (columns, rows) = cell, self._negatives.shape
            return int((x + 1) * (columns - x) * (y + 1) * (rows - y))
        return 0 if self._negatives[cell] else self.through(cell).size

    def through(self, cell: Cell) -> AnchoredBoxes:
        """The boxes that hold a free cell. A round asks for its vote, and again for its label."""
        last = self._through
        if last is None or last[0] != cell:
            last = self._through = cell, AnchoredBoxes(self._negatives, Box.of_cell(cell))
        return last[1]

    def around(self, cell: Cell, negatives: Mask) -> "FreeBoxes":
        """The boxes that miss a free cell, which has joined the negatives."""
        at_hand = "vote_map" in vars(self) or not self._negatives.any()
        return FreeBoxes(negatives, (self.vote_map, self.through(cell)) if at_hand else None)

    @cached_property
    def vote_map(self) -> Ints:
        if self._loss:
            return self._loss[0] - self._loss[1].vote_map
        if not self._negatives.any():
            across, up = (np.arange(1, n + 1) * np.arange(n, 0, -1) for n in self._negatives.shape)
            return np.multiply.outer(across, up)
        return self._counted_map()

    def _counted_map(self) -> Ints:
        """Along a row, a box adds a vote at its left edge, and takes it back after its right."""
        columns, rows = self._negatives.shape
        clearance = _clearance(self._negatives)
        bends = np.zeros((columns + 1, rows + 2), dtype=np.int64)
        places = np.arange(bends.size, step=rows + 2)
        height = max(1, _BAND // columns)
        for first in range(0, rows, height):
            band = slice(first, first + height)
            row = np.arange(rows)[band, None]
            by_left = _owned_boxes(clearance.part(band, np.s_[:]))
            _add_edges(bends.ravel(), places[:-1] + row, by_left, 1)
            by_right = _owned_boxes(clearance.part(band, np.s_[::-1]))
            _add_edges(bends.ravel(), places[:0:-1] + row, by_right, -1)
        for axis in 1, 1, 0:
            bends.cumsum(axis=axis, out=bends)
        return bends[:columns, :rows]

    def member(self, rank: int) -> Box:
        left, rank = locate(self._count_by_left, rank)
        reach = self._owned.reach[left]
        # [width − 1, bottom] → the number of possible tops.
        tops = _run_lengths(reach <= np.arange(reach.max())[:, None])
        place, height = locate(tops.astype(np.int64).ravel(), rank)
        width, bottom = divmod(place, len(reach))
        return Box(left, left + width, bottom, bottom + height)

    def minimal(self) -> Ints:
        """Rows of left, right, bottom and top: the free cells."""
        return np.argwhere(~self._negatives).repeat(2, axis=1)

    def maximal(self) -> Ints:
        """Each cell's largest box, unless it can grow upwards or to the left."""
        reach, down, up = self._owned
        left, row = np.nonzero(reach)
        width = reach[left, row]
        bottom, end = row + 1 - down[left, row], row + up[left, row]
        # [column + 1, row] → the negatives under a cell. The wall to the left is full of them.
        under = np.pad(self._negatives, ((1, 0), (1, 0)), constant_values=True).cumsum(axis=1)
        is_stopped = under[left, end] > under[left, bottom]
        is_stopped &= np.pad(reach, ((0, 0), (0, 1)))[left, end] < width
        edges = left, left + width - 1, bottom, end - 1
        return np.column_stack([edge[is_stopped] for edge in edges])

    def smallest(self) -> Box:
        return Box.of_cell(divmod(int(self._negatives.argmin()), self._negatives.shape[1]))

    def largest(self) -> Box:
        reach, down, up = self._owned
        areas = reach * (down + up - 1)
        best = areas == areas.max()
        left = int(best.any(axis=1).argmax())
        return min(
            Box(
                left,
                left + int(reach[left, row]) - 1,
                row - int(down[left, row]) + 1,
                row + int(up[left, row]) - 1,
            )
            for row in np.flatnonzero(best[left]).tolist()
        )


def _least_onwards(values: Lengths) -> Lengths:
    """The running minimum from the end of the last axis, in place."""
    np.minimum.accumulate(values[:, ::-1], axis=1, out=values[:, ::-1])
    return values


def _run_lengths(blocked: Mask) -> Lengths:
    """For each cell, the free cells from it onwards along the last axis, itself included."""
    count = blocked.shape[1]
    index = np.arange(count, dtype=np.int32)
    lengths = _least_onwards(np.where(blocked, index, np.int32(count)))
    lengths -= index
    return lengths


def _clearance(negatives: Mask) -> _Clearance:
    columns, rows = negatives.shape
    above = np.zeros((rows, columns), dtype=np.int32)
    above[:-1] = _run_lengths(negatives).T[1:]
    down = _run_lengths(negatives[:, ::-1])[:, ::-1].T
    return _Clearance(negatives.T.copy(), down.copy(), above)


def _owned_boxes(clearance: _Clearance) -> _Owned:
    columns = clearance.blocked.shape[1]
    reach = _run_lengths(clearance.blocked)

    # Rows below may reach as far as the owner: they must be free along its run. Rows above must
    # reach further: they must also be free in the column that ends the run. Adding the run's end,
    # scaled, makes a running minimum start afresh in each run.
    run_end = reach + np.arange(columns, dtype=np.int32)
    offset = run_end * _TALLER_THAN_ANY

    def least_along_run(lengths: Lengths) -> Lengths:
        return np.subtract(_least_onwards(np.add(lengths, offset)), offset)

    down = least_along_run(np.where(clearance.blocked, _TALLER_THAN_ANY - 1, clearance.down))
    down[clearance.blocked] = 0
    up = least_along_run(clearance.above)
    up[run_end == columns] = 0
    up += 1
    return _Owned(reach, down, up)


def _add_edges(bends: Ints, owners: Ints, owned: _Owned, sign: int) -> None:
    """Along a column, an owner's boxes rise and fall like a tent: three changes of slope."""
    reach, down, up = owned
    signed = np.multiply(reach, sign, dtype=np.int64)
    per_bottom, per_top = (signed * up).ravel(), (signed * down).ravel()
    peaks = owners + 1
    np.add.at(bends, (peaks - down).ravel(), per_bottom)
    np.add.at(bends, (peaks + up).ravel(), per_top)
    np.subtract.at(bends, peaks.ravel(), per_bottom + per_top)
