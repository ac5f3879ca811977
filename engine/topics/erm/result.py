"""From a scene to ERM's fit to its sample, and its report."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from engine import bounds
from engine.batch.erm import (
    DirectFitter,
    Erm,
    ErmPick,
    Fit,
    Memoriser,
    ScoredFit,
    SearchingErm,
    score,
)
from engine.batch.sampling import Sample
from engine.batch.trials import (
    FailureCurve,
    Trials,
    fit_costs,
    fit_failures,
    fit_footprint,
    tolerated_risk,
)
from engine.batch.weighting import Weighting
from engine.batch.world import World
from engine.cache import cached
from engine.costs import Costs
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.direct_fit import DirectFit
from engine.model import LessonError
from engine.progress import Progress, no_progress
from engine.results.reports import Report, as_float, class_count, listed, table
from engine.results.samples import SceneSample
from engine.results.worlds import world_of
from engine.setups.base import MAX_TRIALS
from engine.setups.samples import IidSample, SamplerSetup
from engine.space import Grid
from engine.topics.erm.setup import FitSetup
from engine.topics.erm.union import union_data
from engine.trials import run_batches


@cached
def _erm(spec: HypothesisClass, grid: Grid, pick: ErmPick, world: World | None, seed: int) -> Erm:
    if isinstance(spec, DirectFit):
        return DirectFitter(spec, grid.shape, world)
    if spec.is_unrestricted:
        return Memoriser(grid.shape, world)
    if pick == "worst" and world is None:
        raise LessonError("The worst pick is the one with the most true risk, so it needs a world.")
    return SearchingErm(spec.on(grid), pick, world, seed)


@cached
def _priced(world: World, costs: Costs) -> World:
    return replace(world, costs=costs)


@dataclass(frozen=True, eq=False)
class ErmResult(SceneSample):
    """The result of an ERM scene. Each part is computed when it is first asked for."""

    scene: FitSetup

    @cached_property
    def world(self) -> World | None:
        world, costs = world_of(self.scene), self.scene.costs
        return world if world is None or costs.are_plain else _priced(world, costs)

    @cached_property
    def weighting(self) -> Weighting:
        return Weighting(self.scene.erm.weights, self.scene.costs, self.sampler)

    @cached_property
    def sample(self) -> Sample:
        return self.weighting.applied(self._drawn())

    @property
    def has_guarantee(self) -> bool:
        """Whether the PAC bounds apply. A fair sample's importance weights are all 1."""
        setup = self.scene
        is_plain = setup.costs.are_plain and setup.erm.weights != "balanced"
        return self.fair and is_plain and not setup.hypotheses.is_direct_fit

    @cached_property
    def erm(self) -> Erm:
        setup = self.scene
        return _erm(setup.hypotheses, setup.space.grid, setup.erm.pick, self.world, setup.seed)

    @cached_property
    def fit(self) -> Fit:
        return self.erm.fit(self.sample, self.scene.draw)

    def guessed(self, sample: Sample) -> ScoredFit | None:
        if self.scene.guess is None:
            return None
        grid = self.scene.space.grid
        guess = self.scene.guess.hypothesis(grid)
        return score(guess.mask(grid.shape), guess, sample, self.world)

    @property
    def realizable(self) -> bool:
        return self.erm.least_risk == 0

    @cached_property
    def needed_size(self) -> int:
        """The sample size that the theorem asks for, or 0 where there is no class."""
        setup = self.scene
        if setup.hypotheses.is_direct_fit:
            return 0
        return bounds.sample_size(self.erm.size, setup.epsilon, setup.delta, self.realizable)

    @property
    def trials_key(self) -> Hashable:
        """What the fits to other samples depend on, apart from the seed."""
        return SamplerSetup.for_trials(self.scene), self.scene.erm, self.scene.costs

    def repeated(self, count: int, progress: Progress = no_progress) -> Trials:
        if self.sampler is None:
            raise LessonError(
                "Points that were clicked in cannot be drawn again; draw the sample from a world."
            )
        setup, world, size = self.scene, self.sampler.world, self.sample.size
        fits = partial(fit_costs, self.erm, self.sampler, [size], weighting=self.weighting)
        key = fit_costs, self.trials_key
        footprint = fit_footprint(self.erm, size)
        (costs,) = run_batches(fits, count, setup.seed, progress, key=key, footprint=footprint).T
        failed = world.exceeds(costs, tolerated_risk(self.erm, setup.epsilon))
        return Trials(world.risks_at(costs), failed)

    def failure_curve(self, sizes: list[int], limit: Fraction, progress: Progress) -> FailureCurve:
        """At each size, in how many of the scene's trials the fit's true risk is above a limit."""
        assert self.sampler
        setup, footprint = self.scene, fit_footprint(self.erm, max(sizes))
        fits = partial(fit_failures, self.erm, self.sampler, sizes, limit, weighting=self.weighting)
        key = fit_failures, self.trials_key, tuple(sizes), limit
        failed = run_batches(fits, setup.trials, setup.seed, progress, key=key, footprint=footprint)
        return FailureCurve.of(sizes, failed)

    @property
    def unweighted(self) -> "ErmResult":
        setup = self.scene
        return ErmResult(setup.revised(beside=None, erm=setup.erm.revised(weights="none")))

    @cached_property
    def other(self) -> "ErmResult | None":
        """The result that stands beside this one, and differs in one setting."""
        setup, beside = self.scene, self.scene.beside
        if beside is None:
            return None
        if beside.kind == "class":
            return ErmResult(setup.revised(beside=None, hypotheses=beside.hypotheses))
        if beside.kind == "pick":
            return ErmResult(setup.revised(beside=None, erm=setup.erm.revised(pick=beside.pick)))
        if beside.kind == "unweighted":
            return self.unweighted
        if self.world is None:
            raise LessonError("A second sample has to be drawn from a world, and there is none.")
        sample = setup.sample
        if beside.kind == "fair" or sample.kind == "points":
            sample = IidSample(kind="iid", size=self.sample.size)
        if beside.kind == "size":
            sample = sample.revised(size=beside.size)
        return ErmResult(setup.revised(beside=None, sample=sample))


