"""The contract for a kind of worksheet. Its defaults suit one with a plane and a class."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, ClassVar, NamedTuple, Self

from engine.lesson.schema import Scene
from engine.space import Cell
from engine.worksheets.task import Task, simpler_tasks


class Answer(NamedTuple):
    """A row of the key."""

    question: str
    # The key of `vslab run` or `vslab erm`, where there is one.
    quantity: str
    answer: str | float

    @classmethod
    def of(cls, question: int | str, quantity: str, value: object) -> Self:
        """Values are written as in JSON. A spreadsheet would take 3:4 or 3/4 for a time or date."""
        if isinstance(value, str | int | float) and not isinstance(value, bool):
            return cls(str(question), quantity, value)
        return cls(str(question), quantity, json.dumps(value))


@dataclass(frozen=True)
class Variant(ABC):
    """One sheet's problem, with its solution."""

    task: Task
    # It replays the solution.
    scene: Scene

    view: ClassVar[str]

    @staticmethod
    def takes(scene: Scene) -> bool:
        """Whether it is the kind for a scene of its view."""
        return True

    @classmethod
    def kept(cls, scene: Scene) -> dict[str, Any]:
        """The keys of a scene that its sheets keep."""
        return {"space": scene.space, "names": scene.names, "hypotheses": scene.hypotheses}

    @staticmethod
    @abstractmethod
    def topic(task: Task) -> str:
        """For the title of a sheet, in English."""

    @classmethod
    def rule(cls, task: Task) -> str:
        """The topic with its settings, in English."""
        return cls.topic(task)

    @classmethod
    def described(cls, task: Task) -> str:
        """Such as "Halving with 61 rectangles on 4 × 3 cells"."""
        members, (columns, rows) = task.scene.hypotheses.counted(task.hypotheses.size), task.shape
        return f"{cls.rule(task)} with {members} on {columns} × {rows} cells"

    @staticmethod
    def obstacles(task: Task) -> list[str]:
        """Why it cannot be worked by hand."""
        return [each for each in (task.rule_obstacle(), task.class_obstacle()) if each]

    @staticmethod
    def simpler(task: Task) -> Iterator[Task]:
        """Tasks to offer in its place, the nearest first."""
        return simpler_tasks(task)

    @staticmethod
    @abstractmethod
    def lengths(task: Task) -> range:
        """The numbers of rounds or points to try, the best first."""

    @classmethod
    @abstractmethod
    def drawn(cls, task: Task, count: int, shares: Iterator[float]) -> Self | None:
        """A random one from some numbers in [0, 1), or None if it is not worth working."""

    @cached_property
    def points(self) -> list[tuple[Cell, int]]:
        """The cell and the label of each."""
        grid = self.scene.space.grid
        return [(grid.cell_of(point.x, point.y), point.label or 0) for point in self.scene.points]

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell, _ in self.points]

    @property
    def labels(self) -> list[int]:
        return [label for _, label in self.points]

    @property
    @abstractmethod
    def wrong(self) -> list[bool]:
        """For each point or round, whether the solution errs on it."""

    @property
    def wrong_cells(self) -> list[Cell]:
        return list(compress(self.cells, self.wrong))

    @property
    def mistakes(self) -> int:
        """The sheets of a set have one of two such numbers."""
        return sum(self.wrong)

    @property
    def effort(self) -> int:
        """How much there is to count, which is alike on the sheets of a set."""
        return len(self.points)

    @abstractmethod
    def answers(self) -> list[Answer]: ...
