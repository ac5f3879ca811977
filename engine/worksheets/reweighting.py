"""A variant of an ERM scene with weights: a biased sample, and a guess's errors on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from engine.arrays import Mask
from engine.batch.erm import ScoredFit
from engine.batch.sampling import Sample
from engine.hypotheses.box import Box, DrawnBox
from engine.language import message
from engine.lesson.schema import Scene
from engine.setups.samples import LabelSample
from engine.setups.worlds import WorldSpec
from engine.space import Cell
from engine.topics.erm.result import ErmResult
from engine.worksheets.fitting import as_target, sizeable_member
from engine.worksheets.task import Task, one_of
from engine.worksheets.variant import Answer, Variant

_MOST_POINTS = 10
_BIASES = 0.5, 0.6, 0.75
_TOPICS = {"importance": message("Importance weights"), "balanced": message("Balanced weights")}
_STEPS = "world", "sample", "guess", "truth"


@dataclass(frozen=True)
class ReweightingVariant(Variant):
    drawing: LabelSample
    sample: Sample
    truth: Box
    guess: ScoredFit

    view = "erm"

    @staticmethod
    def takes(scene: Scene) -> bool:
        return scene.erm.weights != "none"

    @classmethod
    def kept(cls, scene: Scene) -> dict[str, Any]:
        """Nothing is fitted, so the class does not matter. Rectangles need no pictures."""
        return super().kept(scene) | {"hypotheses": {"kind": "rectangles"}}

    @staticmethod
    def topic(task: Task) -> str:
        return _TOPICS[task.weights]

    @classmethod
    def described(cls, task: Task) -> str:
        return "{} on {} × {} cells".format(cls.topic(task), *task.shape)

    @staticmethod
    def lengths(task: Task) -> range:
        return range(min(_MOST_POINTS, 2 * task.shape[0] * task.shape[1] // 3), 4, -1)

    @classmethod
    def drawn(cls, task: Task, count: int, shares: Iterator[float]) -> Self | None:
        """A sample with a bias towards one label, or None unless its weights matter."""
        truth, guess = sizeable_member(task, shares), sizeable_member(task, shares)
        if not (isinstance(truth, Box) and isinstance(guess, Box)):
            return None
        grid = task.scene.space.grid
        # The rarer label, so that the bias shows.
        label, bias = int(truth.mask(task.shape).mean() <= 0.5), one_of(_BIASES, shares)
        drawing = LabelSample(kind="label", label=label, size=count, bias=bias)
        scene = task.scene.revised(
            world=WorldSpec(target=as_target(truth, grid)),
            sample=drawing,
            seed=one_of(range(10**9), shares),
            erm={"weights": task.weights},
            guess=DrawnBox.of(guess, grid),
            steps=_STEPS,
        )
        result = ErmResult(scene)
        scored = result.guessed(sample := result.sample)
        assert scored
        variant = cls(task, scene, drawing, sample, truth, scored)
        is_skewed = count / 2 < (sample.labels == label).sum() <= count - 2
        errs_on_both = len(set(sample.labels[scored.wrong].tolist())) == 2
        is_readable = scored.errors <= count / 2 < len(set(variant.cells))
        matters = variant.weighted_error != variant.sample_error
        return variant if is_skewed and errs_on_both and is_readable and matters else None

    @cached_property
    def points(self) -> list[tuple[Cell, int]]:
        cells = [(column, row) for column, row in self.sample.cells.tolist()]
        return list(zip(cells, self.sample.labels.tolist(), strict=True))

    @property
    def weights(self) -> tuple[Fraction, Fraction]:
        """Of a point labelled 0, and of one labelled 1."""
        assert self.sample.weights
        return self.sample.weights.by_group

    @property
    def wrong(self) -> list[bool]:
        return self.guess.wrong.tolist()

    @property
    def differing(self) -> Mask:
        """The cells where the guess is not the truth."""
        return self.guess.says_one != self.truth.mask(self.task.shape)

    @property
    def sample_error(self) -> Fraction:
        return Fraction(self.guess.errors, self.sample.size)

    @property
    def weighted_error(self) -> Fraction:
        assert self.guess.empirical_risk is not None
        return self.guess.empirical_risk

    @property
    def true_error(self) -> Fraction:
        assert self.guess.true_risk is not None
        return self.guess.true_risk

    @property
    def effective_size(self) -> Fraction:
        return self.sample.point_weights.effective_size

    def answers(self) -> list[Answer]:
        return [
            Answer.of(1, "weight_of_0", float(self.weights[0])),
            Answer.of(2, "weight_of_1", float(self.weights[1])),
            Answer.of(3, "guess_sample_error", float(self.sample_error)),
            Answer.of(4, "guess_weighted_error", float(self.weighted_error)),
            Answer.of(5, "guess_true_error", float(self.true_error)),
            Answer.of(6, "effective_size", float(self.effective_size)),
        ]
