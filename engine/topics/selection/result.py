"""The fits of a scene's sample, and of many others, by histograms of several sizes."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.batch.erm import ScoredFit, score, tally
from engine.batch.sampling import Sample, Sampler
from engine.hypotheses.histograms import Tiling, fitting_blocks, tiling_of
from engine.model import MAX_POINTS
from engine.progress import Progress, no_progress
from engine.results.reports import Report, as_float, table_of
from engine.results.samples import SceneSample
from engine.setups.samples import SamplerSetup
from engine.topics.selection.setup import SelectionSetup
from engine.trials import Batch, run_batches

# Validation sets are the samples from this number on, which no scene can draw for fitting.
FIRST_VALIDATION = 2**40
_DEFAULT_CLASSES = 5
_COLUMNS = "blocks", "empirical_risk", "true_risk", "best_risk"


def majorities(tiling: Tiling, cells: Ints, labels: Ints) -> Mask:
    """[sample, point] → [sample, block]: ERM's labels. A tied or empty block says 0."""
    saved = tally((tiling.k, tiling.k), cells // tiling.block_shape, 2 * labels - 1)
    return saved.reshape(len(labels), -1) > 0


def penalty(k: int, classes: int, size: int, delta: float) -> float:
    """With probability 1 − δ, no member of any class has L_S further from L_D than its penalty.

    It is Hoeffding's inequality, with δ shared among the classes and then among their members.
    """
    return math.sqrt((k * k * math.log(2) + math.log(2 * classes) - math.log(delta)) / (2 * size))


class Draws(NamedTuple):
    """Many samples of one size. Both arrays are indexed [class, sample]."""

    true_risks: Floats
    validation_errors: Floats

    @property
    def means(self) -> Floats:
        return self.true_risks.mean(axis=1)

    @property
    def exceptions(self) -> int:
        """The samples on which another class beats the one that is best on average."""
        return int((self.true_risks.min(axis=0) < self.true_risks[self.means.argmin()]).sum())

    def of_winners(self, values: Floats) -> Floats:
        """For each sample, the value of the first class with the least validation error."""
        return values[self.validation_errors.argmin(axis=0), np.arange(values.shape[1])]

    @property
    def wrong_choices(self) -> int:
        return int((self.of_winners(self.true_risks) > self.true_risks.min(axis=0)).sum())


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
        fits = []
        for tiling in self.tilings:
            (bits,) = majorities(tiling, sample.cells[None], sample.labels[None])
            fits.append(score(tiling.spread(bits), None, sample, self.world))
        return Fits(sample, fits)

    @property
    def is_nested(self) -> bool:
        return all(large % small == 0 for small, large in pairwise(self.blocks))

    @cached_property
    def best_risks(self) -> list[Fraction]:
        """The least true risk in each class: its approximation error."""
        if not (world := self.world):
            return []
        costs = (np.minimum(tiling.sums(world.cost), 0).sum() for tiling in self.tilings)
        return [world.risk_at(int(cost)) for cost in costs]

    @cached_property
    def validated(self) -> Fits:
        """The same fits, scored on fresh points from D."""
        assert self.world
        setup, number = self.scene, FIRST_VALIDATION + self.scene.draw
        held = Sampler(self.world).sample(setup.seed, setup.selection.validation, number)
        return Fits(held, [score(fit.says_one, None, held, self.world) for fit in self.fits.each])

    @cached_property
    def penalised(self) -> list[float]:
        """Each sample error plus the penalty of its class."""
        return [
            float(error) + penalty(k, len(self.blocks), self.size, self.scene.delta)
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


def draws(setup: SelectionSetup, size: int, progress: Progress = no_progress) -> Draws:
    """The fits to many samples of one size."""
    sampler, blocks, held = SceneSample(setup).sampler, blocks_of(setup), setup.selection.validation
    assert sampler
    world, tilings = sampler.world, [tiling_of(setup.space.grid, k) for k in blocks]
    costs = [tiling.sums(world.cost) for tiling in tilings]

    def fits(batch: Batch) -> Floats:
        """[trial, class] → the fit's true risk, and its error on the trial's own validation set."""
        numbers = batch.numbers
        atoms, labels = sampler.draw(batch.seed, size, numbers)
        held_out = range(FIRST_VALIDATION + numbers.start, FIRST_VALIDATION + numbers.stop)
        held_atoms, held_labels = Sampler(world).draw(batch.seed, held, held_out)
        cells, held_cells = world.cells[atoms], np.moveaxis(world.cells[held_atoms], -1, 0)
        found = np.zeros((len(numbers), len(tilings), 2))
        for index, tiling in enumerate(tilings):
            bits = majorities(tiling, cells, labels)
            said = np.take_along_axis(bits, tiling.block_of(*held_cells), axis=1)
            found[:, index, 0] = world.risks_at(bits @ costs[index])
            found[:, index, 1] = (said != held_labels).mean(axis=1)
        return found

    key = draws, SamplerSetup.for_trials(setup), tuple(blocks), size, held
    footprint = max(size, held, *map(len, costs))
    found = run_batches(fits, setup.trials, setup.seed, progress, key=key, footprint=footprint)
    return Draws(*np.ascontiguousarray(found.T))


def report(setup: SelectionSetup, progress: Progress = no_progress) -> Report:
    result, rows = SelectionResult(setup), []
    for k in setup.blocks or result.blocks:
        index = result.blocks.index(k)
        fit, best = result.fits.each[index], result.best_risks[index] if result.world else None
        risks = map(as_float, (fit.empirical_risk, fit.true_risk, best))
        rows.append(dict(zip(_COLUMNS, (k, *risks), strict=True)))
    return Report({"m": result.size, "classes": rows}, table_of(rows))
