"""The realizable adversary: the best line by game search where the budget allows, else greedy."""

from contextlib import suppress
from dataclasses import replace

from engine.hypotheses.version_space import VersionSpace
from engine.online.adversaries import GreedyAdversary, TreeAdversary, point_for_round
from engine.online.games import Budget, CellBits, Game, OutOfBudget, splits
from engine.online.learners.contract import Learner
from engine.online.learners.survivors import SurvivorLearner
from engine.online.littlestone import littlestone_of
from engine.online.sources import Scripted, Source
from engine.online.trace import play
from engine.progress import Progress, no_progress
from engine.space import Cell, Grid

# Part of the lesson format: with another budget, a saved lesson could meet another adversary.
WORK = 300_000
# A longer line would not fit on Python's stack.
_LONGEST_LINE = 600
Line = list[tuple[Cell, int]]


def realizable_adversary(
    grid: Grid, H: VersionSpace, learner: Learner, rounds: int, progress: Progress = no_progress
) -> Source:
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
