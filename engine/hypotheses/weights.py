"""A weight for each member of a class, which every error multiplies by β."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.member_list import MemberList, Members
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

    @property
    def drawn(self) -> float:
        """The share of label 1, without the last digits, which depend on the order of summing."""
        return round(self.positive, 9)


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


# Weights summed at a time: all at once, they would cost more in fresh pages than in arithmetic.
_BLOCK = 30_000


class ListedWeights(Weights):
    """The general weights, with a count of errors for each member of a listing."""

    hypotheses: MemberList

    def __init__(
        self, hypotheses: MemberList, beta: float, errors: NDArray[Any], rounds: int
    ) -> None:
        self.hypotheses, self.beta, self.rounds = hypotheses, beta, rounds
        self._errors, self.fewest_errors = errors, int(errors[errors.argmin()])
        self._asked: tuple[Cell, Shares] | None = None

    @property
    def total(self) -> float:
        return float(self.member_weights().sum())

    @property
    def has_errors(self) -> bool:
        return bool(self._errors.any())

    def votes(self, cell: Cell) -> Shares:
        asked = self._asked
        if asked is None or asked[0] != cell:
            (say_zero, say_one), for_0, for_1 = self.hypotheses.sides(cell), 0.0, 0.0
            for block in _blocks(len(self._errors)):
                weights = self.weight_at(self._errors[block] - self.fewest_errors)
                for_0 += float(weights.dot(say_zero[block]))
                for_1 += float(weights.dot(say_one[block]))
            asked = self._asked = cell, Shares.of(for_1, for_0 + for_1)
        return asked[1]

    def member_weights(self) -> Floats:
        weights = np.empty(len(self._errors))
        for block in _blocks(len(self._errors)):
            weights[block] = self.weight_at(self._errors[block] - self.fewest_errors)
        return weights

    def share_map(self) -> Floats:
        weights = self.member_weights()
        return np.clip(self.hypotheses.coverage(weights) / weights.sum(), 0, 1)

    def after(self, cell: Cell, label: int) -> Self:
        errors = self._errors + self.hypotheses.sides(cell)[1 - label]
        return type(self)(self.hypotheses, self.beta, errors, self.rounds + 1)

    def after_all(self, cells: Ints, labels: Ints) -> Self:
        extra = np.zeros(self.hypotheses.shape, dtype=np.int64)
        np.add.at(extra, tuple(cells.T), 1 - 2 * labels)
        errors = self.hypotheses.sums(extra).astype(np.int32)
        errors += self._errors
        errors += int(labels.sum())
        return type(self)(self.hypotheses, self.beta, errors, self.rounds + len(labels))

    def best(self) -> Hypothesis:
        return self.hypotheses.member(int(self._errors.argmin()))

    def best_by_area(self, largest: bool) -> Hypothesis:
        tied = np.flatnonzero(self._errors == self.fewest_errors)
        areas = self.hypotheses.areas[tied]
        return self.hypotheses.member(int(tied[areas.argmax() if largest else areas.argmin()]))

    def member_errors(self) -> Ints:
        return self._errors

    def _leads(self, cell: Cell) -> Iterable[tuple[int, int]]:
        signs = 2 * self.hypotheses.say_one(cell) - 1
        leads = np.bincount(self._errors - self.fewest_errors, signs)
        return ((level, int(leads[level])) for level in np.flatnonzero(leads).tolist())


@lru_cache(maxsize=8)
def _blocks(size: int) -> list[slice]:
    return [slice(start, start + _BLOCK) for start in range(0, size, _BLOCK)]
