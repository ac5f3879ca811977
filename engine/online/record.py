"""The record of a run. It keeps numbers for each round, and rebuilds survivors on demand."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.version_space import VersionSpace, Votes
from engine.hypotheses.weights import Shares
from engine.online.protocol import Outcome
from engine.online.sources import Classification, Strategy
from engine.online.state import Instance, LearnerState, Prediction, RebuiltState


@dataclass(slots=True)
class Question:
    """A round up to the moment before its label."""

    point: Instance
    votes: Votes
    # None while the audience has yet to predict.
    guess: Prediction | None

    @property
    def shares(self) -> Shares | None:
        return self.guess.shares if self.guess else None

    @property
    def prediction(self) -> Prediction:
        assert self.guess
        return self.guess


@dataclass(slots=True)
class Round:
    question: Question
    outcome: Outcome
    # The mistakes of the best hypothesis so far, if the learner counts them.
    best_mistakes: int | None
    # The learner after this round, unless its state is rebuilt on demand.
    state: LearnerState | None
    survivors: int
    # Whether it left no survivor, so that the learner began again with all that fit its point.
    restarts: bool

    @property
    def label(self) -> int:
        return self.outcome.event

    @property
    def mistake(self) -> bool:
        return self.outcome.loss > 0

    @property
    def mistake_probability(self) -> float:
        """Over the learner's coin, if it tosses one."""
        probabilities = self.question.prediction.probabilities
        return probabilities[1 - self.label] if probabilities else self.mistake

    @property
    def is_seen(self) -> bool:
        """Whether the learner was told the label."""
        return self.outcome.feedback is not None

    @property
    def eliminated(self) -> int:
        return self.question.votes[1 - self.label] if self.is_seen else 0


@dataclass(frozen=True, eq=False)
class Record:
    hypotheses: VersionSpace
    game: Classification
    start: LearnerState
    planned_rounds: int
    rounds: tuple[Round, ...]
    # The round after the last, if it waits for the audience.
    waiting: Question | None = None
    # After a contradiction: rounds, from 0, that no hypothesis fits and of which none is spare.
    conflict: tuple[int, ...] = ()
    # Whether the audience called the labels against the predictions.
    audience_is_adversary: bool = False

    @property
    def strategy(self) -> Strategy | None:
        return self.game.source.strategy

    @property
    def labels_see_predictions(self) -> bool:
        return self.audience_is_adversary or self.strategy is not None

    @property
    def stopped(self) -> Literal["finished", "contradiction", "waiting"]:
        if self.conflict:
            return "contradiction"
        return "waiting" if self.waiting else "finished"

    @property
    def nbytes(self) -> int:
        return self.hypotheses.nbytes + 500 * len(self.rounds)

    @cached_property
    def best_after(self) -> Ints:
        """[t] → the fewest mistakes of any hypothesis in the first t rounds."""
        best = [played.best_mistakes for played in self.rounds]
        if None in best:
            weights = self.hypotheses.weights(0)
            for t, played in enumerate(self.rounds):
                weights = weights.after(played.question.point.cell, played.label)
                best[t] = weights.fewest_errors
        return np.array([0, *best], dtype=np.int64)

    @cached_property
    def mistakes_after(self) -> Ints:
        """[t] → mistakes in the first t rounds."""
        return np.cumsum([False] + [played.mistake for played in self.rounds], dtype=np.int64)

    @cached_property
    def misses_after(self) -> Ints:
        """[t] → those of the mistakes whose label was 1. The others are false alarms."""
        return np.cumsum(np.append(0, np.diff(self.mistakes_after) * self.labels))

    @cached_property
    def seen(self) -> Mask:
        return np.array([played.is_seen for played in self.rounds], dtype=bool)

    @cached_property
    def restarts(self) -> list[int]:
        """The rounds, from 0, that restarted the learner."""
        return [t for t, played in enumerate(self.rounds) if played.restarts]

    @cached_property
    def drops(self) -> Ints:
        """The numbers of rounds of which the last eliminated somebody."""
        return np.flatnonzero([played.eliminated for played in self.rounds]) + 1

    def changes_after(self, t: int) -> int:
        """How often the truth has changed in the first t rounds."""
        return bisect_left(self.game.source.changes, t)

    def remembered(self, t: int) -> Ints:
        """Those of the first t rounds whose labels the learner has seen since its last restart."""
        first = self.restarts[count - 1] if (count := bisect_left(self.restarts, t)) else 0
        return first + np.flatnonzero(self.seen[first:t])

    @cached_property
    def expected_after(self) -> Floats:
        """[t] → the mean mistakes on the first t labels, over the learner's coins."""
        return np.cumsum([0.0, *(played.mistake_probability for played in self.rounds)])

    @cached_property
    def regret_after(self) -> Floats:
        """[t] → those mean mistakes, less the mistakes of the best hypothesis."""
        return self.expected_after - self.best_after

    @cached_property
    def survivors_after(self) -> Ints:
        """[t] → survivors of the first t rounds."""
        sizes = [self.hypotheses.size] + [played.survivors for played in self.rounds]
        return np.array(sizes, dtype=np.int64)

    @cached_property
    def cells(self) -> Ints:
        cells = chain.from_iterable([played.question.point.cell for played in self.rounds])
        return np.fromiter(cells, dtype=np.int64).reshape(-1, 2)

    @cached_property
    def labels(self) -> Ints:
        return np.array([played.label for played in self.rounds], dtype=np.int64)

    def question(self, t: int) -> Question:
        if t == len(self.rounds) and self.waiting:
            return self.waiting
        return self.rounds[t].question

    def version_space_after(self, t: int) -> VersionSpace:
        rounds = self.remembered(t)
        return self.hypotheses.agreeing_with(self.cells[rounds], self.labels[rounds])

    @cached_property
    def last_survivors(self) -> VersionSpace:
        return self.version_space_after(len(self.rounds))

    def state_after(self, t: int) -> LearnerState:
        if isinstance(state := self.start, RebuiltState) and state.learns_from_decisions:
            for question, outcome in ((each.question, each.outcome) for each in self.rounds[:t]):
                state = state.learn(question.point, question.prediction, outcome.feedback)
            return state
        if t and isinstance(self.start, RebuiltState):
            rounds = self.remembered(t)
            return self.start.update_all(self.cells[rounds], self.labels[rounds])
        return (self.rounds[t - 1].state if t else None) or self.start
