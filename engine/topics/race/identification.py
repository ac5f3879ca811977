"""How many labels it takes until the truth is the only survivor, by queries and by random points.

Both are exact, and taken over all members of the class as the truth, each equally likely.
"""

from collections import Counter
from collections.abc import Sized
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.arrays import Ints, Mask
from engine.cache import cached
from engine.hypotheses.inclusion import maximal_rows
from engine.hypotheses.version_space import VersionSpace
from engine.model import LessonError
from engine.online.queries import best_query
from engine.progress import Progress, split_progress
from engine.results.worlds import world_of
from engine.setups.worlds import WorldSetup

MOST_TRUTHS = 2000
_MOST_BITS = 20_000_000
# Of one truth's sum, and of the sum over all truths.
_MOST_TERMS = 5000


@dataclass(frozen=True)
class ByQueries:
    # For each truth, the queries that identify it.
    counts: tuple[int, ...]

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self.counts), len(self.counts))

    def share_within(self, labels: int) -> Fraction:
        return Fraction(sum(count <= labels for count in self.counts), len(self.counts))


def by_queries(H: VersionSpace, progress: Progress) -> ByQueries:
    counts, waiting = list[int](), [(H, 0)]
    while waiting:
        V, asked = waiting.pop()
        if V.size == 1:
            counts.append(asked)
            progress(len(counts) / H.size)
        else:
            cell = best_query(V)
            waiting += [(V.after(cell, label), asked + 1) for label in (0, 1)]
    return ByQueries(tuple(counts))


@dataclass(frozen=True)
class ByRandomPoints:
    """m points identify the truth with the chance Σ c · (1 − w / total)^m / truths."""

    # Each mass w, with its coefficient c.
    terms: tuple[tuple[int, int], ...]
    total: int
    truths: int

    @property
    def mean(self) -> Fraction:
        waits = (Fraction(-c * self.total, w) for w, c in self.terms if w)
        return sum(waits, Fraction()) / self.truths

    def share_within(self, labels: int) -> Fraction:
        ways = sum(c * (self.total - w) ** labels for w, c in self.terms)
        return Fraction(ways, self.total**labels * self.truths)


def by_random_points(H: VersionSpace, mass: Ints, progress: Progress) -> ByRandomPoints:
    """A truth is identified once a point has hit each set where a rival differs from it."""
    everyone = np.array([member.mask(H.shape).ravel() for member in H.members()])
    # Cells on which all members agree with each other count as one.
    patterns = np.ascontiguousarray(np.packbits(everyone, axis=0).T)
    _, firsts, groups = np.unique(
        patterns.view(f"V{patterns.shape[1]}").ravel(), return_index=True, return_inverse=True
    )
    masses = np.zeros(len(firsts), dtype=np.int64)
    np.add.at(masses, groups, mass.ravel() // np.gcd.reduce(mass.ravel()))
    bits, terms = everyone[:, firsts[masses > 0]], Counter[int]()
    for rank, truth in enumerate(bits):
        progress(rank / H.size)
        differences = np.delete(bits, rank, axis=0) != truth
        if not differences.any(axis=1).all():
            raise LessonError(
                "Random points never identify some truths: two hypotheses differ only where "
                "this world has no points."
            )
        terms.update(_all_are_hit(differences[maximal_rows(~differences)], masses[masses > 0]))
        _check_length(terms)
    return ByRandomPoints(tuple(sorted(terms.items())), int(masses.sum()), H.size)


def _all_are_hit(sets: Mask, masses: Ints) -> Counter[int]:
    """Inclusion and exclusion: the mass of each union of some sets, with its signed count.

    A cell that no later set holds is kept as its mass alone, so that many unions become one term.
    """
    terms = Counter({(0, 0): 1})
    numbers = [sum(1 << cell for cell in np.flatnonzero(row).tolist()) for row in sets]
    weights = masses.tolist()
    for index, cells in enumerate(numbers):
        later = 0
        for other in numbers[index + 1 :]:
            later |= other
        own = np.flatnonzero(sets[index]).tolist()
        grown = Counter[tuple[int, int]]()
        for (covered, mass), count in terms.items():
            added = sum(weights[cell] for cell in own if not covered >> cell & 1)
            grown[covered & later, mass] += count
            grown[(covered | cells) & later, mass + added] -= count
        terms = Counter({term: count for term, count in grown.items() if count})
        _check_length(terms)
    return Counter({mass: count for (_, mass), count in terms.items()})


def _check_length(terms: Sized) -> None:
    if len(terms) > _MOST_TERMS:
        raise LessonError(
            f"The exact mean for random points takes a sum of more than {_MOST_TERMS:,} terms "
            "here. Use a uniform world or a coarser grid, or leave out the spread."
        )


def over_all_truths(setup: WorldSetup, progress: Progress) -> tuple[ByQueries, ByRandomPoints]:
    """From the whole class, so without any points that come before the queries."""
    return _over_all_truths(WorldSetup.for_trials(setup), progress=progress)


@cached
def _over_all_truths(setup: WorldSetup, *, progress: Progress) -> tuple[ByQueries, ByRandomPoints]:
    world, H = world_of(setup), setup.hypotheses.on(setup.space.grid)
    assert world
    if world.noise:
        raise LessonError("The means over all truths need labels without noise.")
    most = min(MOST_TRUTHS, _MOST_BITS // (H.shape[0] * H.shape[1]))
    if H.size > most:
        raise LessonError(
            f"The means over all truths are computed for up to {most:,} hypotheses on this grid, "
            f"and this class has {H.size:,}. Use a coarser grid, or leave out the spread.",
            remedy="coarsen",
        )
    asking, drawing = split_progress(progress, [1, 2])
    return by_queries(H, asking), by_random_points(H, world.mass, drawing)
