"""Every hypothesis of a class by its true risk, and the union bound summed over the bad ones."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints, Mask
from engine.batch.erm import Erm, errors_saved
from engine.batch.sampling import Sample, Sampler
from engine.batch.world import World
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import VersionSpace
from engine.progress import Progress, no_progress
from engine.space import as_typed
from engine.trials import Batch, Trial

# It admits 64 × 64 rectangles and half-planes.
MOST_SUMMED = 11_000_000
BIN_WIDTH = 0.025
_MEMBERS_AT_ONCE = 100_000
_RISKS_AT_ONCE = 1_000_000


class Survivors(NamedTuple):
    """The members that make no error on a sample."""

    # How many of them each bin of true risk holds.
    counts: Ints
    bad: int
    worst: Hypothesis | None

    @property
    def size(self) -> int:
        return int(self.counts.sum())


class MemberRisks:
    """The true risk of every member. A bad one has a risk above ε."""

    def __init__(self, hypotheses: VersionSpace, world: World, epsilon: float) -> None:
        self._hypotheses, self._world, self._epsilon = hypotheses, world, epsilon
        short = np.min_scalar_type(-int(np.abs(world.cost).sum()) - 1)
        self._costs = hypotheses.member_sums(world.cost).astype(short, copy=False)
        self._is_bad = world.exceeds(self._costs, as_typed(epsilon))
        self.bad, self.nbytes = int(self._is_bad.sum()), self._costs.nbytes + len(self._costs)
        # Bins include their right edge, and the last good one ends at ε.
        self.good_bins = int(epsilon / BIN_WIDTH) + 2
        bad_bins = int((1 - epsilon) / BIN_WIDTH) + 1
        self.edges = epsilon + BIN_WIDTH * np.arange(-self.good_bins, bad_bins + 1)

    def least_bad(self) -> Hypothesis:
        """The bad member with the least risk. If none is bad, the worst member."""
        cost = highest = self._costs.max()
        if self.bad:
            cost = self._costs.min(where=self._is_bad, initial=highest)
        return self._hypotheses.member(int((self._costs == cost).argmax()))

    def union_sums(self, sizes: Sequence[int], progress: Progress = no_progress) -> list[float]:
        """Σ (1 − L_D(h))^m over the bad members: how many survive an i.i.d. sample on average."""
        members, sums = len(self._costs), np.zeros(len(sizes))
        # Each distinct risk takes several numbers, so only so many are held at a time.
        span = int(self._costs.max()) - int(self._costs.min())
        step = members if span < _RISKS_AT_ONCE else _RISKS_AT_ONCE
        for start in range(0, members, step):
            some = slice(start, start + step)
            costs, counts = np.unique(self._costs[some][self._is_bad[some]], return_counts=True)
            chances, weights = np.maximum(1 - self._world.risks_at(costs), 0), counts.astype(float)
            for index, size in enumerate(sizes):
                progress(start / members)
                sums[index] += chances**size @ weights
        return sums.tolist()

    def survivors(self, sample: Sample) -> Survivors:
        saved = errors_saved(self._hypotheses.shape, sample)
        is_alive = self._hypotheses.member_sums(saved) == sample.labels.sum()
        counts = np.zeros(len(self.edges) - 1, dtype=np.int64)
        for start in range(0, len(is_alive), _MEMBERS_AT_ONCE):
            ranks = start + np.flatnonzero(is_alive[start : start + _MEMBERS_AT_ONCE])
            counts += np.bincount(self._bins(ranks), minlength=len(counts))
        worst = None
        if counts.any():
            cost = self._costs.max(where=is_alive, initial=self._costs.min())
            worst = self._hypotheses.member(int((is_alive & (self._costs == cost)).argmax()))
        return Survivors(counts, int(counts[self.good_bins :].sum()), worst)

    def _bins(self, ranks: Ints) -> Ints:
        risks = self._world.risks_at(self._costs[ranks])
        above = np.ceil((risks - self._epsilon) / BIN_WIDTH - 1e-9)
        above = np.where(self._is_bad[ranks], np.maximum(above, 1), np.minimum(above, 0))
        return above.astype(np.int64) + self.good_bins - 1


def failures_and_survivals(
    erm: Erm, worst: Erm, sampler: Sampler, sizes: Sequence[int], limit: Fraction, batch: Batch
) -> Mask:
    """[trial, event, size] → whether ERM fails (event 0), and whether a bad member survives (1).

    The sizes rise, and the world must be realizable. `worst` then picks the worst survivor, and
    once that is good, no pick fails on this sample or on a larger one.
    """
    atoms, labels = sampler.draw(batch.seed, sizes[-1], batch.numbers)
    cells = sampler.world.cells.take(atoms, axis=0)

    def picks_bad(picker: Erm, trials: Ints, size: int) -> Mask:
        numbers = (trials + batch.numbers.start).tolist()
        costs = picker.costs(cells[trials, :size], labels[trials, :size], numbers)
        return sampler.world.exceeds(costs, limit)

    events, at_risk = np.zeros((len(labels), 2, len(sizes)), dtype=bool), np.arange(len(labels))
    for index, size in enumerate(sizes):
        batch.progress(index / len(sizes))
        at_risk = at_risk[picks_bad(worst, at_risk, size)]
        if not len(at_risk):
            break
        events[at_risk, 0, index] = picks_bad(erm, at_risk, size)
        events[at_risk, 1, index] = True
    return events


def first_without_bad(
    worst: Erm, sampler: Sampler, sizes: Sequence[int], limit: Fraction, trial: Trial
) -> int:
    """The index of the first of the rising sizes at which every bad member has made an error.

    `worst` picks the worst of the best fits. The world need not be realizable.
    """
    sample = sampler.sample(trial.seed, sizes[-1], trial.number)
    for index, size in enumerate(sizes):
        fit = worst.choose(sample.first(size), trial.number)
        if fit.errors or (fit.true_risk or 0) <= limit:
            return index
    return len(sizes)
