"""The audience as the learner: the lecturer enters each prediction that it calls."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field

from engine.hypotheses.version_space import VersionSpace
from engine.language import message
from engine.model import MAX_POINTS, Label
from engine.online.learners.survivors import ShownWithSurvivors
from engine.online.state import LearnerState, Prediction
from engine.progress import Progress
from engine.randomness import RandomStream
from engine.space import Cell


@dataclass(frozen=True)
class AudienceState(LearnerState):
    predictions: tuple[int, ...]
    t: int = 0

    is_deterministic = False

    def predict(self, x: Cell, random: RandomStream) -> Prediction | None:
        return Prediction(self.predictions[self.t]) if self.t < len(self.predictions) else None

    def update(self, x: Cell, y: int) -> Self:
        return type(self)(self.predictions, self.t + 1)


class Audience(ShownWithSurvivors):
    kind: Literal["audience"]
    predictions: tuple[Label, ...] = Field(default=(), max_length=MAX_POINTS)

    name = message("The audience")
    idea = message("The audience predicts, and Halving is the one to beat.")
    is_played_live = True
    tree_strategy = "tree"

    def start(self, H: VersionSpace, progress: Progress) -> AudienceState:
        return AudienceState(self.predictions)
