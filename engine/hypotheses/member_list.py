"""Hypotheses in an order, and the arrays with a number for each of them."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.hypothesis import Hypothesis
from engine.space import Cell, Shape

_MOST_KEPT_BYTES, _BYTES_A_CELL = 2_000_000, 400


class Members(ABC):
    """Some hypotheses on a grid, in an order."""

    shape: Shape
    size: int

    @abstractmethod
    def member(self, rank: int) -> Hypothesis:
        """The member at a place in the order, from 0."""

    def members(self) -> list[Hypothesis]:
        """Every member, in order. Only for a small version space."""
        return [self.member(rank) for rank in range(self.size)]


class MemberList(Members):
    """Members that are few enough for an array over them. They may repeat."""

    @abstractmethod
    def say_one(self, cell: Cell) -> Mask:
        """For each member, whether it says 1 in a cell."""

    @abstractmethod
    def sums(self, values: Ints) -> Ints:
        """[..., column, row] → [..., member]: the sum over each member's cells."""

    @abstractmethod
    def coverage(self, weights: Floats | None) -> NDArray[Any]:
        """For each cell, the weight of the members that say 1, or without weights their number."""

    @abstractmethod
    def select(self, ranks: Ints) -> Self:
        """The members at those ranks."""

    @property
    @abstractmethod
    def codes(self) -> Ints:
        """A number for each member that is the same in every version space of the class."""

    @cached_property
    def areas(self) -> Ints:
        return self.sums(np.ones(self.shape, dtype=np.int64))

    def sides(self, cell: Cell) -> tuple[Mask, Mask]:
        """For each label, which members give it. Weights ask again and again, so some are kept."""
        known = self._known_sides
        if (sides := known.get(cell)) is None:
            if (2 * self.size + _BYTES_A_CELL) * len(known) > _MOST_KEPT_BYTES:
                known.clear()
            sides = known[cell] = ~(say_one := self.say_one(cell)), say_one
        return sides

    @cached_property
    def _known_sides(self) -> dict[Cell, tuple[Mask, Mask]]:
        return {}

    def distinct_cells(self) -> list[Cell]:
        """At least one cell of each group on which all members say the same: the middle one."""
        groups: dict[bytes, list[Cell]] = {}
        for column, row in np.ndindex(self.shape):
            groups.setdefault(self.say_one((column, row)).tobytes(), []).append((column, row))
        return [cells[len(cells) // 2] for cells in groups.values()]

    def nearest(self, mask: Mask) -> Hypothesis:
        """The member that differs from a set of cells in the fewest cells."""
        return self.member(int((self.areas - 2 * self.sums(mask.astype(np.int64))).argmin()))
