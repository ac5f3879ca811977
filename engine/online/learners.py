"""The learners. Each predicts from the survivors V; the protocol does the eliminating."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from engine import bounds
from engine.hypotheses.version_space import VersionSpace
from engine.randomness import Dice
from engine.space import Box, Cell

Pick = Literal["smallest", "largest", "random"]


class Prediction(NamedTuple):
    label: int
    # The hypothesis that spoke, for a learner that follows one.
    chosen: Box | None = None


class Learner(Protocol):
    def predict(self, V: VersionSpace, x: Cell, dice: Dice) -> Prediction: ...

    def mistake_bound(self, hypotheses: int) -> int:
        """The most mistakes on a realizable sequence."""

    def envelope(self, hypotheses: int, mistakes: int) -> float:
        """The most survivors after that many mistakes: the invariant of the proof."""


@dataclass(frozen=True)
class Consistent:
    """Choose any h in V, and predict h(x)."""

    pick: Pick = "smallest"

    def predict(self, V: VersionSpace, x: Cell, dice: Dice) -> Prediction:
        match self.pick:
            case "smallest":
                h = V.smallest()
            case "largest":
                h = V.largest()
            case "random":
                h = V.random_member(dice)
        return Prediction(h.says(x), h)

    def mistake_bound(self, hypotheses: int) -> int:
        return bounds.consistent_mistakes(hypotheses)

    def envelope(self, hypotheses: int, mistakes: int) -> float:
        return hypotheses - mistakes


@dataclass(frozen=True)
class Halving:
    """Predict what the majority of V predicts."""

    tie: int = 1

    def predict(self, V: VersionSpace, x: Cell, dice: Dice) -> Prediction:
        for_0, for_1 = V.votes(x)
        if for_0 == for_1:
            return Prediction(self.tie)
        return Prediction(1 if for_1 > for_0 else 0)

    def mistake_bound(self, hypotheses: int) -> int:
        return bounds.halving_mistakes(hypotheses)

    def envelope(self, hypotheses: int, mistakes: int) -> float:
        return hypotheses / 2**mistakes
