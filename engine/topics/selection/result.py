"""From a scene to the fits of its sample by histograms of several sizes."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.batch.erm import ScoredFit, score
from engine.batch.sampling import Sample, Sampler
from engine.hypotheses.histograms import fitting_blocks, tiling_of
from engine.model import MAX_POINTS
from engine.progress import Progress, no_progress
from engine.results.reports import Report, table
from engine.results.samples import SceneSample
from engine.setups.samples import SamplerSetup
from engine.topics.selection import histograms as selection
from engine.topics.selection.setup import SelectionSetup
from engine.trials import run_batches

_DEFAULT_CLASSES = 5


def blocks_of(setup: SelectionSetup) -> list[int]:
    """The scene's sizes from small to large, or else the first few that are nested on its grid."""
    if setup.blocks:
        return sorted(set(setup.blocks))
    nested = [1]
    for k in fitting_blocks(setup.space.grid)[1:]:
        if k % nested[-1] == 0:
            nested.append(k)
    return nested[:_DEFAULT_CLASSES]


def least(values: Sequence[Fraction] | Sequence[float]) -> int:
    """The place of the least value. Of equal ones, the smallest class wins."""
    return min(range(len(values)), key=lambda index: values[index])


class Fits(NamedTuple):
    """One sample, and a fit for each class."""

    sample: Sample
    each: list[ScoredFit]

    @property
    def sample_errors(self) -> list[Fraction]:
        return [fit.empirical_risk or Fraction(0) for fit in self.each]

    @property
    def true_risks(self) -> list[Fraction]:
        """Empty where there is no world."""
        return [fit.true_risk for fit in self.each if fit.true_risk is not None]


class SelectionResult:
    def __init__(self, setup: SelectionSetup) -> None:
        self.scene, self.blocks, source = setup, blocks_of(setup), SceneSample(setup)
        self.tilings = [tiling_of(setup.space.grid, k) for k in self.blocks]
        self.source, self.world, self.sampler = source, source.world, source.sampler
        self.fits = self._fitted(source.sample)
        self.size = source.sample.size

    def _fitted(self, sample: Sample) -> Fits:
        return Fits(sample, [selection.fit(tiling, sample, self.world) for tiling in self.tilings])

    @property
    def is_nested(self) -> bool:
        return all(large % small == 0 for small, large in pairwise(self.blocks))

    @cached_property
    def best_risks(self) -> list[Fraction]:
        world = self.world
        return [selection.best_risk(tiling, world) for tiling in self.tilings] if world else []

    @cached_property
    def validated(self) -> Fits:
        """The same fits, scored on fresh points from D."""
        assert self.world
        setup, number = self.scene, selection.FIRST_VALIDATION + self.scene.draw
        held = Sampler(self.world).sample(setup.seed, setup.selection.validation, number)
        return Fits(held, [score(fit.says_one, None, held, self.world) for fit in self.fits.each])

    @cached_property
    def penalised(self) -> list[float]:
        """Each sample error plus the penalty of its class."""
        return [
            float(error) + selection.penalty(k, len(self.blocks), self.size, self.scene.delta)
            for k, error in zip(self.blocks, self.fits.sample_errors, strict=True)
        ]

    @property
    def sizes(self) -> list[int]:
        """The sample's size, and the larger ones that are within the limit of points."""
        larger = (self.size * self.scene.selection.factor**power for power in (1, 2))
        return [self.size, *(size for size in larger if 0 < size <= MAX_POINTS)]

    @cached_property
    def grown(self) -> list[Fits]:
        """The fits at each of the sizes. A larger sample begins with the smaller."""
        assert self.sampler
        seed, number = self.scene.seed, self.scene.draw
        larger = (self.sampler.sample(seed, size, number) for size in self.sizes[1:])
        return [self.fits, *map(self._fitted, larger)]


def draws(setup: SelectionSetup, size: int, progress: Progress = no_progress) -> selection.Draws:
    """The fits to many samples of one size."""
    sampler, blocks, held = SceneSample(setup).sampler, blocks_of(setup), setup.selection.validation
    assert sampler
    tilings = [tiling_of(setup.space.grid, k) for k in blocks]
    costs = [tiling.sums(sampler.world.cost) for tiling in tilings]
    fits = partial(selection.validated_fits, tilings, costs, sampler, size, held)
    key = draws, SamplerSetup.for_trials(setup), tuple(blocks), size, held
    footprint = max(size, held, *map(len, costs))
    found = run_batches(fits, setup.trials, setup.seed, progress, key=key, footprint=footprint)
    return selection.Draws(*np.ascontiguousarray(found.T))


def report(setup: SelectionSetup, progress: Progress = no_progress) -> Report:
    result, rows = SelectionResult(setup), []
    for k in setup.blocks or result.blocks:
        index = result.blocks.index(k)
        fit, best = result.fits.each[index], result.best_risks[index] if result.world else None
        risks = fit.empirical_risk, fit.true_risk, best
        rows.append([k, *(None if risk is None else float(risk) for risk in risks)])
    keys = "blocks", "empirical_risk", "true_risk", "best_risk"
    data = {"m": result.size, "classes": [dict(zip(keys, row, strict=True)) for row in rows]}
    return Report(data, table([key.replace("_", " ") for key in keys], rows))
