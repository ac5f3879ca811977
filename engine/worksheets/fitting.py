"""A variant of an ERM scene: a sample, a guess to score, the fit, its risk, and a sample size."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from engine.arrays import Mask
from engine.batch.erm import Fit, ScoredFit, errors_saved
from engine.batch.sampling import Sample
from engine.hypotheses.box import Box, DrawnBox
from engine.hypotheses.hypothesis import Hypothesis
from engine.lesson.schema import Scene
from engine.setups.worlds import BoxTarget, CellsTarget, WorldSpec
from engine.space import Grid
from engine.topics.erm.result import ErmResult
from engine.worksheets.task import Task, one_of, some_cells
from engine.worksheets.variant import Answer, Variant

NOISE = 0.1
_MOST_POINTS = 12
_EPSILONS, _DELTAS = (0.05, 0.1, 0.15, 0.2), (0.01, 0.02, 0.05, 0.1)
_STEPS = "sample", "guess", "fit", "sample-error", "truth", "true-error", "bound"


def sizeable_member(task: Task, shares: Iterator[float]) -> Hypothesis | None:
    """A random member that gives each label to a fair part of the plane."""
    for _ in range(20):
        member = task.hypotheses.member(one_of(range(task.hypotheses.size), shares))
        if 0.2 <= member.mask(task.shape).mean() <= 0.7:
            return member
    return None


def as_target(member: Hypothesis, grid: Grid) -> BoxTarget | CellsTarget:
    if isinstance(member, Box):
        box = DrawnBox.of(member, grid)
        return BoxTarget(kind="box", x=box.x, y=box.y)
    return CellsTarget.of(member.mask(grid.shape))


def _has_one_fit(task: Task, sample: Sample) -> bool:
    """Whether the rule for ties leaves exactly one of the minimisers."""
    members = task.hypotheses.listing()
    saved = members.sums(errors_saved(task.shape, sample))
    areas = members.areas[saved == saved.max()]
    wanted = areas.min() if task.scene.erm.pick == "smallest" else areas.max()
    return int((areas == wanted).sum()) == 1


@dataclass(frozen=True)
class FitVariant(Variant):
    truth: Hypothesis
    guess: ScoredFit
    fit: Fit
    needed_size: int

    view = "erm"

    @classmethod
    def kept(cls, scene: Scene) -> dict[str, Any]:
        costs = {} if scene.costs.are_plain else {"costs": scene.costs}
        return super().kept(scene) | {"erm": scene.erm} | costs

    @staticmethod
    def topic(task: Task) -> str:
        return "ERM"

    @classmethod
    def rule(cls, task: Task) -> str:
        return f"ERM ({task.scene.erm.pick})"

    @staticmethod
    def lengths(task: Task) -> range:
        """The numbers of points to try, which are even."""
        return range(min(_MOST_POINTS, 2 * (task.shape[0] * task.shape[1] // 3)), 3, -2)

    @classmethod
    def drawn(cls, task: Task, count: int, shares: Iterator[float]) -> Self | None:
        """A random sample, or None if it came out trivial or with more than one right answer."""
        truth, guess = sizeable_member(task, shares), sizeable_member(task, shares)
        if truth is None or guess is None:
            return None
        says_one, grid = truth.mask(task.shape), task.scene.space.grid
        half = count // 2
        cells = some_cells(says_one, half, shares) + some_cells(~says_one, half, shares)
        if len(cells) < count:
            return None
        cells.sort()
        flipped = one_of(cells, shares) if task.is_noisy else None
        labels = [truth.says(cell) ^ (cell == flipped) for cell in cells]
        wrong = sum(guess.says(cell) != label for cell, label in zip(cells, labels, strict=True))
        if not 1 + task.is_noisy <= wrong <= max(half - 1, 2):
            return None
        scene = task.scene.revised(
            points=task.points(cells, labels),
            world=WorldSpec(target=as_target(truth, grid), noise=NOISE * task.is_noisy),
            guess=DrawnBox.of(guess, grid) if isinstance(guess, Box) else as_target(guess, grid),
            epsilon=one_of(_EPSILONS, shares),
            delta=one_of(_DELTAS, shares),
            steps=_STEPS,
        )
        result = ErmResult(scene)
        if not _has_one_fit(task, result.sample):
            return None
        scored = result.guessed(result.sample)
        assert scored
        variant = cls(task, scene, truth, scored, result.fit, result.needed_size)
        # The sheet names the truth, so that must not be the answer.
        is_instructive = variant.effort > 0 and variant.fit.chosen.errors == task.is_noisy
        return variant if is_instructive else None

    @property
    def wrong(self) -> list[bool]:
        """For each point, whether the fit errs on it."""
        return self.fit.chosen.wrong.tolist()

    @property
    def mistakes(self) -> int:
        return self.guess.errors

    @property
    def differing(self) -> Mask:
        """The cells where the fit is not the truth."""
        return self.fit.chosen.says_one != self.truth.mask(self.task.shape)

    @property
    def effort(self) -> int:
        """How many cells a student has to count for the true risk."""
        return int(self.differing.sum())

    @property
    def true_risk(self) -> Fraction:
        assert self.fit.chosen.true_risk is not None
        return self.fit.chosen.true_risk

    def name_of(self, scored: ScoredFit) -> str:
        assert scored.hypothesis is not None
        return self.task.name_of(scored.hypothesis)

    def answers(self) -> list[Answer]:
        chosen = self.fit.chosen
        answers = [
            Answer.of(1, "guess_errors", self.guess.errors),
            Answer.of(2, "fit", self.name_of(chosen)),
            Answer.of(3, "training_errors", chosen.errors),
            Answer.of(4, "true_risk", float(self.true_risk)),
            Answer.of(5, "sample_size", self.needed_size),
        ]
        if self.task.has_cards:
            answers.append(Answer.of(6, "minimisers", self.fit.minimisers))
        return answers
