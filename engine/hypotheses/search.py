"""Finding the members of a class whose cells have the largest sum of scores, as ERM does."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints, Mask
from engine.hypotheses.member_list import MemberList

LOWEST = np.iinfo(np.int64).min // 2


class Ties(NamedTuple):
    # For each map, how many members are best.
    numbers: Ints
    # From a rank among the best members of each map to the list of those members.
    members: Callable[[Ints], MemberList]


class Search(ABC):
    """Scores come as many maps at once, [map, column, row]. An answer lists a member for each."""

    # Numbers held for each map of scores, from which a caller sizes its batches.
    footprint: int

    @abstractmethod
    def best(self, scores: Ints, tie_break: Ints) -> MemberList:
        """The first best member among those with the largest sum of a second map, or maps."""

    @abstractmethod
    def ties(self, scores: Ints) -> Ties:
        """All the best members."""

    def best_by_area(self, scores: Ints, largest: bool) -> MemberList:
        """The first best member among those with the fewest cells, or with the most."""
        return self.best(scores, np.full(scores.shape[1:], 1 if largest else -1))

    def smallest_at_once(self, cells: Ints, positive: Mask) -> tuple[Mask, MemberList] | None:
        """A fast path: the samples, [sample, point], with an evident smallest fit, and those."""
        return None


class ListingSearch(Search):
    """The general search, which sums the scores of every member."""

    def __init__(self, hypotheses: MemberList) -> None:
        self._hypotheses = hypotheses
        self.footprint = hypotheses.size + hypotheses.shape[0] * hypotheses.shape[1]

    def best(self, scores: Ints, tie_break: Ints) -> MemberList:
        return self._first_best(scores, self._hypotheses.sums(tie_break))

    def best_by_area(self, scores: Ints, largest: bool) -> MemberList:
        return self._first_best(scores, self._hypotheses.areas * (1 if largest else -1))

    def ties(self, scores: Ints) -> Ties:
        best = self._are_best(scores)
        select = self._hypotheses.select
        return Ties(best.sum(axis=1), lambda ranks: select(locate_in_rows(best, ranks)[0]))

    def _first_best(self, scores: Ints, tie_break: Ints) -> MemberList:
        ranked = np.where(self._are_best(scores), tie_break, LOWEST)
        return self._hypotheses.select(ranked.argmax(axis=1))

    def _are_best(self, scores: Ints) -> Mask:
        sums = self._hypotheses.sums(scores)
        return sums == sums.max(axis=1, keepdims=True)


def locate_in_rows(sizes: NDArray[Any], ranks: Ints) -> tuple[Ints, Ints]:
    """For each row of group sizes: the group that holds its rank, and the rank within it."""
    ends = sizes.cumsum(axis=1, dtype=np.int64)
    groups = (ends > ranks[:, None]).argmax(axis=1)
    each = np.arange(len(ranks))
    return groups, ranks - ends[each, groups] + sizes[each, groups]


def locate(group_sizes: Ints, rank: int) -> tuple[int, int]:
    """The group that holds a rank, and the rank within that group.

    >>> locate(np.array([2, 0, 3]), 3)
    (2, 1)
    """
    ends = group_sizes.cumsum()
    group = int(np.searchsorted(ends, rank, side="right"))
    return group, rank - int(ends[group] - group_sizes[group])
