"""A variant of an online scene: a few rounds, and the boundaries that they leave."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from engine.hypotheses import boundaries
from engine.hypotheses.hypothesis import Hypothesis
from engine.lesson.schema import Scene
from engine.online.trace import Trace
from engine.results.runs import run_online
from engine.space import Cell
from engine.topics.online.result import numbers
from engine.worksheets.task import Task, one_of
from engine.worksheets.variant import Answer, Variant

_MOST_ROUNDS, _MOST_IN_BOUNDARIES = 6, 5


@dataclass(frozen=True)
class RoundsVariant(Variant):
    trace: Trace

    view = "online"

    @classmethod
    def kept(cls, scene: Scene) -> dict[str, Any]:
        rules = {"learner": scene.learner, "feedback": scene.feedback, "costs": scene.costs}
        return super().kept(scene) | rules

    @staticmethod
    def topic(task: Task) -> str:
        return task.scene.learner.name

    @classmethod
    def rule(cls, task: Task) -> str:
        pick = getattr(task.scene.learner, "pick", None)
        return f"{cls.topic(task)} ({pick})" if pick else cls.topic(task)

    @staticmethod
    def lengths(task: Task) -> range:
        """The numbers of rounds to try. Some classes run out of members sooner than others."""
        return range(min((task.hypotheses.size - 1).bit_length(), _MOST_ROUNDS), 2, -1)

    @classmethod
    def drawn(cls, task: Task, count: int, shares: Iterator[float]) -> Self | None:
        """A random run that some member fits, or None if it came out trivial."""
        V, cells = task.hypotheses, list[Cell]()
        truth = one_of(task.cards, shares)
        says_one, unseen = truth.mask(task.shape), np.ones(task.shape, dtype=bool)
        for _ in range(count):
            left = np.where(says_one, V.vote_map(), V.size - V.vote_map())
            # At least two survive, so that S and G can differ.
            allowed = unseen & (left >= 2)
            telling = allowed & (left < V.size)
            if not (choices := np.argwhere(telling if telling.any() else allowed).tolist()):
                return None
            column, row = one_of(choices, shares)
            cells.append((column, row))
            unseen[column, row] = False
            V = V.after(cells[-1], truth.says(cells[-1]))
        labels = [truth.says(cell) for cell in cells]
        if min(labels.count(0), labels.count(1)) < (2 if count > 4 else 1):
            return None
        scene = task.scene.revised(points=task.points(cells, labels), boundaries=True)
        variant = cls(task, scene, run_online(scene))
        return variant if variant._is_instructive() else None

    def _is_instructive(self) -> bool:
        rounds = self.trace.rounds
        return (
            (2 if len(rounds) > 4 else 1) <= self.mistakes < len(rounds)
            and sum(played.eliminated == 0 for played in rounds) <= 1
            and self.specific != self.general
            and len(self.specific) + len(self.general) <= _MOST_IN_BOUNDARIES
        )

    @property
    def wrong(self) -> list[bool]:
        return [played.mistake for played in self.trace.rounds]

    @property
    def effort(self) -> int:
        """How many cards a student has to look at, over all rounds."""
        return int(self.trace.survivors_after[:-1].sum())

    @cached_property
    def specific(self) -> list[Hypothesis]:
        return self._in_order(boundaries.specific(self.trace.last_survivors))

    @cached_property
    def general(self) -> list[Hypothesis]:
        return self._in_order(boundaries.general(self.trace.last_survivors))

    def _in_order(self, boundary: boundaries.Boundary) -> list[Hypothesis]:
        return sorted(boundary.members(), key=self.task.cards.index)

    def elimination_round(self, member: Hypothesis) -> int | None:
        """The round, from 1, that eliminates a member."""
        rounds = enumerate(self.points, 1)
        return next((t for t, (cell, label) in rounds if member.says(cell) != label), None)

    def answers(self) -> list[Answer]:
        run = numbers(self.trace)
        return [
            *(
                Answer.of(f"1 (round {t})", key, played[key])
                for t, played in enumerate(run["rounds"], 1)
                for key in ("votes", "prediction", "mistake", "survivors")
            ),
            Answer.of(2, "mistakes", run["mistakes"]),
            Answer.of(3, "bound", run["bound"]),
            Answer.of(4, "specific", " ".join(map(self.task.name_of, self.specific))),
            Answer.of(5, "general", " ".join(map(self.task.name_of, self.general))),
        ]
