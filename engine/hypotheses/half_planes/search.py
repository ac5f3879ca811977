"""The best half-planes for a map of scores. In a family, a sum changes only at a scored cell."""

import math

import numpy as np

from engine.arrays import Ints, Mask
from engine.hypotheses.half_planes.families import Ranks, blocks
from engine.hypotheses.half_planes.runs import HalfPlaneRuns
from engine.hypotheses.search import LOWEST, Search, Ties

_A_WEDGE = 80
# Below this many ranks, sorting them all is quicker than ruling directions out.
_FEW_RANKS = 30_000


class HalfPlaneSearch(Search):
    def __init__(self, hypotheses: HalfPlaneRuns) -> None:
        self._all, self._table = hypotheses, hypotheses.table
        # Maps are searched one by one, so a batch only sets how often progress is reported.
        self.footprint = 20_000
        # Directions by their angle, in wedges of neighbours, and the angles that each wedge spans.
        angles = np.arctan2(*self._table.steps.T[::-1])
        self._wedges = np.array_split(angles.argsort(), math.ceil(len(angles) / _A_WEDGE))
        self._spans = np.array([angles[wedge[[0, -1]]] for wedge in self._wedges])

    def best(self, scores: Ints, tie_break: Ints) -> HalfPlaneRuns:
        tied = list(map(self._tied, scores))
        if tie_break.ndim == 2:
            return self._all.joined(ties.highest(tie_break) for ties in tied)
        # Each of several maps serves only once, so its sums are not worth keeping.
        count = max(len(tied), len(tie_break))
        pairs = ((tied[i % len(tied)], tie_break[i % len(tie_break)]) for i in range(count))
        return self._all.joined(
            ties.select(ties.sums(by).argmax(0, keepdims=True)) for ties, by in pairs
        )

    def best_by_area(self, scores: Ints, largest: bool) -> HalfPlaneRuns:
        return self._all.joined(self._tied(each).extreme(largest) for each in scores)

    def ties(self, scores: Ints) -> Ties:
        tied = list(map(self._tied, scores))

        def members(ranks: Ints) -> HalfPlaneRuns:
            return self._all.joined(ties.select(ranks[[i]]) for i, ties in enumerate(tied))

        return Ties(np.array([ties.size for ties in tied]), members)

    def _tied(self, scores: Ints) -> HalfPlaneRuns:
        """All the best members for one map."""
        if (fitting := self._fitting(scores)).size:
            return fitting
        cells, chosen = np.flatnonzero(scores), np.arange(len(self._table.steps))
        values = scores.ravel()[cells]
        if len(cells) * len(chosen) > _FEW_RANKS:
            ceilings = self._ceilings(cells, values)
            reached, _ = self._best_along(self._wedges[ceilings.argmax()], cells, values)
            chosen = np.concatenate([self._wedges[i] for i in np.flatnonzero(ceilings >= reached)])
        _, found = self._best_along(chosen, cells, values)
        return self._all.joined(found, in_order=True)

    def _fitting(self, scores: Ints) -> HalfPlaneRuns:
        """The members that hold every cell with a positive score, and none with a negative."""
        cuts = self._table.cuts[::2]
        low_0, high_0 = self._rank_range(scores < 0)
        low_1, high_1 = self._rank_range(scores > 0)
        first = np.column_stack([high_0, cuts - low_0]).ravel()
        end = np.column_stack([low_1, cuts - high_1]).ravel()
        return type(self._all)(self._table, np.arange(len(first)), first, end)

    def _rank_range(self, cells: Mask) -> tuple[Ranks, Ranks]:
        """[direction] → the lowest and the highest rank of the cells. Without any: cuts, and 0."""
        # A half-plane that holds two cells of a column holds those between them.
        below, above = cells.cumsum(axis=1), cells[:, ::-1].cumsum(axis=1)[:, ::-1]
        ranks = self._table.table[np.flatnonzero(cells & (np.minimum(below, above) == 1))]
        lowest = np.minimum(ranks.min(axis=0, initial=2**15 - 1), self._table.cuts[::2])
        return lowest, ranks.max(axis=0, initial=0)

    def _ceilings(self, cells: Ints, values: Ints) -> Ints:
        """[wedge] → a sum that none of its members exceeds.

        Within a wedge, a cell's height above a line through the centre changes by at most its
        distance times the angle turned. So each cell is moved that far in the member's favour.
        """
        columns, rows = self._table.shape
        across, up = cells // rows - columns / 2, cells % rows - rows / 2
        middle, turn = self._spans.mean(axis=1, keepdims=True), np.diff(self._spans) / 2
        heights = np.cos(middle) * up - np.sin(middle) * across
        # The small addition is far above any rounding, and settles ties in the same favour.
        favour = (turn * np.hypot(across, up) + 1e-6) * np.sign(values)
        order = np.argsort([heights - favour, -heights - favour])
        sums: Ints = values.take(order).cumsum(axis=2)
        return sums.max(axis=(0, 2), initial=0)

    def _best_along(
        self, chosen: Ints, cells: Ints, values: Ints
    ) -> tuple[int, list[HalfPlaneRuns]]:
        """The largest sum in the chosen directions, and the members that have it."""
        found, best = list[HalfPlaneRuns](), LOWEST
        for block in blocks(len(chosen), len(cells)):
            some = chosen[block]
            ranks = self._table.table[cells, some[:, None]].astype(np.int32)
            # Sorting a rank with the cell's number in its low bits is quicker than an argsort.
            order = np.sort(ranks << 13 | np.arange(len(cells), dtype=np.int32))
            cuts = self._table.cuts[2 * some]
            edges = np.column_stack([0 * cuts, (order >> 13).astype(np.int16), cuts])
            # [direction, run] → the sum before the run's cuts, which is the odd family's score.
            before = np.zeros((len(cuts), len(cells) + 1), dtype=np.int64)
            values.take(order & 8191).cumsum(axis=1, out=before[:, 1:])
            filled = edges[:, :-1] < edges[:, 1:]
            for odd, sums in enumerate([values.sum() - before, before]):
                if (most := sums.max(where=filled, initial=LOWEST)) < best:
                    continue
                found, best = found if most == best else [], most
                direction, run = np.nonzero(filled & (sums == most))
                first, end = edges[direction, run], edges[direction, run + 1]
                if odd:
                    first, end = cuts[direction] - end, cuts[direction] - first
                families = 2 * some[direction] + odd
                found.append(type(self._all)(self._table, families, first, end))
        return best, found
