"""Histograms: k × k equal blocks, each labelled freely, so that members are counted, not listed.

A member is a row of bits, one for each block. Members are in the order of those bits as a binary
number whose lowest digit is the first block.
"""

import math
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from engine import words
from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.box import Box
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.hypothesis import CellSet, Hypothesis
from engine.hypotheses.search import Search, Ties
from engine.hypotheses.version_space import Listing, VersionSpace
from engine.language import message, say, say_n
from engine.model import MAX_CELLS, Count, LessonError
from engine.options import Setting
from engine.space import Cell, Grid, Shape

# The most blocks a side whose histograms can be listed: 65,536 of them.
MOST_LISTED = 4


class Tiling(NamedTuple):
    """A grid cut into k × k equal blocks, which are numbered column by column."""

    shape: Shape
    k: int

    @property
    def block_shape(self) -> Shape:
        return self.shape[0] // self.k, self.shape[1] // self.k

    def block_of(self, column: Any, row: Any) -> Any:
        width, height = self.block_shape
        return column // width * self.k + row // height

    def sums(self, values: Ints) -> Ints:
        """[..., column, row] → [..., block]."""
        (width, height), first, k = self.block_shape, values.shape[:-2], self.k
        return values.reshape(*first, k, width, k, height).sum(axis=(-3, -1)).reshape(*first, k * k)

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """[block] → [column, row]."""
        width, height = self.block_shape
        return values.reshape(self.k, self.k).repeat(width, axis=0).repeat(height, axis=1)

    def hypothesis(self, bits: Mask) -> Hypothesis:
        return CellSet.of(self.spread(bits))


