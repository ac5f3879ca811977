"""The questions that a set of hypotheses answers."""

import weakref
from abc import abstractmethod
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from engine.arrays import Ints, Mask
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.inclusion import maximal_rows
from engine.hypotheses.member_list import MemberList, Members
from engine.hypotheses.search import ListingSearch, Search
from engine.hypotheses.weights import ListedWeights, Weights
from engine.randomness import RandomStream
from engine.space import Cell


class Votes(NamedTuple):
    """How many hypotheses give each label. Index it by the label."""

    negative: int
    positive: int


class VersionSpace(Members):
    """An immutable, ordered set of distinct hypotheses. Before any label, it is the whole class.

    The order breaks ties and numbers the members for random draws, so it is part of the format.
    """

    # The memory that it holds, where that is much.
    nbytes = 0
    # The learner, the adversary and the record of a round all ask the same two questions.
    _last_vote: tuple[Cell, Votes] | None = None
    _last_step: "tuple[Cell, int, weakref.ref[Self]] | None" = None

    def votes(self, cell: Cell) -> Votes:
        last = self._last_vote
        if last is None or last[0] != cell:
            positive = self._containing(cell)
            last = self._last_vote = cell, Votes(self.size - positive, positive)
        return last[1]

    def after(self, cell: Cell, label: int) -> Self:
        """The members that agree with one label; the same object if all do."""
        last = self._last_step
        if last and last[0] == cell and last[1] == label and (known := last[2]()):
            return known
        if self.votes(cell)[label] == self.size:
            return self
        survivors = self._after(cell, label)
        self._last_step = cell, label, weakref.ref(survivors)
        return survivors

    def random_member(self, random: RandomStream) -> Hypothesis:
        return self.member(random.below(self.size))

    def weights(self, beta: float) -> Weights:
        """An equal weight for each member. Only a whole class is asked for it."""
        return ListedWeights(self.listing(), beta, np.zeros(self.size, dtype=np.int32), 0)

    def member_sums(self, values: Ints) -> Ints:
        """The sum of a map over each member's cells. Only a whole class is asked for it."""
        return self.listing().sums(values)

    def extremes(self, general: bool) -> "VersionSpace | None":
        """A fast path: the maximal members under inclusion, or the minimal ones.

        `boundaries` asks this of a version space that is not empty, and works for every class.
        """
        return None

    @abstractmethod
    def ignores(self, axis: int) -> bool:
        """Whether an adversary may move its points along an axis, since no label changes there."""

    @abstractmethod
    def _containing(self, cell: Cell) -> int:
        """How many members say 1 in a cell."""

    @abstractmethod
    def _after(self, cell: Cell, label: int) -> Self:
        """The members that agree with one label, given that some do not."""

    @abstractmethod
    def agreeing_with(self, cells: Ints, labels: Ints) -> Self:
        """The members that agree with many labels, in one pass."""

    @abstractmethod
    def vote_map(self) -> Ints:
        """How many members say 1 in each cell. The array may be shared, and is then read-only."""

    @abstractmethod
    def smallest(self) -> Hypothesis:
        """The first member among those with the fewest cells."""

    @abstractmethod
    def largest(self) -> Hypothesis:
        """The first member among those with the most cells."""

    @abstractmethod
    def listing(self) -> "Listing":
        """The same set, able to give a number for each member. It may take much memory."""

    @abstractmethod
    def search(self) -> Search:
        """What finds the members that fit a sample best. Only a whole class is asked for it."""


class Listing(VersionSpace, MemberList):
    """A version space that answers every question by looking at each member."""

    def extremes(self, general: bool) -> Self:
        return self.select(maximal_rows(self._rows() == general))

    def _rows(self) -> Mask:
        """[member, cell] → whether it says 1."""
        return np.array([self.say_one((i, j)) for i, j in np.ndindex(self.shape)]).T

    def _containing(self, cell: Cell) -> int:
        return int(np.count_nonzero(self.say_one(cell)))

    def _after(self, cell: Cell, label: int) -> Self:
        return self.select((self.say_one(cell) == bool(label)).nonzero()[0])

    def agreeing_with(self, cells: Ints, labels: Ints) -> Self:
        seen = np.zeros((2, *self.shape), dtype=np.int64)
        seen[labels, *cells.T] = 1
        agree = self.sums(seen[1] - seen[0]) == seen[1].sum()
        return self if agree.all() else self.select(np.flatnonzero(agree))

    def vote_map(self) -> Ints:
        return self._vote_map

    @cached_property
    def _vote_map(self) -> Ints:
        """It is kept, since Halving and its adversary both ask."""
        votes = self.coverage(None)
        votes.flags.writeable = False
        return votes

    def smallest(self) -> Hypothesis:
        return self.member(int(self.areas.argmin()))

    def largest(self) -> Hypothesis:
        return self.member(int(self.areas.argmax()))

    def listing(self) -> "Listing":
        return self

    def search(self) -> Search:
        return ListingSearch(self)
