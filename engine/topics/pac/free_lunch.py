"""No free lunch: truths that toss a coin for each cell."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from engine.arrays import Floats, Mask
from engine.batch.erm import Erm
from engine.batch.sampling import Sample, Sampler
from engine.batch.world import World
from engine.randomness import Stream, uniform_tables
from engine.trials import Trial


def unseen_cells(world: World, sample: Sample) -> Mask:
    unseen = np.ones(world.grid.shape, dtype=bool)
    unseen[tuple(sample.cells.T)] = False
    return unseen


def probability(world: World, cells: Mask) -> Fraction:
    return Fraction(int(world.by_label[:, cells].sum()), int(world.mass.sum()))


def tossed(world: World, cells: Mask, seed: int, number: int) -> World:
    """The world with a coin's label in each of those cells."""
    assert world.truth is not None
    (coins,) = uniform_tables(seed, Stream.ILLUSTRATION, range(number, number + 1), *cells.shape)
    truth = np.where(cells, coins < 0.5, world.truth)
    return World.of_cells(world.grid, world.mass, truth, world.noise)


def least_mean_risk(world: World, size: int) -> float:
    """Half the chance that a new point's cell is unseen: ½(1 − 1/n)^m on n equally likely cells."""
    masses, counts = np.unique(world.mass, return_counts=True)
    chances = masses / world.mass.sum()
    return float(chances * (1 - chances) ** size @ counts / 2)


def risks_by_truth(erm: Erm, world: World, sizes: Sequence[int], trial: Trial) -> Floats:
    """Rows for ERM's risk at each size: on the world's own truth, and on a random truth."""
    everywhere, risks = np.ones(world.grid.shape, dtype=bool), np.zeros((2, len(sizes)))
    for row, each in enumerate([world, tossed(world, everywhere, trial.seed, trial.number)]):
        sample = Sampler(each).sample(trial.seed, max(sizes), trial.number)
        for index, size in enumerate(sizes):
            trial.progress(row / 2)
            risks[row, index] = each.risk(erm.choose(sample.first(size), trial.number).says_one)
    return risks
