"""The game of predicting labels, and the sources of its points.

In each round a source shows a point, and then its label.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.model import MAX_POINTS, LessonError
from engine.online.protocol import Environment, Outcome
from engine.online.state import Instance, LearnerState
from engine.space import Cell

# How an adversary finds its points. "free" is the one that is not bound to be realizable.
Strategy = Literal["free", "exact", "tree", "greedy"]


class Source(ABC):
    """One that reacts to the learner remembers the rounds so far, and so serves a single run."""

    # The most rounds that it will play.
    rounds: int
    # None for a sequence that was fixed before the first round.
    strategy: Strategy | None = None
    # The rounds, from 0, in which the truth behind its labels changes.
    changes: Sequence[int] = ()

    def planned(self, played: int, waiting: bool) -> int:
        """The length of a run for the stage. An adversary that stopped planned no more."""
        return played if self.strategy and not waiting else self.rounds

    @abstractmethod
    def instance(self, t: int, learner: LearnerState) -> Instance | None:
        """The point of round t, counted from 0, or None to finish early."""

    @abstractmethod
    def label(self, t: int, x: Cell, prediction: int) -> int | None:
        """The label of that point, or None while the audience has yet to call it."""


@dataclass
class Scripted(Source):
    """A sequence that is fixed in advance."""

    instances: Sequence[Instance]
    labels: Sequence[int | None]
    strategy: Strategy | None = None
    changes: Sequence[int] = ()

    def __post_init__(self) -> None:
        self.rounds = len(self.instances)

    def instance(self, t: int, learner: LearnerState) -> Instance:
        return self.instances[t]

    def label(self, t: int, x: Cell, prediction: int) -> int | None:
        return self.labels[t]


class Passes(Source):
    """The same points again and again, until a pass has no mistake or the passes run out.

    Only a pass after the last change of the truth counts as one without a mistake.
    """

    def __init__(self, script: Scripted, passes: int, labels: Sequence[int | None]) -> None:
        """`labels` are those of the rounds, and repeat once they run out."""
        self._script, self._length, self._labels = script, script.rounds, labels
        self.rounds, self.changes = script.rounds * passes, script.changes
        self._last_unsettled = max(script.changes, default=0) - 1

    def planned(self, played: int, waiting: bool) -> int:
        """The passes that were begun."""
        return -(-max(played + waiting, 1) // self._length) * self._length if self._length else 0

    def instance(self, t: int, learner: LearnerState) -> Instance | None:
        if t % self._length == 0 and self._last_unsettled < t - self._length:
            return None
        if t == MAX_POINTS:
            raise LessonError(
                f"A run has at most {MAX_POINTS:,} rounds, and this one still makes mistakes then. "
                f"Set Passes to {MAX_POINTS // self._length:,} or fewer."
            )
        return self._script.instances[t % self._length]

    def label(self, t: int, x: Cell, prediction: int) -> int | None:
        y = self._labels[t % len(self._labels)]
        if y != prediction:
            self._last_unsettled = max(self._last_unsettled, t)
        return y


# [prediction][label]
_OUTCOMES = [[Outcome(y, int(y != prediction), y) for y in (0, 1)] for prediction in (0, 1)]
_HIDDEN = [outcome._replace(feedback=None) for outcome in _OUTCOMES[0]]


@dataclass(frozen=True)
class Classification(Environment[Instance, LearnerState]):
    """The game in which a mistake costs 1."""

    source: Source
    # Whether the label is told only after a prediction of 1.
    is_one_sided: bool = False

    def context(self, t: int, policy: LearnerState) -> Instance | None:
        return self.source.instance(t, policy)

    def respond(self, t: int, context: Instance, action: int) -> Outcome | None:
        y = self.source.label(t, context.cell, action)
        if y is None:
            return None
        return _HIDDEN[y] if self.is_one_sided and not action else _OUTCOMES[action][y]
