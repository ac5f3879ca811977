"""Weights over all rectangles, without listing them.

A box weighs β^(−gain), and a gain is a sum over cells. So a weight is a product of factors that
each depend on two edges only, and a sum over four edges takes O(g³) time and O(g²) memory.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.box import EMPTY, Box
from engine.hypotheses.rectangles.gains import Gains, Strips, Sums
from engine.hypotheses.version_space import VersionSpace
from engine.hypotheses.weights import LIGHTEST, Shares, Weights
from engine.space import Cell

# The boxes that a sum leaves out weigh less than this together, which changes no float.
_NEGLIGIBLE = 1e-18
# A total is summed afresh once its rounding errors may have grown to this many last bits.
_MOST_DRIFT = 1000


class _Total(NamedTuple):
    weight: float
    # Its error, in rounding errors of a single step.
    drift: float = 1


class RectangleWeights(Weights):
    hypotheses: VersionSpace

    def __init__(
        self,
        hypotheses: VersionSpace,
        beta: float,
        with_empty: bool,
        gains: Gains,
        positives: int = 0,
        rounds: int = 0,
    ) -> None:
        self.hypotheses, self.beta, self.rounds = hypotheses, beta, rounds
        self._with_empty, self._gains, self._positives = with_empty, gains, positives
        # The gain of the heaviest member.
        self._top = max(gains.most, 0) if with_empty else gains.most
        self.fewest_errors = positives - self._top
        self._total = None if rounds else _Total(hypotheses.size)
        self._asked: tuple[Cell, float] | None = None

    @property
    def total(self) -> float:
        if self._total is None:
            boxes = sum(float(tops.sum()) for tops in self._by_top(self._gains.below))
            self._total = _Total(boxes + self._of_empty)
        return self._total.weight

    @property
    def has_errors(self) -> bool:
        return self.rounds > 0 and (self.hypotheses.size > 1 or self.fewest_errors > 0)

    def votes(self, cell: Cell) -> Shares:
        asked = self._asked
        if asked is None or asked[0] != cell:
            for_1 = self._by_quadrants(cell)
            asked = self._asked = cell, self._by_strips(cell) if for_1 is None else for_1
        return Shares.of(asked[1], self.total)

    def share_map(self) -> Floats:
        """A box adds its weight at two of its corners, and takes it back at the other two."""
        below, (lefts, ends) = self._gains.below, self._heavy_strips
        if not len(lefts):
            return np.zeros(self.hypotheses.shape)
        firsts, lines = np.flatnonzero(np.diff(lefts, prepend=-1)), len(below)
        places, total = lefts[firsts], self._of_empty
        tops, bottoms = np.zeros((2, *below.T.shape))
        for corners, sums in (tops, below), (bottoms[::-1], -below[:, ::-1]):
            for line, weights in zip(corners[1:], self._by_top(sums), strict=True):
                line[places] = by_left = np.add.reduceat(weights, firsts)
                line -= np.bincount(ends, weights, lines)
                total += by_left.sum() / 2
        covered = (bottoms - tops).T.cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
        return np.clip(covered / total, 0, 1)

    def after(self, cell: Cell, label: int) -> Self:
        later = self._with(self._gains.after(cell, label), label, 1)
        if self._asked and self._asked[0] == cell and self._total:
            later._total = self._total_after(self._total, self._asked[1], label, later)
        return later

    def after_all(self, cells: Ints, labels: Ints) -> Self:
        return self._with(self._gains.after_all(cells, labels), int(labels.sum()), len(labels))

    def best(self) -> Box:
        return EMPTY if self._empty_is_best else self._gains.best()

    def best_by_area(self, largest: bool) -> Box:
        if self._empty_is_best and not (largest and self._gains.most == 0):
            return EMPTY
        return self._gains.best(area=1 if largest else -1)

    def member_errors(self) -> Ints:
        gains = np.diff(np.diff(self._gains.below, axis=0), axis=1).astype(np.int64)
        return self._positives - self.hypotheses.listing().sums(gains)

    def _leads(self, cell: Cell) -> Iterator[tuple[int, int]]:
        """The first few levels nearly always decide, so it looks deeper only on demand."""
        gains, transposed, top, done = self._gains, self._gains.transposed(), self._top, 0
        while done <= self.rounds:
            depth = min(done + done // 2, self.rounds)
            across = _kinds(gains, top - depth, cell[0])
            found = _counted(gains, across, _kinds(transposed, top - depth, cell[1]), top, depth)
            if self._with_empty and top <= depth:
                found[top] -= 1
            for level in np.flatnonzero(found[done:]).tolist():
                yield done + level, int(found[done + level])
            # Lets the caller see that nothing lighter can matter, before the next search.
            yield (done := depth + 1), 0

    def _with(self, gains: Gains, positives: int, rounds: int) -> Self:
        counts = self._positives + positives, self.rounds + rounds
        return type(self)(self.hypotheses, self.beta, self._with_empty, gains, *counts)

    @property
    def _empty_is_best(self) -> bool:
        return self._with_empty and self._top == 0

    @property
    def _of_empty(self) -> float:
        return self.beta**self._top if self._with_empty else 0.0

    @property
    def _least_heavy_gain(self) -> int:
        """All boxes with less gain are negligible together."""
        if self.beta in (0, 1):
            return self._top - int(self.beta) * self.rounds
        depth = math.log(_NEGLIGIBLE / self.hypotheses.size) / math.log(self.beta)
        return self._top - min(int(depth), self.rounds)

    @cached_property
    def _heavy_strips(self) -> Strips:
        return self._gains.strips_reaching(self._least_heavy_gain)

    def _total_after(self, total: _Total, for_1: float, label: int, later: Self) -> _Total | None:
        """The next total follows from the vote. It is given up where the difference loses bits."""
        if self.beta < LIGHTEST:
            return None
        scale = self.beta ** (self.fewest_errors - later.fewest_errors)
        of_0, of_1 = (scale * self.beta, scale) if label else (scale, scale * self.beta)
        weight = max(total.weight - for_1, 0) * of_0 + for_1 * of_1
        error = total.weight * total.drift * of_0 + for_1 * max(of_0, of_1) + weight
        return _Total(weight, error / weight) if error < _MOST_DRIFT * weight else None

    def _by_quadrants(self, cell: Cell) -> float | None:
        """The weight of the boxes around a cell: four quadrants, joined by two matrix products.

        Each quadrant is scaled by its own best gain. None if the four together exceed the
        heaviest box by so much that it could vanish.
        """
        below, (x, y) = self._gains.below, cell
        # [x, y] → the gain between there and the cell's lower left corner, up to its sign.
        around = below - below[x]
        around -= around[:, [y]]
        factors, excess = [], -self._top
        for across, up, sign in (
            (np.s_[: x + 1], np.s_[y + 1 :], -1),
            (np.s_[x + 1 :], np.s_[y + 1 :], 1),
            (np.s_[: x + 1], np.s_[: y + 1], 1),
            (np.s_[x + 1 :], np.s_[: y + 1], -1),
        ):
            part = around[across, up]
            most = int(part.max()) if sign > 0 else -int(part.min())
            factors.append(most - part if sign > 0 else most + part)
            excess += most
        if excess > 0 and self.beta**excess * _NEGLIGIBLE < LIGHTEST * self.hypotheses.size:
            return None
        upper_left, upper_right, lower_left, lower_right = map(self.weight_at, factors)
        scaled = float(np.vdot(upper_left @ upper_right.T, lower_left @ lower_right.T))
        return scaled * self.beta**-excess

    def _by_strips(self, cell: Cell) -> float:
        """The same at any range of gains. In each strip, the tops and bottoms are independent."""
        (x, y), weight = cell, 0.0
        strips = self._gains.strips_reaching(self._least_heavy_gain, x)
        for heights in strips.heights(self._gains.below):
            under, over = heights[:, : y + 1], heights[:, y + 1 :]
            lowest, highest = under.min(axis=1), over.max(axis=1)
            bottoms = self.weight_at(under - lowest[:, None]).sum(axis=1)
            tops = self.weight_at(highest[:, None] - over).sum(axis=1)
            weight += float(self.weight_at(self._top - (highest - lowest)) @ (bottoms * tops))
        return weight

    def _by_top(self, below: Sums) -> Iterator[Floats]:
        """For each row: [heavy strip] → the weight of its boxes that have their top there.

        It is Kadane's scan. Beside the best gain that ends in the row, it carries the weight of
        all boxes that end there, as a multiple of that best one's.
        """
        lefts, ends = self._heavy_strips
        # The tables are indexed by that gain, counted from the least that a box can have.
        gains = np.arange(-self.rounds, max(self._top, 0) + 1)
        of_older, of_new = self.weight_at(-gains), self.weight_at(gains)
        of_best = self.weight_at(self._top - gains)
        best, multiple = np.full(len(lefts), self.rounds), np.zeros(len(lefts))
        level, by_left = best.copy(), np.bincount(lefts, minlength=len(below))
        for row in np.diff(below).T.astype(np.intp, order="C"):
            multiple *= of_older.take(best, mode="clip")
            multiple += of_new.take(best, mode="clip")
            np.maximum(best, level, out=best)
            best += row.take(ends, mode="clip")
            best -= row.repeat(by_left)
            weights = of_best.take(best, mode="clip")
            weights *= multiple
            yield weights


class _Kinds(NamedTuple):
    """Strips that differ only by blank columns, and agree on one column, are of one kind."""

    examples: Strips
    counts: Ints
    hold_column: Mask


def _kinds(gains: Gains, least: int, column: int) -> _Kinds:
    strips, below = gains.strips_reaching(least), gains.below
    group = np.append(0, (below[1:] != below[:-1]).any(axis=1).cumsum())
    holds = (strips.lefts <= column) & (column < strips.ends)
    keys = 2 * (group[strips.lefts] * len(group) + group[strips.ends]) + holds
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    return _Kinds(Strips(strips.lefts[firsts], strips.ends[firsts]), counts, holds[firsts])


def _counted(gains: Gains, across: _Kinds, up: _Kinds, top: int, depth: int) -> Ints:
    """[level] → the lead. The counts stay far below 2^53, so floats hold them exactly."""
    found, (bottoms, tops) = np.zeros(depth + 2), up.examples
    signed = -up.counts, np.where(up.hold_column, up.counts, -up.counts)
    each = (strip for heights in across.examples.heights(gains.below) for strip in heights)
    for heights, count, holds in zip(each, across.counts, across.hold_column.tolist(), strict=True):
        levels = np.minimum(top - (heights.take(tops) - heights.take(bottoms)), depth + 1)
        found += count * np.bincount(levels, signed[holds], depth + 2)
    return found[:-1].astype(np.int64)
