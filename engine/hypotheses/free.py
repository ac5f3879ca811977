"""Counting the non-empty boxes that hold no negative cell, before any positive anchors them.

A cell's *reach* is the number of free cells from it to the right. Every free box belongs to exactly
one cell of its left edge: the topmost one with the least reach. The boxes of that cell are a plain
product, `reach` rights × `down` bottoms × `up` tops, so the grid counts them all in O(g²).
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints, Mask
from engine.hypotheses.anchored import AnchoredBoxes
from engine.hypotheses.ranks import locate
from engine.space import Box, Cell

# Half the memory traffic of int64, and no product here exceeds 512³.
Lengths = NDArray[np.int32]


class _Owned(NamedTuple):
    """For each cell, the number of choices for each edge of the boxes that belong to it."""

    reach: Lengths
    down: Lengths
    up: Lengths


class FreeBoxes:
    def __init__(self, negatives: Mask) -> None:
        self._negatives = negatives

    @cached_property
    def _owned(self) -> _Owned:
        return _owned_boxes(self._negatives)

    @cached_property
    def _count_by_left(self) -> Ints:
        reach, down, up = self._owned
        return (reach * down * up).sum(axis=1, dtype=np.int64)

    @cached_property
    def size(self) -> int:
        return int(self._count_by_left.sum())

    def containing(self, cell: Cell) -> int:
        if self._negatives[cell]:
            return 0
        return AnchoredBoxes(self._negatives, Box.of_cell(cell)).size

    def vote_map(self) -> Ints:
        starting = _left_edges_through(self._owned)
        ending = _left_edges_through(_owned_boxes(self._negatives[::-1]))[::-1]
        return (starting - ending).cumsum(axis=0) + ending

    def member(self, rank: int) -> Box:
        left, rank = locate(self._count_by_left, rank)
        reach = self._owned.reach[left]
        # [width − 1, bottom] → the number of possible tops.
        tops = _run_lengths(reach[:, None] <= np.arange(reach.max())).T
        place, height = locate(tops.astype(np.int64).ravel(), rank)
        width, bottom = divmod(place, len(reach))
        return Box(left, left + width, bottom, bottom + height)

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


def _run_lengths(blocked: Mask) -> Lengths:
    """For each cell, the free cells from it onwards along the first axis, itself included."""
    count = len(blocked)
    index = np.arange(count, dtype=np.int32)[:, None]
    next_blocked = np.minimum.accumulate(np.where(blocked, index, np.int32(count))[::-1])[::-1]
    return next_blocked - index


def _owned_boxes(negatives: Mask) -> _Owned:
    columns, rows = negatives.shape
    reach = _run_lengths(negatives)
    free_down = _run_lengths(negatives.T[::-1])[::-1].T
    free_above = np.zeros_like(reach)
    free_above[:, :-1] = _run_lengths(negatives.T).T[:, 1:]

    # Rows below may reach as far as the owner: they must be free along its run. Rows above must
    # reach further: they must also be free in the column that ends the run. Adding the run's end,
    # scaled, makes a running minimum start afresh in each run.
    run_end = reach + np.arange(columns, dtype=np.int32)[:, None]
    offset = run_end * np.int32(rows + 1)

    def least_along_run(lengths: Lengths) -> Lengths:
        return np.minimum.accumulate((lengths + offset)[::-1])[::-1] - offset

    down = least_along_run(np.where(negatives, np.int32(rows), free_down))
    up = np.where(run_end == columns, np.int32(0), least_along_run(free_above)) + np.int32(1)
    return _Owned(reach, down, up)


def _left_edges_through(owned: _Owned) -> Ints:
    """For each cell, the boxes whose left edge passes through it."""
    reach, down, up = owned
    columns, rows = reach.shape
    owner = np.arange(columns)[:, None] * (rows + 1) + np.arange(rows)
    per_bottom, per_top = reach * up, reach * down

    def scattered(places: Ints, weights: Lengths) -> Ints:
        totals = np.bincount(places.ravel(), weights.ravel(), minlength=columns * (rows + 1) + 1)
        return totals[: columns * (rows + 1)].astype(np.int64).reshape(columns, rows + 1)

    # Along a column, an owner's boxes rise and fall like a tent: three changes of slope.
    bends = scattered(owner + np.where(reach > 0, 1 - down, 0), per_bottom)
    bends += scattered(np.minimum(owner + up + 1, owner[:, -1:] + 1), per_top)
    bends[:, 1:] -= per_bottom + per_top
    return bends.cumsum(axis=1).cumsum(axis=1)[:, :-1]
