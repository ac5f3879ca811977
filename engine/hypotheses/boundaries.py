"""The boundaries of a version space: S, its most specific members, and G, its most general."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.inclusion import strictly_within
from engine.hypotheses.version_space import VersionSpace, Votes
from engine.space import Cell


class Boundary(NamedTuple):
    """Its members are made on demand, since there may be thousands."""

    size: int
    member: Callable[[int], Hypothesis]
    votes: Callable[[Cell], Votes]

    def members(self, most: int | None = None) -> list[Hypothesis]:
        """All of them, or at most so many, which are spread over their order."""
        count = self.size if most is None else min(most, self.size)
        return [self.member(k * self.size // count) for k in range(count)]


def specific(V: VersionSpace) -> Boundary:
    """S: the members that hold no other."""
    return _boundary(V, general=False)


def general(V: VersionSpace) -> Boundary:
    """G: the members that lie in no other."""
    return _boundary(V, general=True)


def _boundary(V: VersionSpace, general: bool) -> Boundary:
    if V.size == 0:
        return Boundary(0, V.member, V.votes)
    if (found := V.extremes(general)) is None:
        # A counted class needs no listing if one member covers what any does, or what all do.
        only = V.largest() if general else V.smallest()
        if (only.mask(V.shape) == (V.vote_map() > 0 if general else V.vote_map() == V.size)).all():
            return Boundary(1, lambda rank: only, lambda x: Votes(1 - only.says(x), only.says(x)))
        found = V.listing().extremes(general)
    return Boundary(found.size, found.member, found.votes)


class CellCounts(NamedTuple):
    """The cells where no member says 1, where only some do, and where all do."""

    impossible: int
    possible: int
    certain: int


def cell_counts(votes: Ints, size: int) -> CellCounts:
    """From the vote map of so many members."""
    impossible, certain = int((votes == 0).sum()), int((votes == size).sum()) if size else 0
    return CellCounts(impossible, votes.size - impossible - certain, certain)


class Diagram(NamedTuple):
    """The Hasse diagram of a version space."""

    # From the most general members down. No member holds another of its level.
    levels: tuple[tuple[Hypothesis, ...], ...]
    # A member, and one that holds it with no third between them.
    edges: tuple[tuple[Hypothesis, Hypothesis], ...]


def diagram(V: VersionSpace) -> Diagram:
    """Only for a small version space that is not empty."""
    members = V.members()
    below = strictly_within(np.array([member.mask(V.shape).ravel() for member in members]))
    covered = below & ~(below @ below)
    # A member's depth is the longest chain above it, and those of S all stand at the foot.
    depths = np.zeros(len(members), dtype=np.int64)
    for index in np.argsort(below.sum(axis=1)):
        depths[index] = depths[below[index]].max(initial=-1) + 1
    depths[~below.any(axis=0) & (depths > 0)] = depths.max()
    # Each stands under the middle of those that cover it, so that few edges cross.
    places, levels = np.zeros(len(members)), []
    for depth in range(depths.max() + 1):
        level = np.flatnonzero(depths == depth)
        middles = covered[level] @ places / covered[level].sum(axis=1).clip(1)
        level = level[np.argsort(middles, kind="stable")]
        places[level] = (np.arange(len(level)) + 0.5) / len(level)
        levels.append(tuple(members[index] for index in level))
    edges = tuple((members[lower], members[upper]) for lower, upper in np.argwhere(covered))
    return Diagram(tuple(levels), edges)