def report(
    setup: FitSetup,
    progress: Progress = no_progress,
    trials: int | None = None,
    union: bool = False,
    with_sample: bool = False,
) -> Report:
    if trials is not None and not 1 <= trials <= MAX_TRIALS:
        raise LessonError(f"the number of trials must be from 1 to {MAX_TRIALS:,}")
    result = ErmResult(setup)
    chosen, minimisers, risk_range = result.fit
    data: dict[str, Any] = {
        "hypotheses": class_count(setup, result.erm.size) if minimisers else None,
        "m": result.sample.size,
        "training_errors": chosen.errors,
        "empirical_risk": as_float(chosen.empirical_risk),
        "true_risk": as_float(chosen.true_risk),
        "minimisers": class_count(setup, minimisers) if minimisers else None,
        "true_risk_range": risk_range and [float(risk) for risk in risk_range],
    }
    sample, world = result.sample, result.world
    if not setup.costs.are_plain:
        misses = int(sample.labels[chosen.wrong].sum())
        data |= {"misses": misses, "false_alarms": chosen.errors - misses}
        chances = world.error_chances(chosen.says_one) if world else (None, None)
        data |= {"true_misses": as_float(chances[1]), "true_false_alarms": as_float(chances[0])}
    if setup.erm.weights != "none":
        data["effective_size"] = float(sample.point_weights.effective_size)
        data["uncovered"] = float(result.sampler.uncovered) if result.sampler else None
    lines = dict(data)
    if union:
        data["union"] = union_data(setup, sample.size, result.has_guarantee)
        lines |= {f"union {key}": value for key, value in data["union"].items()}
    if trials:
        repeated = result.repeated(trials, progress)
        data["trials"] = {
            "count": trials,
            "failures": repeated.failures,
            "mean_true_risk": repeated.mean,
        }
        lines |= {f"trials {key}": value for key, value in data["trials"].items()}
    if not with_sample:
        return Report(data, listed(lines))
    keys, weights = ("x", "y", "label", "weight"), sample.point_weights.each.tolist()
    rows = [*zip(*sample.places.T.tolist(), sample.labels.tolist(), weights, strict=True)]
    data["sample"] = [dict(zip(keys, row, strict=True)) for row in rows]
    return Report(data, f"{listed(lines)}\n\n{table(keys, rows)}")
