"""The Littlestone dimension: the depth of the deepest complete mistake tree."""

from engine.cache import cached
from engine.hypotheses.version_space import VersionSpace
from engine.online.depths import Depths
from engine.online.games import Budget, CellBits, Game, Split, splits
from engine.progress import Progress, no_progress

# Part of the lesson format: with less, a saved lesson could be refused.
WORK = 1_000_000


class Littlestone:
    """The search for mistake trees in one class. Every method may raise OutOfBudget.

    Each call has a budget of its own, so that a long run cannot wear it out. Only `class_dimension`
    reports progress: the other methods outlive the job that asked for it.
    """

    def __init__(self, hypotheses: VersionSpace, progress: Progress = no_progress) -> None:
        self.game = Game(hypotheses)
        self._progress = progress
        self._known: dict[tuple[int, int], Split | None] = {}
        # It may look at a few times as many splits as `root`, and must not give up any sooner.
        self.depths = Depths([question.ones for question in self.game.questions], 10 * WORK)
        # The deepest tree of the whole class that has been found so far.
        self.known_depth = 0

    def class_dimension(self) -> int:
        """The dimension of the whole class."""
        game, budget = self.game, Budget(WORK, self._progress)
        while self._root(game.everyone, self.known_depth + 1, game.questions, budget):
            self.known_depth += 1
        return self.known_depth

    def root(self, survivors: int, depth: int) -> Split | None:
        """The first question of a complete mistake tree that deep, if there is one."""
        return self._root(survivors, depth, self.game.questions, Budget(WORK, no_progress))

    def _root(
        self, survivors: int, depth: int, questions: list[CellBits], budget: Budget
    ) -> Split | None:
        leaves = 1 << depth
        if survivors.bit_count() < leaves:
            return None
        if (survivors, depth) in self._known:
            return self._known[survivors, depth]
        budget.spend(len(questions))
        options, found = splits(survivors, questions), None
        # Only the cells that divide these survivors can divide a part of them. Sorted, so that the
        # tree does not depend on the way by which the search came here.
        open_questions = sorted(split.question for split in options)
        for split in options:
            if split.smaller < leaves // 2:
                break
            sides = sorted(split.sides, key=int.bit_count)
            if depth == 1 or all(
                self._root(side, depth - 1, open_questions, budget) for side in sides
            ):
                found = split
                break
        self._known[survivors, depth] = found
        return found


@cached
def littlestone_of(hypotheses: VersionSpace, *, progress: Progress = no_progress) -> Littlestone:
    """The search, once it has found the dimension of the whole class."""
    littlestone = Littlestone(hypotheses, progress)
    littlestone.class_dimension()
    return littlestone
