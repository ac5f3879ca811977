"""Choosing among classes of histograms: their fits, a penalty, and many draws."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.batch.erm import ScoredFit, score, tally
from engine.batch.sampling import Sample, Sampler
from engine.batch.world import World
from engine.hypotheses.histogram_counting import Tiling
from engine.trials import Batch

# Validation sets are the samples from this number on, which no scene can draw for fitting.
FIRST_VALIDATION = 2**40


def majorities(tiling: Tiling, cells: Ints, labels: Ints) -> Mask:
    """[sample, point] → [sample, block]: ERM's labels. A tied or empty block says 0."""
    saved = tally((tiling.k, tiling.k), cells // tiling.block_shape, 2 * labels - 1)
    return saved.reshape(len(labels), -1) > 0


def fit(tiling: Tiling, sample: Sample, world: World | None) -> ScoredFit:
    (bits,) = majorities(tiling, sample.cells[None], sample.labels[None])
    return score(tiling.spread(bits), None, sample, world)


def best_risk(tiling: Tiling, world: World) -> Fraction:
    """The least true risk in the class: its approximation error."""
    return world.risk_at(int(np.minimum(tiling.sums(world.cost), 0).sum()))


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


def validated_fits(
    tilings: Sequence[Tiling],
    costs: Sequence[Ints],
    sampler: Sampler,
    size: int,
    validation: int,
    batch: Batch,
) -> Floats:
    """[trial, class] → the fit's true risk, and its error on the trial's own validation set.

    The costs are those of each tiling's blocks.
    """
    world, numbers = sampler.world, batch.numbers
    atoms, labels = sampler.draw(batch.seed, size, numbers)
    held_out = range(FIRST_VALIDATION + numbers.start, FIRST_VALIDATION + numbers.stop)
    held_atoms, held_labels = Sampler(world).draw(batch.seed, validation, held_out)
    cells, held_cells = world.cells[atoms], np.moveaxis(world.cells[held_atoms], -1, 0)
    found = np.zeros((len(numbers), len(tilings), 2))
    for index, tiling in enumerate(tilings):
        bits = majorities(tiling, cells, labels)
        said = np.take_along_axis(bits, tiling.block_of(*held_cells), axis=1)
        found[:, index, 0] = world.risks_at(bits @ costs[index])
        found[:, index, 1] = (said != held_labels).mean(axis=1)
    return found
