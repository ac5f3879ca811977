"""Empirical risk minimization, exactly, with every tie accounted for."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from engine.arrays import Ints, Mask
from engine.batch.sampling import Sample
from engine.batch.world import World
from engine.hypotheses.direct_fit import DirectFit
from engine.hypotheses.hypothesis import CellSet, Hypothesis
from engine.hypotheses.member_list import MemberList
from engine.hypotheses.version_space import VersionSpace
from engine.point_weights import PointWeights
from engine.randomness import RandomStream, Stream
from engine.space import Shape

ErmPick = Literal["smallest", "largest", "random", "worst"]
# Those of each of several samples, or none if every error counts 1.
Weights = Sequence[PointWeights]
# How many numbers one search holds at a time: about what stays in the cache.
_BATCH = 100_000


class ScoredFit(NamedTuple):
    """A hypothesis with its errors on a sample, and its true risk where there is a world."""

    says_one: Mask
    # None for the memoriser, whose fit has neither an outline nor a name.
    hypothesis: Hypothesis | None
    wrong: Mask
    empirical_risk: Fraction | None
    true_risk: Fraction | None

    @property
    def errors(self) -> int:
        return int(self.wrong.sum())


class Fit(NamedTuple):
    chosen: ScoredFit
    # 0 for a direct fit, which minimises nothing.
    minimisers: int
    # The best and the worst true risk among the minimisers.
    risk_range: tuple[Fraction, Fraction] | None


def score(
    says_one: Mask, hypothesis: Hypothesis | None, sample: Sample, world: World | None
) -> ScoredFit:
    wrong = sample.wrong_by(says_one)
    true_risk = world.risk(says_one) if world else None
    return ScoredFit(says_one, hypothesis, wrong, sample.risk(wrong), true_risk)


def tally(shape: Shape, cells: Ints, values: Ints) -> Ints:
    """[sample, point] → [sample, column, row]: the values summed in each cell."""
    size = shape[0] * shape[1]
    bins = cells[..., 0] * shape[1] + cells[..., 1] + size * np.arange(len(values))[:, None]
    sums = np.bincount(bins.ravel(), values.ravel(), minlength=size * len(values))
    return sums.astype(np.int64).reshape(-1, *shape)


def errors_saved(shape: Shape, sample: Sample) -> Ints:
    """The errors that saying 1 saves in each cell: its positives less its negatives, by weight."""
    return tally(shape, sample.cells[None], _signed_alone(sample))[0]


def _signed(labels: Ints, weights: Weights) -> Ints:
    """[sample, point] → a whole number for its weight and cost, with a minus for label 0."""
    return np.array([each.signed for each in weights]) if weights else 2 * labels - 1


def _signed_alone(sample: Sample) -> Ints:
    return _signed(sample.labels[None], [sample.weights] if sample.weights else ())


class Erm(ABC):
    """ERM over one class, with a rule for ties. A sample's `number` seeds a random pick."""

    shape: Shape
    size: int
    # How many numbers one sample's search holds.
    footprint: int
    world: World | None

    @abstractmethod
    def choose(self, sample: Sample, number: int = 0) -> ScoredFit: ...

    @abstractmethod
    def fit(self, sample: Sample, number: int = 0) -> Fit: ...

    @abstractmethod
    def costs(
        self, cells: Ints, labels: Ints, numbers: Sequence[int], weights: Weights = ()
    ) -> Ints:
        """The world's cost of the choice for each of many samples."""

    @property
    def least_risk(self) -> Fraction:
        """The true risk of the best member, or of any function. It is 0 exactly if realizable."""
        return self._world.risk(self._world.cost < 0)

    @property
    def _world(self) -> World:
        assert self.world
        return self.world


