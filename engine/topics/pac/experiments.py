"""The experiments of a `pac` scene: the steps that take many samples."""

from functools import partial
from typing import NamedTuple

import numpy as np

from engine import bounds
from engine.arrays import Floats
from engine.batch.erm import score
from engine.batch.trials import FailureCurve, fit_footprint
from engine.batch.union import failures_and_survivals, first_without_bad
from engine.hypotheses.hypothesis import Hypothesis
from engine.progress import Progress, piece_of, split_progress
from engine.results.samples import SceneSample
from engine.results.worlds import world_of
from engine.setups.samples import SampleSetup
from engine.setups.worlds import WorldSetup
from engine.space import as_typed
from engine.topics.erm.result import ErmResult
from engine.topics.erm.setup import FitSetup
from engine.topics.erm.union import union_sums
from engine.topics.pac import free_lunch
from engine.topics.pac.strips import points_needed
from engine.trials import Trial, run_batches, run_trials

SIDES = 8, 16, 32, 64, 128, 256
_SIZES_TRIED, _LARGEST_TRIED = 20, 10_000
# Each of these takes a fit at every size, one by one.
_MOST_TRUTHS = 100


class Chain(NamedTuple):
    """How often ERM's risk exceeds ε, how often some bad member survives, and the union sums."""

    failures: FailureCurve
    survivals: FailureCurve
    sums: list[float]


def chain(setup: FitSetup, progress: Progress) -> Chain:
    result, limit, count = ErmResult(setup), as_typed(setup.epsilon), setup.trials
    erm, sampler, seed = result.erm, result.sampler, setup.seed
    key = chain, result.trials_key, setup.epsilon, setup.delta
    assert sampler
    needed = bounds.sample_size(erm.size, setup.epsilon, setup.delta, realizable=True)
    spaced = np.linspace(0, min(1.12 * min(needed, _LARGEST_TRIED), _LARGEST_TRIED), _SIZES_TRIED)
    sizes = sorted({*np.ceil(spaced).astype(int).tolist(), result.sample.size})
    worst = ErmResult(setup.revised(erm={"pick": "worst"})).erm
    measuring, summing = split_progress(progress, [7, 1])
    if result.realizable:
        both = partial(failures_and_survivals, erm, worst, sampler, sizes, limit)
        footprint = fit_footprint(erm, sizes[-1])
        events = run_batches(both, count, seed, measuring, key=key, footprint=footprint)
        failures, survivals = (FailureCurve.of(sizes, events[:, event]) for event in (0, 1))
    else:
        fitting, surviving = split_progress(measuring, [3, 4])
        failures = result.failure_curve(sizes, limit, fitting)
        lasting = partial(first_without_bad, worst, sampler, sizes, limit)
        firsts = run_trials(lasting, count, seed, surviving, key=key)
        survivals = FailureCurve.of_first_successes(sizes, firsts)
    return Chain(failures, survivals, union_sums(setup, sizes, summing))


def gaps(setup: FitSetup, fixed: Hypothesis | None, progress: Progress) -> Floats:
    """L_S − L_D in each trial, of a fixed hypothesis or else of ERM's pick."""
    result = ErmResult(setup)
    says_one = None if fixed is None else fixed.mask(setup.space.grid.shape)

    def gap(trial: Trial) -> float:
        assert result.sampler
        sample = result.sampler.sample(trial.seed, result.sample.size, trial.number)
        if says_one is None:
            fit = result.erm.choose(sample, trial.number)
        else:
            fit = score(says_one, fixed, sample, result.world)
        return float((fit.empirical_risk or 0) - (fit.true_risk or 0))

    return run_trials(gap, setup.trials, setup.seed, progress, key=(gaps, result.trials_key, fixed))


class OnGrid(NamedTuple):
    """The tightest fit on a grid of `side` × `side` cells."""

    side: int
    hypotheses: int
    # The size that ln(|H|/δ)/ε asks for, and the one from which at most δ of the trials failed.
    needed: int
    sufficed: int | None
    # At the scene's own size.
    failures: int


def grids(setup: SampleSetup, progress: Progress) -> list[OnGrid]:
    size = SceneSample(setup).sample.size
    return [
        _on_grid(setup, side, size, piece_of(progress, index, len(SIDES)))
        for index, side in enumerate(SIDES)
    ]


def _on_grid(setup: SampleSetup, side: int, size: int, progress: Progress) -> OnGrid:
    finer = WorldSetup.for_trials(setup).model_copy(update={"space": setup.space.square(side)})
    world, epsilon, delta = world_of(finer), setup.epsilon, setup.delta
    assert world
    longest = max(size, min(bounds.strips_size(epsilon, delta), _LARGEST_TRIED))
    fits, key = partial(points_needed, world, longest, epsilon), (grids, finer, longest, epsilon)
    firsts = run_batches(fits, setup.trials, setup.seed, progress, key=key, footprint=longest)
    curve = FailureCurve.of_first_successes(list(range(longest + 1)), firsts)
    hypotheses = setup.hypotheses.size(world.grid)
    needed = bounds.sample_size(hypotheses, epsilon, delta, realizable=True)
    return OnGrid(side, hypotheses, needed, curve.sufficed(delta), curve.failures[size])


class Averages(NamedTuple):
    """ERM's mean risk at each size, on the scene's truth and on random truths."""

    sizes: list[int]
    own: Floats
    random: Floats
    trials: int


def averages(setup: FitSetup, progress: Progress) -> Averages:
    result = ErmResult(setup)
    assert result.world
    size = result.sample.size
    spaced = max(3 * size, 12) * np.linspace(0, 1, 8) ** 2
    sizes = sorted({*np.ceil(spaced).astype(int).tolist(), size})
    fits = partial(free_lunch.risks_by_truth, result.erm, result.world, sizes)
    count = min(setup.trials, _MOST_TRUTHS)
    risks = run_trials(fits, count, setup.seed, progress, key=(averages, result.trials_key))
    own, random = risks.mean(axis=0)
    return Averages(sizes, own, random, count)
