"""A weight for each member of a class, which every error multiplies by β."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.member_list import Members
from engine.space import Cell, as_typed

# Lighter weights count as 0. The product of two others is never subnormal, which would be slow.
LIGHTEST = 1e-150


class Shares(NamedTuple):
    """The share of the weight that gives each label. Index it by the label."""

    negative: float
    positive: float

    @classmethod
    def of(cls, for_1: float, total: float) -> Self:
        share = min(for_1 / total, 1.0)
        return cls(1 - share, share)


def says_one(share_map: Floats) -> Mask:
    """Where the heavier side says 1. A tie does too, even if rounding errors have tipped it."""
    return share_map.round(9) >= 0.5


class Weights(ABC):
    """Immutable weights. They are kept as counts of errors, so none overflows or is lost.

    As a number, a weight is a share of the heaviest.
    """

    hypotheses: Members
    beta: float
    # The number of labels so far, which no count of errors exceeds.
    rounds: int
    fewest_errors: int

    @property
    @abstractmethod
    def total(self) -> float:
        """The sum of all weights. With β = 0, it is the number of members with fewest errors."""

    @property
    @abstractmethod
    def has_errors(self) -> bool:
        """Whether any member has erred."""

    @abstractmethod
    def votes(self, cell: Cell) -> Shares:
        """The vote by weight on one cell."""

    @abstractmethod
    def share_map(self) -> Floats:
        """The share of the weight that says 1 in each cell."""

    @abstractmethod
    def after(self, cell: Cell, label: int) -> Self:
        """The weights after one more label."""

    @abstractmethod
    def after_all(self, cells: Ints, labels: Ints) -> Self:
        """The weights after many labels, in one pass."""

    @abstractmethod
    def best(self) -> Hypothesis:
        """The first member among those with the fewest errors."""

    @abstractmethod
    def best_by_area(self, largest: bool) -> Hypothesis:
        """Among those with the fewest errors, the first with the fewest cells, or with the most."""

    @abstractmethod
    def member_errors(self) -> Ints:
        """The errors of each member, in order. Only for a small class."""

    @abstractmethod
    def _leads(self, cell: Cell) -> Iterable[tuple[int, int]]:
        """By rising errors beyond the fewest: how many more such members say 1 than say 0."""

    def member_weights(self) -> Floats:
        """The weight of each member, in order. Only for a small class."""
        return self.weight_at(self.member_errors() - self.fewest_errors)

    def weight_at(self, behind: Ints) -> Floats:
        """The weights of members with so many errors more than the fewest."""
        return _powers(self.beta, 1 << self.rounds.bit_length()).take(behind, mode="clip")

    def heavier_side(self, cell: Cell) -> int:
        """The label with more weight, or 1 at a tie. A near tie is settled in exact arithmetic."""
        if abs((share := self.votes(cell).positive) - 0.5) > 1e-9:
            return int(share > 0.5)
        # The lead of 1 over 0 so far, in units of the weight of the level that was added last.
        beta, total, last = as_typed(self.beta), Fraction(0), 0
        for level, lead in self._leads(cell):
            if total:
                total /= beta ** (level - last)
            if abs(total) > self.hypotheses.size:
                break  # All lighter hypotheses together could not turn it.
            total, last = total + lead, level
        return int(total >= 0)


@lru_cache(maxsize=32)
def _powers(beta: float, count: int) -> Floats:
    powers = beta ** np.arange(float(count))
    return np.where(powers < LIGHTEST, 0, powers)
