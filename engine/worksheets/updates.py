"""A variant of a Perceptron scene: one pass over a few points that a line separates."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from engine.hypotheses.half_plane import HalfPlane
from engine.lesson.schema import Scene
from engine.online.learners.perceptron import Perceptron, WeightVector
from engine.worksheets.task import Task, one_of, some_cells
from engine.worksheets.variant import Answer, Variant

_ROUNDS = 6
_SLOPES = -3, -2, -1, 1, 2, 3


@dataclass(frozen=True)
class UpdatesVariant(Variant):
    # Before each round, and after the last.
    states: tuple[WeightVector, ...]

    view = "online"

    @staticmethod
    def takes(scene: Scene) -> bool:
        return type(scene.learner) is Perceptron

    @classmethod
    def kept(cls, scene: Scene) -> dict[str, Any]:
        return super().kept(scene) | {"learner": scene.learner}

    @staticmethod
    def topic(task: Task) -> str:
        return task.scene.learner.name

    @staticmethod
    def lengths(task: Task) -> range:
        return range(_ROUNDS, _ROUNDS + 1)

    @classmethod
    def drawn(cls, task: Task, count: int, shares: Iterator[float]) -> Self | None:
        """A random run, or None if it came out trivial."""
        across, up = one_of(_SLOPES, shares), one_of(_SLOPES, shares)
        column, row = (one_of(range(cells), shares) for cells in task.shape)
        truth = HalfPlane(across, up, -across * column - up * row)
        cells = some_cells(np.ones(task.shape, dtype=bool), count, shares)
        labels = [truth.says(cell) for cell in cells]
        states = [WeightVector(task.shape)]
        for cell, label in zip(cells, labels, strict=True):
            states.append(states[-1].update(cell, label))
        scene = task.scene.revised(points=task.points(cells, labels))
        variant = cls(task, scene, tuple(states))
        is_mixed = min(labels.count(0), labels.count(1)) >= 2
        has_line = 0 < states[-1].prediction_map().mean() < 1
        return variant if is_mixed and has_line and 3 <= variant.mistakes < count else None

    @property
    def predictions(self) -> list[int]:
        before = zip(self.states, self.cells, strict=False)
        return [int(state.prediction_map()[cell]) for state, cell in before]

    @property
    def wrong(self) -> list[bool]:
        return [said != label for said, label in zip(self.predictions, self.labels, strict=True)]

    @property
    def effort(self) -> int:
        """How many products and updates a student has to work out."""
        return len(self.cells) + self.mistakes

    @property
    def final_errors(self) -> int:
        says_one = self.states[-1].prediction_map()
        return sum(int(says_one[cell]) != label for cell, label in self.points)

    def answers(self) -> list[Answer]:
        rows = []
        for t, (said, wrong) in enumerate(zip(self.predictions, self.wrong, strict=True)):
            played = {"score": float(self.states[t].score(self.cells[t]))}
            played |= {"prediction": said, "mistake": wrong}
            played |= {f"w{n}": float(part) for n, part in enumerate(self.states[t + 1].w, 1)}
            rows += [Answer.of(f"1 (round {t + 1})", *entry) for entry in played.items()]
        return [
            *rows,
            Answer.of(2, "mistakes", self.mistakes),
            Answer.of(3, "weights", [float(part) for part in self.states[-1].w]),
            Answer.of(4, "final_errors", self.final_errors),
        ]
