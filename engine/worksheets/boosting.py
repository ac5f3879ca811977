"""A variant of a boosting scene: AdaBoost's second round, the first whose weights are unequal."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from typing import Self

import numpy as np

from engine.hypotheses.hypothesis import Hypothesis
from engine.topics.boosting.result import run_of
from engine.worksheets.task import Task, cell_name, one_of, some_cells
from engine.worksheets.variant import Answer, Variant

_MOST_POINTS = 10


def _reweighted(weights: list[Fraction], wrong: list[bool]) -> list[Fraction]:
    """AdaBoost's update, exactly: the wrong points get half of all weight, and so do the rest."""
    error = sum(compress(weights, wrong))
    pairs = zip(weights, wrong, strict=True)
    return [weight / (2 * (error if is_wrong else 1 - error)) for weight, is_wrong in pairs]


@dataclass(frozen=True)
class BoostingVariant(Variant):
    # At the start of the round.
    weights: list[Fraction]
    chosen: Hypothesis

    view = "boosting"

    @staticmethod
    def topic(task: Task) -> str:
        return "AdaBoost"

    @staticmethod
    def lengths(task: Task) -> range:
        return range(min(_MOST_POINTS, 2 * (task.shape[0] * task.shape[1] // 3)), 5, -2)

    @classmethod
    def drawn(cls, task: Task, count: int, shares: Iterator[float]) -> Self | None:
        """Random labels, or None unless exactly one hypothesis is the best in the second round."""
        cells = sorted(some_cells(np.ones(task.shape, dtype=bool), count, shares))
        labels = [one_of((0, 1), shares) for _ in cells]
        if min(labels.count(0), labels.count(1)) < count // 2 - 1:
            return None
        scene = task.scene.revised(points=task.points(cells, labels), rounds=2)
        run = run_of(scene)
        if len(run.rounds) < 2:
            return None
        weights = _reweighted([Fraction(1, count)] * count, run.wrong_of(run.weak(0)).tolist())
        whole, saved = math.lcm(*(w.denominator for w in weights)), np.zeros(task.shape, np.int64)
        for cell, label, weight in zip(cells, labels, weights, strict=True):
            saved[cell] = int(whole * weight) * (2 * label - 1)
        totals = task.hypotheses.listing().sums(saved)
        variant = cls(task, scene, weights, run.weak(1).hypothesis)
        # One that says the same everywhere would be found without looking at the plane.
        is_instructive = 0 < variant.chosen.mask(task.shape).mean() < 1
        return variant if is_instructive and (totals == totals.max()).sum() == 1 else None

    @property
    def wrong(self) -> list[bool]:
        return [self.chosen.says(cell) != label for cell, label in self.points]

    @property
    def error(self) -> Fraction:
        return sum(compress(self.weights, self.wrong), Fraction(0))

    @property
    def alpha(self) -> float:
        return math.log((1 - self.error) / self.error) / 2

    @property
    def normaliser(self) -> float:
        return 2 * math.sqrt(self.error * (1 - self.error))

    @property
    def new_weights(self) -> list[Fraction]:
        return _reweighted(self.weights, self.wrong)

    def answers(self) -> list[Answer]:
        new = zip(map(cell_name, self.cells), self.new_weights, strict=True)
        return [
            Answer.of(1, "hypothesis", self.task.name_of(self.chosen)),
            Answer.of(2, "error", float(self.error)),
            # The last digits of a logarithm differ between machines.
            Answer.of(3, "alpha", round(self.alpha, 10)),
            Answer.of(4, "normaliser", round(self.normaliser, 10)),
            *(Answer.of(f"5 ({cell})", "weight", float(weight)) for cell, weight in new),
        ]
