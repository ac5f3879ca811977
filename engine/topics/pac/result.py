"""From a `pac` scene to what its arguments are about, and to the assumptions that each needs."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from engine import bounds
from engine.arrays import Floats, Mask
from engine.batch.erm import ScoredFit, score
from engine.batch.world import World
from engine.hypotheses.box import Box
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.rectangles.description import Rectangles
from engine.language import say
from engine.model import LessonError
from engine.progress import Progress, no_progress, split_progress
from engine.results.reports import Report, class_count, listed
from engine.space import as_typed
from engine.topics.erm.result import ErmResult
from engine.topics.erm.union import member_risks, union_data, why_unlisted
from engine.topics.pac import experiments, free_lunch
from engine.topics.pac.setup import BAND, CHAIN, ELIMINATION, FIXED, FREE_LUNCH, STRIPS, PacSetup
from engine.topics.pac.strips import Strip, four_strips, tightest


@dataclass(frozen=True, eq=False)
class PacResult(ErmResult):
    """The result of a `pac` scene. Each part is computed when it is first asked for."""

    def __post_init__(self) -> None:
        if self.scene.world is None:
            raise LessonError(
                "This view compares a sample with its world, and the scene has none. "
                "Under Sample, choose “Fair (i.i.d.)”."
            )

    @property
    def known_world(self) -> World:
        assert self.world
        return self.world

    def scored(self, hypothesis: Hypothesis) -> ScoredFit:
        return score(hypothesis.mask(self.erm.shape), hypothesis, self.sample, self.world)

    def is_bad(self, fit: ScoredFit) -> bool:
        return (fit.true_risk or 0) > as_typed(self.scene.epsilon)

    @cached_property
    def fixed(self) -> ScoredFit:
        """The hypothesis that is chosen before the sample: the guess, or the least bad member."""
        return self.guessed(self.sample) or self.scored(member_risks(self.scene).least_bad())

    @property
    def exposed_by(self) -> int | None:
        """The number, from 1, of the first point that the fixed hypothesis gets wrong."""
        return int(self.fixed.wrong.argmax()) + 1 if self.fixed.errors else None

    def width(self, hypotheses: int) -> float:
        """The half-width of Hoeffding's band for that many hypotheses at once."""
        return bounds.hoeffding_width(hypotheses, self.scene.delta, self.sample.size)

    def outside(self, gaps: Floats, hypotheses: int) -> int:
        return int((np.abs(gaps) > self.width(hypotheses)).sum())

    @property
    def _true_box(self) -> Box | None:
        world = self.scene.world
        if world and world.target and world.target.kind == "box" and not self.scene.world_is_table:
            return world.target.box(self.scene.space.grid)
        return None

    @cached_property
    def strips(self) -> tuple[Strip, ...]:
        assert self._true_box
        return four_strips(self.known_world, self._true_box, self.scene.epsilon)

    @cached_property
    def tightest(self) -> ScoredFit:
        return self.scored(tightest(self.sample))

    @cached_property
    def unseen(self) -> Mask:
        return free_lunch.unseen_cells(self.known_world, self.sample)

    @cached_property
    def unseen_share(self) -> Fraction:
        return free_lunch.probability(self.known_world, self.unseen)

    def obstacle(self, step: str) -> str:
        """Why a step has nothing to show in this scene, or nothing if it has."""
        setup = self.scene
        needs_member = step in (*FIXED, *BAND) and not setup.guess
        if (needs_member or step in (*ELIMINATION, *CHAIN)) and (reason := why_unlisted(setup)):
            return reason
        if step in STRIPS and (reason := self._why_no_strips()):
            return reason
        if step == "grids" and setup.space.attributes:
            return say("An axis of attributes has no finer grids.")
        if step in FREE_LUNCH and setup.world_is_table:
            return say("A table has no truth for the cells without a row.")
        if step in (*CHAIN, *BAND) and self.sampler is None:
            return say("Points that were clicked in cannot be drawn again.")
        if step in BAND and not self.sample.size:
            return say("An empty sample has no sample error.")
        if step in ("grids", "average") and not self.fair:
            return not_fair()
        return ""

    def _why_no_strips(self) -> str:
        world, box = self.known_world, self._true_box
        if not isinstance(self.scene.hypotheses, Rectangles) or box is None or world.noise:
            return say("The strips need the class of rectangles, a box as the truth, and no noise.")
        inside = free_lunch.probability(world, box.mask(world.grid.shape))
        if inside <= as_typed(self.scene.epsilon):
            return say("The truth has probability at most ε, so the tightest fit cannot fail.")
        return ""


def not_fair() -> str:
    return say("This sample is not drawn from D, so the bound does not apply.")


def report(setup: PacSetup, progress: Progress = no_progress) -> Report:
    """The numbers of the steps that the scene plays, and the reason for each that it cannot."""
    result = PacResult(setup)
    obstacles = {step: why for step in setup.chosen_steps if (why := result.obstacle(step))}
    steps, size = set(setup.chosen_steps) - obstacles.keys(), result.sample.size
    measuring, fixing, picking, refining = split_progress(progress, [4, 1, 2, 1])
    parts: dict[str, dict[str, Any]] = {}
    if steps & {*FIXED}:
        risk = result.fixed.true_risk or 0
        parts["fixed"] = {
            "true_risk": float(risk),
            "hiding": float(1 - risk) ** size if result.fair else None,
            "exposed_by": result.exposed_by,
        }
    if steps & {*ELIMINATION, *CHAIN}:
        parts["union"] = union_data(setup, size, result.fair)
        survivors = member_risks(setup).survivors(result.sample)
        parts["survivors"] = {"all": survivors.size, "bad": survivors.bad}
    if steps & {*CHAIN}:
        failures, survivals, _ = experiments.chain(setup, measuring)
        at = failures.sizes.index(size)
        parts["chain"] = {
            "failures": failures.failures[at],
            "survivals": survivals.failures[at],
            "needed": result.needed_size if result.fair and result.realizable else None,
        }
    if steps & {*BAND}:
        parts["band"] = _bands(result, fixing, picking)
    if steps & {*STRIPS}:
        parts["strips"] = {
            "hits": [strip.hits(result.sample) for strip in result.strips],
            "true_risk": float(result.tightest.true_risk or 0),
            "needed": bounds.strips_size(setup.epsilon, setup.delta) if result.fair else None,
        }
    if "grids" in steps:
        columns = zip(*experiments.grids(setup, refining), strict=True)
        parts["grids"] = dict(zip(experiments.OnGrid._fields, map(list, columns), strict=True))
    if steps & {*FREE_LUNCH}:
        least = free_lunch.least_mean_risk(result.known_world, size) if result.fair else None
        parts["lunch"] = {"unseen": float(result.unseen_share), "least_mean_risk": least}
    if obstacles:
        parts["left_out"] = obstacles
    data = {"hypotheses": class_count(setup, result.erm.size), "m": size, "trials": setup.trials}
    lines = {f"{name} {key}": value for name, part in parts.items() for key, value in part.items()}
    return Report(data | parts, listed(data | lines))


def _bands(result: PacResult, fixing: Progress, picking: Progress) -> dict[str, Any]:
    fixed = experiments.gaps(result.scene, result.fixed.hypothesis, fixing)
    picked = experiments.gaps(result.scene, None, picking)
    return {
        "width": result.width(1) if result.fair else None,
        "uniform_width": result.width(result.erm.size) if result.fair else None,
        "fixed_outside": result.outside(fixed, 1),
        "pick_outside": result.outside(picked, 1),
        "pick_outside_uniform": result.outside(picked, result.erm.size),
    }
