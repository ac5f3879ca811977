"""A small class as bit sets, for searching the games between a learner and an adversary."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from engine.arrays import Mask
from engine.hypotheses.version_space import VersionSpace
from engine.progress import Progress
from engine.space import Cell

_MOST_MEMBERS = 7000
_MOST_BITS = 30_000_000


class OutOfBudget(Exception):
    """The search would take more work than it is allowed."""


class Budget:
    """The work that a search may do. It counts splits, so a search ends alike on every machine."""

    def __init__(self, work: int, progress: Progress) -> None:
        self._total = self._left = work
        self._progress = progress

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise OutOfBudget
        self._progress(1 - self._left / self._total)


class CellBits(NamedTuple):
    """A cell that an adversary may ask about, with the members that say 1 there."""

    cell: Cell
    ones: int


class Split(NamedTuple):
    """A cell on which survivors disagree."""

    smaller: int
    question: CellBits
    # The survivors on each side, indexed by the label.
    sides: tuple[int, int]
    sizes: tuple[int, int]


# From the survivors, as a bit set, to a learner's prediction at any split of them.
Predictor = Callable[[int], Callable[[Split], int]]


class Game:
    """A class and its cells as bit sets, in which bit i stands for the member of rank i."""

    def __init__(self, hypotheses: VersionSpace) -> None:
        if hypotheses.size > _MOST_MEMBERS:
            raise OutOfBudget
        self.hypotheses = hypotheses.listing()
        cells = self.hypotheses.distinct_cells()
        if len(cells) * hypotheses.size > _MOST_BITS:
            raise OutOfBudget
        self._ones: dict[Cell, int] = {}
        self.everyone = (1 << hypotheses.size) - 1
        self.questions = sorted(CellBits(cell, self.ones(cell)) for cell in cells)

    def bits(self, survivors: VersionSpace) -> int:
        return as_bits(np.isin(self.hypotheses.codes, survivors.listing().codes))

    def version_space(self, survivors: int) -> VersionSpace:
        ranks = [rank for rank in range(self.hypotheses.size) if survivors >> rank & 1]
        return self.hypotheses.select(np.array(ranks, dtype=np.int64))

    def ones(self, cell: Cell) -> int:
        if cell not in self._ones:
            self._ones[cell] = as_bits(self.hypotheses.say_one(cell))
        return self._ones[cell]


def splits(survivors: int, questions: list[CellBits]) -> list[Split]:
    """The distinct ways to divide the survivors, the most even first."""
    size, found = survivors.bit_count(), []
    # A set of thousands of bits is slow to hash, so each is looked up only once.
    askers: dict[int, CellBits] = {}
    for question in questions:
        ones = survivors & question.ones
        if ones and ones != survivors and askers.setdefault(ones, question) is question:
            for_1 = ones.bit_count()
            sizes = size - for_1, for_1
            found.append(Split(min(sizes), question, (survivors ^ ones, ones), sizes))
    return sorted(found, key=attrgetter("smaller"), reverse=True)


def as_bits(chosen: Mask) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")
