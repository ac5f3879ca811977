"""Many samples, and what the PAC bound says about them."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Mask
from engine.batch.erm import Erm
from engine.batch.sampling import Sampler
from engine.progress import Progress, stretch, unwatched
from engine.space import as_typed

_Z_95 = 1.959963984540054


class Trials(NamedTuple):
    true_risks: Floats
    # Where the true risk is more than ε above the best in the class.
    failed: Mask

    @property
    def failures(self) -> int:
        return int(self.failed.sum())


def tolerated_risk(erm: Erm, epsilon: float) -> Fraction:
    return erm.least_risk + as_typed(epsilon)


def repeat(
    erm: Erm,
    sampler: Sampler,
    size: int,
    count: int,
    seed: int,
    epsilon: float,
    progress: Progress = unwatched,
) -> Trials:
    """Fit the samples numbered 0 to count − 1."""
    world = sampler.world
    batch = max(1, min(100_000 // max(size, 1), 400_000 // erm.footprint))
    costs = []
    for start in range(0, count, batch):
        progress(start / count)
        numbers = range(start, min(start + batch, count))
        atoms, labels = sampler.draw(seed, size, numbers)
        costs.append(erm.costs(world.cells.take(atoms, axis=0), labels, numbers))
    every = np.concatenate(costs)
    return Trials(world.risks_at(every), world.exceeds(every, tolerated_risk(erm, epsilon)))


class FailureCurve(NamedTuple):
    sizes: list[int]
    failures: list[int]
    trials: int

    @property
    def rates(self) -> Floats:
        return np.array(self.failures) / self.trials

    @property
    def band(self) -> tuple[Floats, Floats]:
        """Wilson's 95% interval for each rate."""
        pull = _Z_95**2 / self.trials
        centre = self.rates + pull / 2
        reach = np.sqrt(pull * self.rates * (1 - self.rates) + pull**2 / 4)
        return (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)

    def sufficed(self, delta: float) -> int | None:
        """The least size tried from which on the measured rate stays at δ or below."""
        allowed = math.floor(as_typed(delta) * self.trials)
        bad = [index for index, failures in enumerate(self.failures) if failures > allowed]
        first = bad[-1] + 1 if bad else 0
        return self.sizes[first] if first < len(self.sizes) else None


def failure_curve(
    erm: Erm,
    sampler: Sampler,
    sizes: list[int],
    count: int,
    seed: int,
    epsilon: float,
    progress: Progress = unwatched,
) -> FailureCurve:
    failures = [
        repeat(erm, sampler, size, count, seed, epsilon, stretch(progress, i, len(sizes))).failures
        for i, size in enumerate(sizes)
    ]
    return FailureCurve(sizes, failures, count)
