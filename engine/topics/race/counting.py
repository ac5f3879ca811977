"""Counting the mistakes of several learners without a record, for the many runs of a histogram."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from engine.hypotheses.version_space import VersionSpace
from engine.online.games import Game, OutOfBudget
from engine.online.learners.contract import Learner
from engine.online.learners.halving import Halving
from engine.online.learners.survivors import SurvivorLearner
from engine.online.protocol import turns
from engine.online.sources import Classification, Source
from engine.online.state import Instance, LearnerState
from engine.online.trace import play
from engine.progress import Progress
from engine.space import Cell

Examples = Sequence[tuple[Cell, int]]


class NoSurvivors(Exception):
    """A learner that needs survivors has none, so its count would cover only part of the run."""


class _Examples(Source):
    """A fixed sequence of cells. It makes a point only for a round that is played."""

    def __init__(self, examples: Examples) -> None:
        self._examples, self.rounds = examples, len(examples)

    def instance(self, t: int, learner: LearnerState) -> Instance:
        cell = self._examples[t][0]
        return Instance(cell[0], cell[1], cell)

    def label(self, t: int, x: Cell, prediction: int) -> int:
        return self._examples[t][1]


class MistakeCounter:
    def __init__(
        self,
        H: VersionSpace,
        learners: Sequence[Learner],
        progress: Progress,
        is_one_sided: bool = False,
    ) -> None:
        self._H, self._is_one_sided = H, is_one_sided
        self._game: Game | None = None
        with suppress(OutOfBudget):
            self._game = Game(H)
            self._H = self._game.hypotheses
        self._players = [(each, each.start_for_counting(self._H, progress)) for each in learners]

    def mistakes(self, examples: Examples, seed: int, progress: Progress) -> list[int]:
        """One count for each learner."""
        learners = [learner for learner, _ in self._players]
        # The short cut below needs one version space for all, and learners that always follow it.
        explores = any(isinstance(each, Halving) and each.explore for each in learners)
        if self._is_one_sided or explores or any(each.restarts for each in learners):
            return [self._played_in_full(each, examples, seed, progress) for each in learners]
        # While a version space is held, the next learner finds it without eliminating anew.
        held: list[object] = []
        needed = any(learner.needs_survivors for learner in learners)
        eliminating = list(self._eliminating(examples, held)) if needed else []
        game, counts = Classification(_Examples(examples)), []
        for index, (learner, start) in enumerate(self._players):
            # A round in which every survivor is right is then no mistake, and changes nothing.
            skips = isinstance(learner, SurvivorLearner)
            numbers = eliminating if skips else range(len(examples))
            count, played = 0, turns(start.for_horizon(len(examples)), game, seed, numbers)
            for done, (_, _, outcome, state) in enumerate(played):
                progress((index + done / len(numbers)) / len(self._players))
                assert outcome
                count += outcome.loss > 0
                if skips:
                    held.append(state)
            counts.append(count)
        return counts

    def _played_in_full(
        self, learner: Learner, examples: Examples, seed: int, progress: Progress
    ) -> int:
        # The oracle is told every label, by which it counts the rounds.
        is_one_sided = self._is_one_sided and "positive" in learner.feedbacks
        trace = play(self._H, learner, _Examples(examples), seed, progress, None, is_one_sided)
        if trace.conflict:
            raise NoSurvivors
        return int(trace.mistakes_after[-1])

    def _eliminating(self, examples: Examples, held: list[object]) -> Iterator[int]:
        """The rounds that eliminate somebody. A small class tells them by a bit set."""
        V, game = self._H, self._game
        size, alive = V.size, game.everyone if game else 0
        for t, (x, y) in enumerate(examples):
            if game:
                alive &= game.ones(x) if y else ~game.ones(x)
            else:
                held.append(V := V.after(x, y))
            before, size = size, alive.bit_count() if game else V.size
            if size == 0:
                raise NoSurvivors
            if size < before:
                yield t
