"""The experiments of a `pac` scene: the steps that take many samples."""

from typing import NamedTuple

import numpy as np

from engine import bounds
from engine.arrays import Floats, Mask
from engine.batch import free_lunch
from engine.batch.erm import score
from engine.batch.strips import tightest_failures
from engine.batch.trials import FailureCurve, exceeding
from engine.batch.union import bad_survivals, chain_events
from engine.cache import cached
from engine.hypotheses.hypothesis import Hypothesis
from engine.lesson.schema import Scene
from engine.progress import Progress, shared_out, stretch
from engine.results.erm import ErmResult
from engine.results.samples import SceneSample
from engine.results.union import member_risks
from engine.results.worlds import for_trials, world_of
from engine.space import as_typed

SIDES = 8, 16, 32, 64, 128, 256
_SIZES_TRIED, _LARGEST_TRIED = 20, 10_000
# Each of these takes a fit at every size, one by one.
_MOST_TRUTHS = 100


class Chain(NamedTuple):
    """How often ERM's risk exceeds ε, how often some bad member survives, and the union sums."""

    failures: FailureCurve
    survivals: FailureCurve
    sums: list[float]


def chain(scene: Scene, progress: Progress) -> Chain:
    return _chain(for_trials(scene), progress=progress)


@cached
def _chain(scene: Scene, *, progress: Progress) -> Chain:
    result, limit = ErmResult(scene), as_typed(scene.epsilon)
    sampler, count, seed = result.sampler, scene.trials, scene.seed
    assert sampler
    needed = bounds.sample_size(result.erm.size, scene.epsilon, scene.delta, realizable=True)
    spaced = np.linspace(0, min(1.12 * min(needed, _LARGEST_TRIED), _LARGEST_TRIED), _SIZES_TRIED)
    sizes = sorted({*np.ceil(spaced).astype(int).tolist(), result.sample.size})
    fitting, surviving, summing = shared_out(progress, [3, 4, 1])
    worst = ErmResult(scene.revised(erm={"pick": "worst"})).erm
    if result.realizable:
        both = chain_events(result.erm, worst, sampler, sizes, count, seed, limit, fitting)
        failures, survivals = (FailureCurve(sizes, row, count) for row in both.tolist())
    else:
        failures = exceeding(result.erm, sampler, sizes, count, seed, limit, fitting)
        found = bad_survivals(worst, sampler, sizes, count, seed, limit, surviving)
        survivals = FailureCurve(sizes, found, count)
    return Chain(failures, survivals, member_risks(scene).union_sums(sizes, summing))


def gaps(scene: Scene, fixed: Hypothesis | None, progress: Progress) -> Floats:
    """L_S − L_D in each trial, of a fixed hypothesis or else of ERM's pick."""
    return _gaps(for_trials(scene, "epsilon", "delta"), fixed, progress=progress)


@cached
def _gaps(scene: Scene, fixed: Hypothesis | None, *, progress: Progress) -> Floats:
    result, found = ErmResult(scene), []
    assert result.sampler
    says_one: Mask | None = None if fixed is None else fixed.mask(scene.space.grid.shape)
    for number in range(scene.trials):
        progress(number / scene.trials)
        sample = result.sampler.sample(scene.seed, result.sample.size, number)
        if says_one is None:
            fit = result.erm.choose(sample, number)
        else:
            fit = score(says_one, fixed, sample, result.world)
        found.append(float((fit.empirical_risk or 0) - (fit.true_risk or 0)))
    return np.array(found)


class OnGrid(NamedTuple):
    """The tightest fit on a grid of `side` × `side` cells."""

    side: int
    hypotheses: int
    # The size that ln(|H|/δ)/ε asks for, and the one from which at most δ of the trials failed.
    needed: int
    sufficed: int | None
    # At the scene's own size.
    failures: int


def grids(scene: Scene, progress: Progress) -> list[OnGrid]:
    return _grids(for_trials(scene, "erm"), progress=progress)


@cached
def _grids(scene: Scene, *, progress: Progress) -> list[OnGrid]:
    epsilon, delta, size, found = scene.epsilon, scene.delta, SceneSample(scene).sample.size, []
    longest = max(size, min(bounds.strips_size(epsilon, delta), _LARGEST_TRIED))
    for index, side in enumerate(SIDES):
        world = world_of(scene.revised(space=scene.space.square(side)))
        assert world
        part, hypotheses = stretch(progress, index, len(SIDES)), scene.hypotheses.size(world.grid)
        failures = tightest_failures(world, longest, scene.trials, scene.seed, epsilon, part)
        curve = FailureCurve(list(range(longest + 1)), failures.tolist(), scene.trials)
        needed = bounds.sample_size(hypotheses, epsilon, delta, realizable=True)
        found.append(OnGrid(side, hypotheses, needed, curve.sufficed(delta), int(failures[size])))
    return found


class Averages(NamedTuple):
    """ERM's mean risk at each size, on the scene's truth and on random truths."""

    sizes: list[int]
    own: Floats
    random: Floats
    trials: int


def averages(scene: Scene, progress: Progress) -> Averages:
    return _averages(for_trials(scene, "epsilon", "delta"), progress=progress)


@cached
def _averages(scene: Scene, *, progress: Progress) -> Averages:
    result, count = ErmResult(scene), min(scene.trials, _MOST_TRUTHS)
    assert result.world
    size = result.sample.size
    spaced = max(3 * size, 12) * np.linspace(0, 1, 8) ** 2
    sizes = sorted({*np.ceil(spaced).astype(int).tolist(), size})
    own, random = free_lunch.mean_risks(
        result.erm, result.world, sizes, count, scene.seed, progress
    )
    return Averages(sizes, own, random, count)
