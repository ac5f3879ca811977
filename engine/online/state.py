"""The state of a learner: a policy whose action is a label, and whose feedback is the label."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from engine.arrays import Ints, Mask
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.weights import Shares
from engine.online.protocol import Decision, Policy
from engine.randomness import RandomStream, Stream
from engine.space import Cell, Shape


class Instance(NamedTuple):
    """A point before its label."""

    x: float
    y: float
    cell: Cell


@dataclass(slots=True)
class Prediction(Decision):
    """A label, with what the learner based it on, where the stage can show that."""

    # The one hypothesis that it followed.
    chosen: Hypothesis | None = None
    # The Littlestone dimension of the survivors on each side.
    dimensions: tuple[int, int] | None = None
    # The vote by weight.
    shares: Shares | None = None

    @property
    def label(self) -> int:
        return self.action


class LearnerState(Policy[Instance]):
    """What a learner knows between two rounds. It must give `predict` and `update`."""

    # A fast path for the regret: the fewest mistakes of any hypothesis, if it counts them.
    best_mistakes: int | None = None
    # The number of rounds that it was tuned to, if it depends on that.
    horizon: int | None = None

    @property
    def is_deterministic(self) -> bool:
        """Whether its predictions follow from the rounds so far, unlike a coin's or a person's."""
        return True

    @abstractmethod
    def predict(self, x: Cell, random: RandomStream) -> Prediction | None:
        """The prediction for a cell, or None while the audience has yet to make it."""

    @abstractmethod
    def update(self, x: Cell, y: int) -> Self:
        """The state after a label; the same object if the label changes nothing."""

    def decide(self, context: Instance, random: RandomStream) -> Prediction | None:
        return self.predict(context.cell, random)

    def learn(self, context: Instance, decision: Decision, feedback: int | None) -> Self:
        """A label that is withheld teaches nothing."""
        return self if feedback is None else self.update(context.cell, feedback)

    def for_horizon(self, rounds: int) -> Self:
        """The state before the first round, once it is told the most rounds that will come."""
        return self

    def prediction_map(self) -> Mask | None:
        """A fast path for `predictions_of`: where it predicts 1, for all cells at once."""
        return None


class RebuiltState(LearnerState):
    """A state too large to keep for every round. A run rebuilds it from the labels instead."""

    # Whether it also depends on its own decisions, so that the rounds must be replayed one by one.
    learns_from_decisions = False

    @abstractmethod
    def update_all(self, cells: Ints, labels: Ints) -> Self:
        """The state after many labels, in one pass."""


def predictions_of(state: LearnerState, shape: Shape) -> Mask | None:
    """Where a learner would predict 1, or None if that cannot be foreseen."""
    if not state.is_deterministic:
        return None
    if (says_one := state.prediction_map()) is not None:
        return says_one
    unused = RandomStream(0, Stream.LEARNER, 0)
    predictions = (state.predict((column, row), unused) for column, row in np.ndindex(shape))
    return np.reshape([each is not None and each.label == 1 for each in predictions], shape)
