"""The weak learner of boosting: ERM on a sample whose points have real weights."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.batch.sampling import Sample
from engine.hypotheses.hypothesis import CellSet, Hypothesis
from engine.hypotheses.search import Search
from engine.randomness import Stream, uniforms
from engine.space import Shape

# A search takes whole numbers, so the weights become shares of this one.
_WHOLE = 2.0**58
# Each weight is raised by a fixed random share of this. That is far more than rounding can change
# it, so it settles ties the same way on every machine.
TIE_SHARE = 2.0**-32


class WeakLearner:
    """Finds a member with the least weighted error. Without a search, the class is all functions.

    Ties between labellings of the sample go by a fixed lot, and those between members with the
    same labelling go to the smallest.
    """

    def __init__(self, search: Search | None, shape: Shape, sample: Sample) -> None:
        self._search, self._shape = search, shape
        self._cells = np.ravel_multi_index(tuple(sample.cells.T), shape)
        self._signs = 2 * sample.labels - 1
        self._units = _WHOLE * (1 + TIE_SHARE * uniforms(0, Stream.LEARNER, sample.size, 1)[:, 0])
        self._no_tie_break = np.zeros(shape, dtype=np.int64)
        self._smallest: dict[bytes, Hypothesis] = {}

    def best(self, weights: Floats) -> Hypothesis:
        """The weights sum to 1. Even the lightest point counts for one unit."""
        scores = self._by_cell(self._signs * ((weights * self._units).astype(np.int64) + 1))
        if self._search is None:
            return CellSet.of(scores[0] > 0)
        member = self._search.best(scores, self._no_tie_break).member(0)
        said = member.mask(self._shape).ravel()[self._cells]
        if (labelling := np.packbits(said).tobytes()) not in self._smallest:
            alike = self._search.best_by_area(self._by_cell(np.where(said, 1, -1)), largest=False)
            self._smallest[labelling] = alike.member(0)
        return self._smallest[labelling]

    def _by_cell(self, values: Ints) -> Ints:
        sums = np.zeros(self._shape[0] * self._shape[1], dtype=np.int64)
        np.add.at(sums, self._cells, values)
        return sums.reshape(1, *self._shape)
