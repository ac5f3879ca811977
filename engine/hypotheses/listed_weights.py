"""The general weights, with a count of errors for each member of a listing."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.member_list import MemberList
from engine.hypotheses.weights import Shares, Weights
from engine.space import Cell

# Weights summed at a time: all at once, they would cost more in fresh pages than in arithmetic.
_BLOCK = 30_000


class ListedWeights(Weights):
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
