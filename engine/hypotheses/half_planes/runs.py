"""A version space of half-planes, counted: a label cuts each family down to one run of members."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.half_plane import HalfPlane
from engine.hypotheses.half_planes.families import BLOCK, Families, Ranks, blocks
from engine.hypotheses.inclusion import maximal_rows
from engine.hypotheses.search import locate
from engine.hypotheses.version_space import Listing
from engine.space import Cell

# As many members as a batch of trials picks.
_FEW = 8
# How much quicker it is to pass over a member than to pick it out.
_SCAN_SPEEDUP = 20


class HalfPlaneRuns(Listing):
    """Runs of members: those from `first` to before `end`, in the given families."""

    def __init__(self, table: Families, families: Ints, first: Ranks, end: Ranks) -> None:
        self.table, self.shape, self.nbytes = table, table.shape, table.table.nbytes
        filled = first < end
        self._families, self._first, self._end = families[filled], first[filled], end[filled]
        self._lengths = (self._end - self._first).astype(np.int64)
        self.size = int(self._lengths.sum())
        # A long run asks the same survivors about the same cells again and again.
        self._counted: dict[Cell, int] = {}

    def joined(self, parts: Iterable[Self], in_order: bool = False) -> Self:
        """The members of several parts of this class: one part after another, or in its order."""
        runs = zip(*((part._families, part._first, part._end) for part in parts), strict=True)
        families, first, end = map(np.concatenate, runs)
        order = np.lexsort([first, families]) if in_order else slice(None)
        return type(self)(self.table, families[order], first[order], end[order])

    @property
    def _is_whole_class(self) -> bool:
        # A batch's picks may be as many as the members of a tiny class, in any order.
        is_as_large = self.size == self.table.size
        return is_as_large and np.array_equal(self._families, np.arange(len(self.table.cuts)))

    def _ranks(self, cells: Any) -> Ranks:
        return self.table.ranks(cells, self._families)

    def _ones(self, cells: Any) -> Ranks:
        """[cell, run] → how many members of the run say 1. They are its first ones."""
        ranks = self._ranks(cells)
        np.maximum(ranks, self._first, out=ranks)
        np.minimum(ranks, self._end, out=ranks)
        ranks -= self._first
        return ranks

    def _number(self, cell: Cell) -> int:
        return cell[0] * self.shape[1] + cell[1]

    def ignores(self, axis: int) -> bool:
        return self.shape[axis] == 1

    def _containing(self, cell: Cell) -> int:
        if cell not in self._counted:
            self._counted[cell] = int(self._ones(self._number(cell)).sum())
        return self._counted[cell]

    def _after(self, cell: Cell, label: int) -> Self:
        cut = self._first + self._ones(self._number(cell))
        first, end = (self._first, cut) if label else (cut, self._end)
        return type(self)(self.table, self._families, first, end)

    def agreeing_with(self, cells: Ints, labels: Ints) -> Self:
        survivors = self
        examples = np.unique(np.ravel_multi_index((*cells.T, labels), (*self.shape, 2)))
        # In a scattered order, so that the first blocks already leave few families to look at.
        examples = examples[(examples * 2654435761 % 2**32).argsort()]
        while len(examples) and survivors.size:
            some, examples = np.split(examples, [BLOCK // len(survivors._families) + 1])
            ranks, ones = survivors._ranks(some >> 1), some & 1 == 1
            first = np.maximum(survivors._first, ranks[~ones].max(axis=0, initial=0))
            end = np.minimum(survivors._end, ranks[ones].min(axis=0, initial=2**15 - 1))
            survivors = type(self)(self.table, survivors._families, first, end)
        return survivors

    def _counted_votes(self) -> Ints:
        if self._is_whole_class:
            return np.full(self.shape, self.size // 2)  # Each member's opposite is one too.
        rows = blocks(len(self.table.table), len(self._families))
        votes = [self._ones(cells).sum(axis=1, dtype=np.int32) for cells in rows]
        return np.concatenate(votes, dtype=np.int64).reshape(self.shape)

    def member(self, rank: int) -> HalfPlane:
        run, within = locate(self._lengths, rank)
        return self.table.member(int(self._families[run]), int(self._first[run]) + within)

    def extreme(self, largest: bool) -> Self:
        """The first member with the fewest cells, or the most. Along a run the members shrink."""
        ends = self._first if largest else self._end - 1
        areas = self.table.areas.covering(self._families)[self.table.starts[self._families] + ends]
        return self._runs_cut_to(np.array([areas.argmax() if largest else areas.argmin()]), ends)

    def highest(self, values: Ints) -> Self:
        """The first member with the largest sum of a map. The runs must be in the class's order."""
        sums = self.table.kept_sums(values).covering(self._families)
        if self.size < self.table.size // _SCAN_SPEEDUP:
            return self.select(sums[self.codes].argmax(0, keepdims=True))
        starts = self.table.starts[self._families] + self._first
        ends = starts + self._lengths
        edges = np.column_stack([starts, ends]).ravel()[:-1]
        run = np.maximum.reduceat(sums[: ends[-1]], edges)[::2].argmax()
        within = sums[starts[run] : ends[run]].argmax(0, keepdims=True)
        return self.select(self._lengths[:run].sum() + within)

    def extremes(self, general: bool) -> Self:
        """Only the first member of a run can be maximal, and only the last minimal."""
        # Family 0 holds only "always", and family 1 only "never".
        if len(constant := np.flatnonzero(self._families == (0 if general else 1))):
            return self._runs_cut_to(constant, self._first)
        ends = self._first if general else self._end - 1
        parts = blocks(len(self.table.table), len(self._families))
        rows = np.vstack([(self._ranks(cells) > ends) == general for cells in parts]).T
        return self._runs_cut_to(maximal_rows(rows), ends)

    def _runs_cut_to(self, runs: Ints, ends: Ranks) -> Self:
        return type(self)(self.table, self._families[runs], ends[runs], ends[runs] + 1)

    def smallest(self) -> HalfPlane:
        return self._smallest

    def largest(self) -> HalfPlane:
        return self._largest

    @cached_property
    def _smallest(self) -> HalfPlane:
        return self.extreme(largest=False).member(0)

    @cached_property
    def _largest(self) -> HalfPlane:
        return self.extreme(largest=True).member(0)

    # The arrays over the members, for weights and game searches.

    @property
    def codes(self) -> Ints:
        return _counted_on(self.table.starts[self._families] + self._first, self._lengths)

    def select(self, ranks: Ints) -> Self:
        ends = self._lengths.cumsum()
        runs = np.searchsorted(ends, ranks, side="right")
        first = (self._end[runs] - (ends[runs] - ranks)).astype(np.int16)
        return type(self)(self.table, self._families[runs], first, first + 1)

    def say_one(self, cell: Cell) -> Mask:
        ones = self._ones(self._number(cell))
        lengths = np.column_stack([ones, self._lengths - ones]).ravel()
        return np.tile([True, False], len(ones)).repeat(lengths)

    def _slots(self, cells: Any, count: int) -> Iterator[tuple[slice, Ints, Ints]]:
        """For each block of runs: its members, [cell, run] → a slot, and the slot of each member.

        A run has a slot for each member and one more. A cell falls into the slot after the last
        member that says 1 on it.
        """
        done, table = 0, self.table
        for runs in blocks(len(self._families), max(count, 1000)):
            part = type(self)(table, self._families[runs], self._first[runs], self._end[runs])
            starts = (part._lengths + 1).cumsum() - part._lengths - 1
            slots = part._ones(cells) + starts
            yield slice(done, done + part.size), slots, _counted_on(starts, part._lengths)
            done += part.size

    def sums(self, values: Ints) -> Ints:
        if values.ndim == 2 and self._is_whole_class:
            return self.table.sums(values)
        if values.ndim == 2 and self.size <= _FEW:
            sums = self.table.kept_sums(values).covering(self._families)
            return sums[self.codes].astype(np.int64)
        flat = values.reshape(-1, len(self.table.table))
        sums = np.zeros((len(flat), self.size), dtype=np.int64)
        for scores, found in zip(flat, sums, strict=True):
            used = np.flatnonzero(scores)
            cells = slice(None) if len(used) == len(scores) else used
            # Each run starts from the total and ends at 0, so one running sum serves all runs.
            for members, slots, own in self._slots(cells, len(used)):
                changes = np.zeros(own[-1] + 2, dtype=np.int64)
                np.subtract.at(changes, slots.ravel(), scores[used].repeat(slots.shape[1]))
                changes[own[np.diff(own, prepend=-2) > 1]] += scores.sum()
                found[members] = changes.cumsum().take(own)
        return sums.reshape(*values.shape[:-2], self.size)

    def coverage(self, weights: Floats | None) -> NDArray[Any]:
        if weights is None:
            return self._counted_votes()
        if not self._is_whole_class:
            weights = np.bincount(self.codes, weights, self.table.size).astype(float)
        return self.table.coverage(weights)


def _counted_on(starts: Ints, lengths: Ints) -> Ints:
    """From each start, that many numbers in a row.

    >>> _counted_on(np.array([10, 20]), np.array([2, 3])).tolist()
    [10, 11, 20, 21, 22]
    """
    return (starts - lengths.cumsum() + lengths).repeat(lengths) + np.arange(lengths.sum())
