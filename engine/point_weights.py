"""The weights of a sample's points, and what an error on each of them counts for."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.model import LessonError

Pair = tuple[Fraction, Fraction]
ONES = Fraction(1), Fraction(1)
# Up to here, a float holds every sum of whole numbers exactly.
_MOST_WEIGHT = 2**53


class PointWeights(NamedTuple):
    """Each point is in group 0 or 1, which gives its weight. Its label gives an error's cost."""

    labels: Ints
    groups: Ints
    by_group: Pair = ONES
    costs: Pair = ONES

    def first(self, size: int) -> "PointWeights":
        return self._replace(labels=self.labels[:size], groups=self.groups[:size])

    @property
    def each(self) -> Floats:
        """The weight of each point."""
        return np.array(self.by_group, dtype=float)[self.groups]

    @property
    def kinds(self) -> Ints:
        """For each point, its place among the `losses`."""
        return 2 * self.groups + self.labels

    @property
    def losses(self) -> list[Fraction]:
        """Weight times cost, for the four kinds of point. Those labelled 1 have the odd places."""
        return [weight * cost for weight in self.by_group for cost in self.costs]

    @property
    def effective_size(self) -> Fraction:
        """(Σw)² / Σw², or 0 without a point."""
        weighed = [*zip(np.bincount(self.groups, minlength=2).tolist(), self.by_group, strict=True)]
        total, squares = (sum(count * w**power for count, w in weighed) for power in (1, 2))
        return Fraction(total**2, squares or 1)

    @property
    def whole(self) -> Ints:
        """Small whole numbers by which any two sets of points compare as by their losses."""
        by_label = bool((self.groups == self.labels).all())
        return _whole_losses(self.by_group, self.costs, len(self.labels), by_label)[self.kinds]

    @property
    def signed(self) -> Ints:
        """Those whole numbers, with a minus for label 0."""
        return self.whole * (2 * self.labels - 1)


@lru_cache(maxsize=256)
def _whole_losses(weights: Pair, costs: Pair, size: int, by_label: bool) -> Ints:
    if by_label:
        return np.tile(_simplest(weights[0] * costs[0] / (weights[1] * costs[1]), size), 2)
    whole_costs = (costs[0] / costs[1]).as_integer_ratio()
    whole_weights = _simplest(weights[0] / weights[1], size * max(whole_costs))
    if size * max(whole_weights) * max(whole_costs) > _MOST_WEIGHT:
        raise LessonError("With weights, these costs have too many digits for exact ties.")
    return np.outer(whole_weights, whole_costs).ravel()


def _simplest(ratio: Fraction, most: int) -> tuple[int, int]:
    """The simplest fraction that compares as `ratio` does with every p/q of terms up to `most`.

    It is the first on the way down the Stern–Brocot tree to have a larger term.

    >>> _simplest(Fraction(11, 27), 30), _simplest(Fraction(314159, 100000), 20)
    ((11, 27), (22, 7))
    """
    before, last = (0, 1), (1, 0)
    above, below = ratio.as_integer_ratio()
    while below and max(last) <= max(most, 1):
        room = min((most - old) // new + 1 for old, new in zip(before, last, strict=True) if new)
        steps = min(above // below, max(room, 1))
        before, last = last, (before[0] + steps * last[0], before[1] + steps * last[1])
        above, below = below, above % below
    return last
