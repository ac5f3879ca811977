"""The same labelled points in other orders: all of them, random ones, and the hardest."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.hypotheses.version_space import VersionSpace
from engine.online.games import Budget, OutOfBudget
from engine.online.learners.contract import Learner
from engine.online.learners.survivors import Survivors
from engine.online.protocol import turns
from engine.online.sources import Classification, Scripted
from engine.online.state import Instance, LearnerState, RebuiltState, predictions_of
from engine.progress import Progress, no_progress, part_of
from engine.randomness import Stream, uniforms

# Part of the lesson format: with other limits, a saved lesson could get another hardest order.
_MOST_SEARCHED = 10
_ROUNDS_TRIED, _SLOW_ROUNDS_TRIED = 20_000, 1100
# In a larger class, a round of a learner that weighs every member is slow.
_MOST_WEIGHED = 2000
# The points' places in their list, as they are played.
Order = tuple[int, ...]


class AllOrders(NamedTuple):
    # Mistakes → the number of orders that cause so many.
    counts: Counter[int]
    # The first of those that cause the most.
    hardest: Order


def shuffled(shares: Floats) -> Order:
    """A uniformly random order, from a number in [0, 1) for each point."""
    return tuple(shares.argsort(kind="stable").tolist())


def _has_stopped(state: LearnerState) -> bool:
    return isinstance(state, Survivors) and not state.V.size


@dataclass(frozen=True)
class Orders:
    """A learner and the points that it may meet in any order. Each run ends as it does on stage."""

    H: VersionSpace
    learner: Learner
    points: tuple[Instance, ...]
    labels: tuple[int | None, ...]
    is_one_sided: bool

    @cached_property
    def start(self) -> LearnerState:
        return self.learner.start(self.H, no_progress).for_horizon(len(self.points))

    @cached_property
    def _game(self) -> Classification:
        return Classification(Scripted(self.points, self.labels), self.is_one_sided)

    @property
    def rounds_tried(self) -> int:
        """The work that a search may do."""
        weighs_all = isinstance(self.start, RebuiltState) and not self.learner.needs_survivors
        return _SLOW_ROUNDS_TRIED if weighs_all and self.H.size > _MOST_WEIGHED else _ROUNDS_TRIED

    def _play(
        self, state: LearnerState, order: Iterable[int], seed: int = 0
    ) -> tuple[int, LearnerState]:
        """The mistakes on some of the points, and the learner after them."""
        mistakes = 0
        for _, _, outcome, after in turns(state, self._game, seed, order):
            assert outcome
            mistakes, state = mistakes + (outcome.loss > 0), after
            if _has_stopped(state):
                break
        return mistakes, state

    def mistakes(self, order: Iterable[int], seed: int = 0) -> int:
        return self._play(self.start, order, seed)[0]

    def all(self, progress: Progress) -> AllOrders | None:
        """None if the orders are too many, or the learner tosses coins."""
        if len(self.points) > _MOST_SEARCHED or not self.start.is_deterministic:
            return None
        is_rebuilt = isinstance(self.start, RebuiltState)
        budget = Budget(self.rounds_tried, progress)
        # Such a state follows from which points have been played, whatever their order.
        ignores_order = is_rebuilt and not (self.learner.restarts or self.is_one_sided)
        known: dict[tuple[Order, Order], AllOrders] = {}

        def search(state: LearnerState, left: Order, learnt_from: Order) -> AllOrders:
            if not left or _has_stopped(state):
                return AllOrders(Counter({0: math.factorial(len(left))}), left)
            if (key := (left, () if ignores_order else learnt_from)) in known:
                return known[key]
            budget.spend(len(left))
            counts, hardest = Counter[int](), left
            for index in left:
                erred, after = self._play(state, [index])
                others = tuple(each for each in left if each != index)
                rest = search(
                    after, others, learnt_from if after is state else (*learnt_from, index)
                )
                if erred + max(rest.counts) > max(counts, default=-1):
                    hardest = index, *rest.hardest
                counts.update({erred + more: count for more, count in rest.counts.items()})
            known[key] = AllOrders(counts, hardest)
            return known[key]

        try:
            return search(self.start, tuple(range(len(self.points))), ())
        except OutOfBudget:
            return None

    def greedy(self, progress: Progress) -> Order:
        """A hard order, and no easier than the given one.

        It moves one point after another to a random place, and keeps each move that loses nothing.
        """
        count = len(self.points)
        starts = tuple(range(count)), self._forcing(part_of(progress, 0, 0.2))
        most, best = max((self.mistakes(order), order) for order in starts)
        moves = uniforms(0, Stream.ORDER, self.rounds_tried // count, 2)
        for done, (source, place) in enumerate(moves.tolist()):
            progress(0.2 + 0.8 * done / len(moves))
            order = list(best)
            # Most mistakes come early, and so do most of the new places.
            order.insert(int(place**2 * count), order.pop(int(source * count)))
            if (mistakes := self.mistakes(order)) >= most:
                most, best = mistakes, tuple(order)
        return best

    def _forcing(self, progress: Progress) -> Order:
        """Forces a mistake while it can, at the point that keeps the most survivors."""
        count, labels = len(self.points), np.array(self.labels)
        cells = tuple(np.array([point.cell for point in self.points]).T)
        state, order, is_left = self.start, list[int](), np.ones(count, dtype=bool)
        while not _has_stopped(state):
            says_one = predictions_of(state, self.H.shape)
            assert says_one is not None
            wrong = np.flatnonzero(is_left & (says_one[cells] != labels))
            if isinstance(state, Survivors):
                for_1 = state.V.vote_map()[cells]
                kept = np.where(labels, for_1, state.V.size - for_1)
                wrong = wrong[np.argsort(-kept[wrong], kind="stable")]
            before = state
            for index in wrong.tolist():
                progress(len(order) / count)
                order.append(index)
                is_left[index] = False
                if (state := self._play(state, [index])[1]) is not before:
                    break
            if state is before:
                break
        return *order, *np.flatnonzero(is_left).tolist()
