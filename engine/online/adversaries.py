"""Sources that see the prediction before they label."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from engine.hypotheses.version_space import VersionSpace
from engine.online.games import Budget, CellBits, Game, OutOfBudget, splits
from engine.online.learners.contract import Learner
from engine.online.learners.survivors import SurvivorLearner
from engine.online.littlestone import Littlestone, littlestone_of
from engine.online.sources import Scripted, Source, Strategy
from engine.online.state import Instance, LearnerState, predictions_of
from engine.online.trace import play
from engine.progress import Progress, no_progress
from engine.randomness import RandomStream, Stream
from engine.space import Cell, Grid


def point_for_round(grid: Grid, hypotheses: VersionSpace, cell: Cell, t: int) -> Instance:
    """The point for round t in a cell, moved along any axis that the class ignores.

    Otherwise an adversary's points would pile up in one line.
    """
    column, row = cell
    share = (0.5 + t * 0.381966) % 1
    if hypotheses.ignores(axis=0):
        column = int(share * grid.x.cells)
    if hypotheses.ignores(axis=1):
        row = int(share * grid.y.cells)
    x, y = float(grid.x.exact_centre(column)), float(grid.y.exact_centre(row))
    return Instance(x, y, (column, row))


class FreeAdversary(Source):
    """The free adversary, which says the opposite of whatever is predicted on any points."""

    strategy = "free"

    def __init__(self, instances: Sequence[Instance]) -> None:
        self._instances, self.rounds = instances, len(instances)

    def instance(self, t: int, learner: LearnerState) -> Instance:
        return self._instances[t]

    def label(self, t: int, x: Cell, prediction: int) -> int:
        return 1 - prediction


class _RealizableAdversary(Source):
    """An adversary that contradicts the prediction whenever a hypothesis would still fit."""

    def __init__(self, grid: Grid, H: VersionSpace, rounds: int) -> None:
        self._grid, self._H, self._V, self.rounds = grid, H, H, rounds

    def label(self, t: int, x: Cell, prediction: int) -> int:
        y = 1 - prediction if self._V.votes(x)[1 - prediction] else prediction
        self._V = self._V.after(x, y)
        return y


class GreedyAdversary(_RealizableAdversary):
    """The adversary that forces a mistake now, at the point where that keeps the most survivors.

    Against a learner whose predictions it cannot foresee, it takes the most even split.
    """

    strategy = "greedy"

    def instance(self, t: int, learner: LearnerState) -> Instance | None:
        V, says_one = self._V, predictions_of(learner, self._grid.shape)
        for_1 = V.vote_map()
        for_0 = V.size - for_1
        kept = np.minimum(for_0, for_1) if says_one is None else np.where(says_one, for_0, for_1)
        if not kept.any():
            return None  # No cell is left to force a mistake at.
        best = np.argwhere(kept == kept.max()).tolist()
        for column, row in [best[len(best) // 2], *best]:
            if self._can_contradict(learner, (column, row)):
                return point_for_round(self._grid, self._H, (column, row), t)
        return None

    def _can_contradict(self, learner: LearnerState, cell: Cell) -> bool:
        """Asks the learner itself, since a map of weights may be wrong at a near tie."""
        if 0 not in (votes := self._V.votes(cell)):
            return True
        prediction = learner.predict(cell, RandomStream(0, Stream.LEARNER, 0))
        return prediction is not None and votes[1 - prediction.label] > 0


class TreeAdversary(_RealizableAdversary):
    """The adversary that walks down a complete mistake tree, and so forces Ldim mistakes."""

    def __init__(
        self, grid: Grid, littlestone: Littlestone, rounds: int, strategy: Strategy = "tree"
    ) -> None:
        super().__init__(grid, littlestone.game.hypotheses, min(rounds, littlestone.known_depth))
        self._littlestone, self.strategy = littlestone, strategy

    def instance(self, t: int, learner: LearnerState) -> Instance:
        search = self._littlestone
        split = search.root(search.game.bits(self._V), search.known_depth - t)
        assert split
        return point_for_round(self._grid, self._H, split.question.cell, t)


# Part of the lesson format: with another budget, a saved lesson could meet another adversary.
WORK = 300_000
# A longer line would not fit on Python's stack.
_LONGEST_LINE = 600
Line = list[tuple[Cell, int]]


def realizable_adversary(
    grid: Grid, H: VersionSpace, learner: Learner, rounds: int, progress: Progress = no_progress
) -> Source:
    """The best line of play by game search where the budget allows, and else the greedy one."""
    greedy = GreedyAdversary(grid, H, rounds)
    if learner.tree_strategy:
        with suppress(OutOfBudget):
            return TreeAdversary(
                grid, littlestone_of(H, progress=progress), rounds, learner.tree_strategy
            )
    # A position of the search is a set of survivors, so that must be all that the learner knows.
    if not (isinstance(learner, SurvivorLearner) and learner.is_deterministic):
        return greedy

    run = play(H, learner, greedy, progress=progress)
    instances = [played.question.point for played in run.rounds]
    best = Scripted(instances, run.labels.tolist(), "greedy")
    forced = len(instances)
    with suppress(OutOfBudget):
        if forced < (most := min(rounds, learner.most_mistakes(H.size))):
            search = _Search(Game(H), learner, Budget(WORK, progress))
            while forced < most and (line := search.line(forced + 1, rounds - forced - 1)):
                forced += 1
                instances = [point_for_round(grid, H, cell, t) for t, (cell, _) in enumerate(line)]
                best = Scripted(instances, [label for _, label in line], "greedy")
        best = replace(best, strategy="exact")
    return best


class _Search:
    """The search for a line of play that forces some mistakes.

    A correct round can set up later mistakes, so spare rounds may be spent on those.
    """

    def __init__(self, game: Game, learner: SurvivorLearner, budget: Budget) -> None:
        self._game, self._learner, self._budget = game, learner, budget
        self._predict = learner.bit_predictor(game)
        # (survivors, mistakes) → the most spare rounds with which it is known to be impossible.
        self._refuted: dict[tuple[int, int], int] = {}

    def line(self, mistakes: int, spare: int) -> Line | None:
        return self._force(self._game.everyone, mistakes, spare, self._game.questions, 0)

    def _force(
        self, survivors: int, mistakes: int, spare: int, questions: list[CellBits], depth: int
    ) -> Line | None:
        if mistakes == 0:
            return []
        if self._refuted.get((survivors, mistakes), -1) >= min(spare, survivors.bit_count()):
            return None
        if depth > _LONGEST_LINE:
            raise OutOfBudget
        self._budget.spend(len(questions))
        options = splits(survivors, questions)
        remaining = [split.question for split in options]
        predict = self._predict(survivors)
        # Each cell costs one mistake at most.
        for mistaken in (1, 0)[: 2 if spare else 1] if len(options) >= mistakes else ():
            moves = [(split, predict(split) ^ mistaken) for split in options]
            for split, label in sorted(moves, key=lambda move: -move[0].sizes[move[1]]):
                if self._learner.most_mistakes(split.sizes[label]) < mistakes - mistaken:
                    break  # The later moves keep even fewer survivors.
                rest = self._force(
                    split.sides[label],
                    mistakes - mistaken,
                    spare - 1 + mistaken,
                    remaining,
                    depth + 1,
                )
                if rest is not None:
                    return [(split.question.cell, label), *rest]
        self._refuted[survivors, mistakes] = spare
        return None