class SearchingErm(Erm):
    """ERM over any class that has a version space."""

    def __init__(
        self, hypotheses: VersionSpace, pick: ErmPick, world: World | None, seed: int
    ) -> None:
        self.shape, self.size, self.world = hypotheses.shape, hypotheses.size, world
        self._search, self.nbytes = hypotheses.search(), hypotheses.nbytes
        self.footprint = self._search.footprint
        self._pick, self._seed = pick, seed

    def choose(self, sample: Sample, number: int = 0) -> ScoredFit:
        batches = self._choices(sample.cells[None], _signed_alone(sample), [number])
        hypothesis = next(batches)[1].member(0)
        return score(hypothesis.mask(self.shape), hypothesis, sample, self.world)

    def fit(self, sample: Sample, number: int = 0) -> Fit:
        saved = errors_saved(self.shape, sample)[None]
        risk_range = None
        if world := self.world:
            extremes = self._search.best(saved, np.stack([-world.cost, world.cost]))
            best, worst = extremes.sums(world.cost).tolist()
            risk_range = world.risk_at(best), world.risk_at(worst)
        (minimisers,) = self._search.ties(saved).numbers.tolist()
        return Fit(self.choose(sample, number), minimisers, risk_range)

    def costs(
        self, cells: Ints, labels: Ints, numbers: Sequence[int], weights: Weights = ()
    ) -> Ints:
        if not labels.size and len(numbers) > 1 and self._pick != "random":
            # Empty samples are all alike, and the slowest to search: every member is tied.
            return self.costs(cells[:1], labels[:1], numbers[:1]).repeat(len(numbers))
        costs = np.zeros(len(numbers), dtype=np.int64)
        for samples, chosen in self._choices(cells, _signed(labels, weights), numbers):
            costs[samples] = chosen.sums(self._world.cost)
        return costs

    @cached_property
    def least_risk(self) -> Fraction:
        cost = self._world.cost
        return self._world.risk_at(int(self._search.best(-cost[None], 0 * cost).sums(cost)[0]))

    def _choices(
        self, cells: Ints, signed: Ints, numbers: Sequence[int]
    ) -> Iterator[tuple[Ints, MemberList]]:
        """Batches of samples, by their places among those given, with the member for each."""
        remaining = np.arange(len(signed))
        if self._pick == "smallest" and (found := self._search.smallest_at_once(cells, signed > 0)):
            settled, chosen = found
            if chosen.size:
                yield remaining[settled], chosen
            remaining = remaining[~settled]
        batch = max(1, _BATCH // self.footprint)
        for start in range(0, len(remaining), batch):
            samples = remaining[start : start + batch]
            saved = tally(self.shape, cells[samples], signed[samples])
            yield samples, self._searched(saved, [numbers[index] for index in samples])

    def _searched(self, saved: Ints, numbers: list[int]) -> MemberList:
        if self._pick == "random":
            ties = self._search.ties(saved)
            draws = zip(numbers, ties.numbers.tolist(), strict=True)
            ranks = [RandomStream(self._seed, Stream.LEARNER, turn).below(n) for turn, n in draws]
            return ties.members(np.array(ranks))
        if self._pick == "worst":
            return self._search.best(saved, self._world.cost)
        return self._search.best_by_area(saved, self._pick == "largest")


class Memoriser(Erm):
    """ERM over all functions: the sample's majority in each sampled cell, and 0 elsewhere."""

    def __init__(self, shape: Shape, world: World | None) -> None:
        self.shape, self.world = shape, world
        self.footprint = shape[0] * shape[1]
        self.size = 2**self.footprint

    def _remembered(self, cells: Ints, signed: Ints) -> Mask:
        seen = tally(self.shape, cells, np.ones_like(signed)) > 0
        return seen & (tally(self.shape, cells, signed) >= 0)

    def choose(self, sample: Sample, number: int = 0) -> ScoredFit:
        (says_one,) = self._remembered(sample.cells[None], _signed_alone(sample))
        return score(says_one, None, sample, self.world)

    def fit(self, sample: Sample, number: int = 0) -> Fit:
        saved = errors_saved(self.shape, sample)
        free, risk_range = saved == 0, None
        if world := self.world:
            best, worst = ((saved > 0) | (free & s) for s in (world.cost < 0, world.cost > 0))
            risk_range = world.risk(best), world.risk(worst)
        return Fit(self.choose(sample), 2 ** int(free.sum()), risk_range)

    def costs(
        self, cells: Ints, labels: Ints, numbers: Sequence[int], weights: Weights = ()
    ) -> Ints:
        says_one = self._remembered(cells, _signed(labels, weights))
        return (says_one * self._world.cost).sum(axis=(1, 2))


class DirectFitter(Erm):
    """A tree or nearest neighbours, in the place of ERM."""

    size = 0

    def __init__(self, spec: DirectFit, shape: Shape, world: World | None) -> None:
        self._spec, self.shape, self.world = spec, shape, world
        # Samples are fitted one by one, so a batch only sets how often progress is reported.
        self.footprint = 20_000 + 10 * shape[0] * shape[1]

    def choose(self, sample: Sample, number: int = 0) -> ScoredFit:
        says_one = self._spec.fitted(self.shape, sample.cells, sample.point_weights)
        return score(says_one, CellSet.of(says_one), sample, self.world)

    def fit(self, sample: Sample, number: int = 0) -> Fit:
        return Fit(self.choose(sample), 0, None)

    def costs(
        self, cells: Ints, labels: Ints, numbers: Sequence[int], weights: Weights = ()
    ) -> Ints:
        samples = zip(cells, weights or map(PointWeights, labels, labels), strict=True)
        fits = (self._spec.fitted(self.shape, *sample) for sample in samples)
        return np.array([self._world.cost[says_one].sum() for says_one in fits])