def _filled_in(ones: Mask, free: Mask, rank: int) -> Mask:
    """The bits of a member: the free blocks take the binary digits of its rank."""
    count, bits = int(free.sum()), ones.copy()
    digits = np.frombuffer(rank.to_bytes(count // 8 + 1, "little"), np.uint8)
    bits[free] = np.unpackbits(digits, count=count, bitorder="little")
    return bits


class CountedHistograms(VersionSpace):
    def __init__(self, tiling: Tiling, seen: Mask | None = None) -> None:
        """`seen`, indexed [label, block], holds the labels that each block has been given."""
        self.shape, self._tiling = tiling.shape, tiling
        self._seen = np.zeros((2, tiling.k**2), dtype=bool) if seen is None else seen
        self._ones, self._free = self._seen[1], ~(self._seen[0] | self._seen[1])
        self.size = 0 if self._seen.all(axis=0).any() else 1 << int(self._free.sum())

    def ignores(self, axis: int) -> bool:
        return self._tiling.k == 1

    def _containing(self, cell: Cell) -> int:
        block = self._tiling.block_of(*cell)
        if self._free[block]:
            return self.size // 2
        return self.size if self._ones[block] else 0

    def _after(self, cell: Cell, label: int) -> Self:
        return self.agreeing_with(np.array([cell]), np.array([label]))

    def agreeing_with(self, cells: Ints, labels: Ints) -> Self:
        seen = self._seen.copy()
        seen[labels, self._tiling.block_of(*cells.T)] = True
        return type(self)(self._tiling, seen)

    def vote_map(self) -> Ints:
        """Counts that overflow 64 bits are Python's own integers."""
        kind = np.int64 if self.size < 2**63 else object
        counts = np.array([0, self.size // 2, self.size], dtype=kind)
        return counts[self._tiling.spread(self._free + 2 * self._ones)]

    def member(self, rank: int) -> Hypothesis:
        return self._tiling.hypothesis(_filled_in(self._ones, self._free, int(rank)))

    def smallest(self) -> Hypothesis:
        return self.member(0)

    def largest(self) -> Hypothesis:
        return self.member(self.size - 1)

    def listing(self) -> Listing:
        if (k := self._tiling.k) > MOST_LISTED:
            raise LessonError(
                f"This needs a list of all hypotheses, and {k} × {k} blocks give "
                f"{words.count(1 << k * k)} histograms. Use at most {MOST_LISTED} blocks a side.",
                remedy="blocks",
            )
        bits = np.tile(self._ones, (self.size, 1))
        bits[:, self._free] = np.arange(self.size)[:, None] >> np.arange(self._free.sum()) & 1
        return ListedHistograms(self._tiling, bits)

    def search(self) -> Search:
        return HistogramSearch(self._tiling)


class ListedHistograms(Listing):
    def __init__(self, tiling: Tiling, bits: Mask) -> None:
        """`bits` is indexed [member, block]."""
        self.shape, self.size, self.nbytes = tiling.shape, len(bits), bits.nbytes
        self._tiling, self._bits = tiling, bits

    @property
    def codes(self) -> Ints:
        assert self._tiling.k <= MOST_LISTED
        return self._bits @ (1 << np.arange(self._tiling.k**2))

    def member(self, rank: int) -> Hypothesis:
        return self._tiling.hypothesis(self._bits[rank])

    def select(self, ranks: Ints) -> Self:
        return type(self)(self._tiling, self._bits[ranks])

    def ignores(self, axis: int) -> bool:
        return False  # Even for one block: stored lessons keep the points of their mistake trees.

    def say_one(self, cell: Cell) -> Mask:
        return self._bits[:, self._tiling.block_of(*cell)]

    def sums(self, values: Ints) -> Ints:
        return self._tiling.sums(values) @ self._bits.T

    def coverage(self, weights: Floats | None) -> NDArray[Any]:
        bits = self._bits
        return self._tiling.spread(bits.sum(axis=0) if weights is None else weights @ bits)


class HistogramSearch(Search):
    """Each block says 1 if its score is above 0. A block whose score is 0 doubles the ties."""

    def __init__(self, tiling: Tiling) -> None:
        self._tiling, self.footprint = tiling, tiling.shape[0] * tiling.shape[1]

    def best(self, scores: Ints, tie_break: Ints) -> Listing:
        first, second = self._tiling.sums(scores), self._tiling.sums(tie_break)
        return ListedHistograms(self._tiling, (first > 0) | ((first == 0) & (second > 0)))

    def ties(self, scores: Ints) -> Ties:
        sums = self._tiling.sums(scores)

        def members(ranks: Ints) -> Listing:
            rows = map(_filled_in, sums > 0, sums == 0, ranks.tolist())
            return ListedHistograms(self._tiling, np.array(list(rows)))

        numbers = [1 << free for free in (sums == 0).sum(axis=1).tolist()]
        return Ties(np.array(numbers, dtype=object), members)


BlocksASide = Annotated[Count, Field(ge=1, le=MAX_CELLS)]
# A run keeps its counts of survivors in 64 bits, which 2^(8 × 8) would overflow.
MOST_IN_ROUNDS = 7
# The most blocks a side on which a search for mistake trees stays within its budget.
MOST_SEARCHED = 3
_SETTING = Setting(
    message("Blocks a side"),
    "Blocks",
    stops=(1, 2, 3, 4, 5, 6, 8, 10, 16, 20, 32),
    about="Cuts the plane into k × k blocks, each with one label.",
    phrase=message("{value} × {value} blocks"),
    is_main=True,
)


def fitting_blocks(grid: Grid) -> list[int]:
    """Every k that divides the cells of both axes."""
    common = math.gcd(*grid.shape)
    return [k for k in range(1, common + 1) if common % k == 0]


def tiling_of(grid: Grid, k: int) -> Tiling:
    if k not in (fitting := fitting_blocks(grid)):
        raise LessonError(
            f"{k} blocks a side do not divide a grid of {grid.x.cells} × {grid.y.cells} cells. "
            f"Use {' or '.join(map(str, fitting))}, or another grid.",
            remedy="blocks",
        )
    return Tiling(grid.shape, k)


class Histograms(HypothesisClass):
    kind: Literal["histograms"]
    blocks: Annotated[BlocksASide, _SETTING] = 2

    name = message("Histograms")
    noun = message("histograms")
    # The outlines of random members would only retrace the blocks.
    outlined = 0

    @classmethod
    def default(cls, kind: str, grid: Grid) -> Self:
        blocks = max(k for k in fitting_blocks(grid) if k <= MOST_SEARCHED)
        return cls(kind="histograms", blocks=blocks)

    def counted(self, size: int) -> str:
        if size >= 10**15:
            return say("{count} histograms", count=words.count(size))
        return say_n("{n} histogram", "{n} histograms", size)

    def build(self, grid: Grid) -> VersionSpace:
        return CountedHistograms(tiling_of(grid, self.blocks))

    def check_rounds(self, searches: bool) -> None:
        most = MOST_SEARCHED if searches else MOST_IN_ROUNDS
        if (k := self.blocks) > most:
            work = "search for mistake trees" if searches else "count round by round"
            raise LessonError(
                f"{k} × {k} blocks give {words.count(1 << k * k)} histograms, too many to "
                f"{work}. Use at most {most} blocks a side.",
                remedy="blocks",
            )

    def known_vc_dimension(self) -> int:
        return self.blocks**2

    def tree_depth(self, grid: Grid) -> int:
        return self.blocks**2

    def member_for(self, box: Box, grid: Grid) -> Hypothesis:
        """The blocks of which the box covers at least half."""
        tiling = tiling_of(grid, self.blocks)
        return tiling.hypothesis(tiling.sums(np.where(box.mask(grid.shape), 1, -1)) >= 0)
