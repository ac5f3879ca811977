"""What a learner provides: its keys in a lesson, its state, and its description.

A learner must give `kind`, `name`, `idea` and `start`. All else has a default that claims nothing.
"""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np

from engine.arrays import Ints, Mask
from engine.axes import Names, Space
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import VersionSpace
from engine.hypotheses.weights import Shares
from engine.language import say
from engine.online.environments import Scripted, Strategy
from engine.options import Option
from engine.progress import Progress
from engine.randomness import RandomStream, Stream
from engine.space import Cell, Shape

if TYPE_CHECKING:
    from engine.online.trace import Question, Trace
    from engine.online.worst_case import GameRule


class Prediction(NamedTuple):
    """A label, with what the learner based it on, where the stage can show that."""

    label: int
    # The one hypothesis that it followed.
    chosen: Hypothesis | None = None
    # The Littlestone dimension of the survivors on each side.
    dimensions: tuple[int, int] | None = None
    # The vote by weight.
    shares: Shares | None = None


class LearnerState(ABC):
    """What a learner knows between two rounds. It is immutable, so that a run can be rewound."""

    # Whether its predictions follow from the rounds so far. A coin's or an audience's do not.
    is_deterministic = True
    # The fewest mistakes that any hypothesis has made, for a learner that counts them.
    best_mistakes = 0
    # The number of rounds that it was tuned to, if it depends on that.
    horizon: int | None = None

    def for_horizon(self, rounds: int) -> Self:
        """The state before the first round, once it is told the most rounds that will come."""
        return self

    @abstractmethod
    def predict(self, x: Cell, random: RandomStream) -> Prediction | None:
        """The prediction for a cell, or None while the audience has yet to make it."""

    @abstractmethod
    def update(self, x: Cell, y: int) -> Self:
        """The state after a label; the same object if the label changes nothing."""

    def prediction_map(self) -> Mask | None:
        """A fast path for `predictions_of`: where it predicts 1, for all cells at once."""
        return None


def predictions_of(state: LearnerState, shape: Shape) -> Mask | None:
    """Where a learner would predict 1, or None if that cannot be foreseen."""
    if not state.is_deterministic:
        return None
    if (says_one := state.prediction_map()) is not None:
        return says_one
    unused = RandomStream(0, Stream.LEARNER, 0)
    predictions = (state.predict((column, row), unused) for column, row in np.ndindex(shape))
    return np.reshape([each is not None and each.label == 1 for each in predictions], shape)


class RebuiltState(LearnerState):
    """A state too large to keep for every round. A run rebuilds it from the labels instead."""

    @abstractmethod
    def update_all(self, cells: Ints, labels: Ints) -> Self:
        """The state after many labels, in one pass."""


class Guarantee(NamedTuple):
    """A bound on the mistakes, with the assumptions under which it is shown."""

    # The formula, up to the sign before its value.
    tex: str
    # Whether some hypothesis must fit all labels.
    realizable: bool
    # Whether it bounds the expected mistakes, and so needs labels that do not see the prediction.
    in_expectation: bool = False


class Learner(Option):
    # One whole sentence on how it predicts. Like the names, it is marked with `message`.
    idea: ClassVar[str]
    # For a menu and for a narrow lane of a race, where the name will not do.
    menu_name: ClassVar[str] = ""
    short_name: ClassVar[str] = ""
    guarantee: ClassVar[Guarantee | None] = None
    # How the stage shows its state: a key of the online view's DISPLAYS.
    display: ClassVar[str] = "predictions"
    # The one kind of class that it works with, if there is only one.
    needs_class: ClassVar[str | None] = None
    # Whether a run ends once no hypothesis fits all labels.
    needs_survivors: ClassVar[bool] = False
    # Whether a person makes its predictions, so that it cannot race.
    is_played_live: ClassVar[bool] = False
    # A fast path for races: a round in which every survivor is right is no mistake, and changes
    # nothing, so it can be skipped.
    follows_survivors: ClassVar[bool] = False
    # Whether it is judged by its regret alone, so that an audience may call any labels against it.
    follows_experts: ClassVar[bool] = False
    # Set if its adversary should walk a mistake tree: "exact" if nothing can force more.
    tree_strategy: ClassVar[Strategy | None] = None

    @classmethod
    def brief_name(cls) -> str:
        return say(min(cls.name, cls.menu_name or cls.name, key=len))

    @classmethod
    def title(cls) -> str:
        """Its name in the language of the stage."""
        return say(cls.name)

    @classmethod
    def short_title(cls) -> str:
        """The same for a narrow place."""
        return say(cls.short_name) if cls.short_name else cls.brief_name()

    def describe(self) -> str:
        return say(self.idea)

    @abstractmethod
    def start(self, H: VersionSpace, progress: Progress) -> LearnerState:
        """The state before the first round."""

    def start_to_count(self, H: VersionSpace, progress: Progress) -> LearnerState:
        """A fast path for many races: a state that predicts the same labels, without reasons."""
        return self.start(H, progress)

    def start_on(
        self, start: LearnerState, H: VersionSpace, script: Scripted, progress: Progress
    ) -> LearnerState | None:
        """A fast path for a `RebuiltState`: a state that plays as `start` does, on this script."""
        return None

    def mistake_bound(self, run: "Trace", t: int) -> float | None:
        """The guarantee's value for the first t rounds of a run, assumptions aside."""
        return None

    def analyse(self, run: "Trace") -> Any:
        """Numbers about a whole run that the bound rests on. They become `run.analysis`."""
        return None

    def game_rule(self) -> "GameRule | None":
        """A fast path for the adversary's exact search. Without it, the adversary is greedy."""
        return None

    def rule_tex(self) -> str:
        """How it predicts, as a formula."""
        return ""

    def explain(self, question: "Question", names: Names, space: Space) -> str:
        """One sentence on a prediction."""
        label = names.of(question.prediction.label)
        return say("{learner} predicts {label}.", learner=self.title(), label=label)

    def report_round(self, run: "Trace", t: int) -> dict[str, float]:
        """Its own numbers in the report of round t, counted from 0."""
        return {}

    def report(self, run: "Trace") -> dict[str, Any]:
        """Its own keys in the report of a run."""
        return {}
