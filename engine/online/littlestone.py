"""The Littlestone dimension: the depth of the deepest complete mistake tree."""

from collections.abc import Iterator

from engine import bounds
from engine.cache import cached
from engine.hypotheses.version_space import VersionSpace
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


# Shallower searches are quicker than hashing a bit set.
_REMEMBERED_DEPTH = 4


class Depths:
    """The dimension of any survivors, as a bit set. Each question may raise OutOfBudget.

    SOA asks this for thousands of sets. Most trees that it needs do exist, and any one will do, so
    the search takes the first split that is fairly even. The adversary's tree is part of the lesson
    format, and so has a search of its own.
    """

    def __init__(self, cells: list[int], work: int) -> None:
        """`cells` holds the members that say 1 on each cell."""
        self._cells, self._work = cells, work
        self._known: dict[tuple[int, int], bool] = {}

    def dimension(self, survivors: int) -> int:
        """It is −1 for nobody, and 0 for one hypothesis."""
        depth = bounds.halving_mistakes(survivors.bit_count())
        while not self.reaches(survivors, depth):
            depth -= 1
        return depth

    def is_deeper(self, many: int, few: int, by: int) -> bool:
        """Whether one set's dimension is at least `by` above that of a smaller one."""
        most = bounds.halving_mistakes(few.bit_count())
        # Far more members will nearly always beat the best that the few could do.
        if many.bit_count() >= 2 << max(most + by, 0) and self.reaches(many, most + by):
            return True
        return self.reaches(many, self.dimension(few) + by)

    def reaches(self, survivors: int, depth: int) -> bool:
        """Whether a complete mistake tree that deep exists."""
        if depth < 0 or survivors.bit_count() < 1 << depth:
            return depth < 0
        return self._reaches(survivors, depth, self._cells, Budget(self._work, no_progress))

    def _reaches(self, survivors: int, depth: int, cells: list[int], budget: Budget) -> bool:
        """There are at least 2^depth survivors."""
        if depth <= 1:
            return True  # Any two members differ somewhere.
        if depth == 2:
            most = survivors.bit_count() - 2
            for ones in cells:  # noqa: SIM110, as a generator takes longer than most of these scans
                if 2 <= (survivors & ones).bit_count() <= most:
                    return True
            return False
        if depth < _REMEMBERED_DEPTH:
            return self._splits(survivors, depth, cells, budget)
        if (found := self._known.get((survivors, depth))) is None:
            budget.spend(len(cells))
            found = self._known[survivors, depth] = self._splits(survivors, depth, cells, budget)
        return found

    def _splits(self, survivors: int, depth: int, cells: list[int], budget: Budget) -> bool:
        for side, others in _smaller_sides(survivors, cells, 1 << depth - 1):
            is_deep = self._reaches(side, depth - 1, others, budget)
            if is_deep and self._reaches(survivors ^ side, depth - 1, others, budget):
                return True
        return False


def _smaller_sides(survivors: int, cells: list[int], least: int) -> Iterator[tuple[int, list[int]]]:
    """Of the splits with that many on each side: the fairly even ones, and then the others.

    Each comes with the cells for its parts: first those not yet tried, and then those that split.
    """
    size = survivors.bit_count()
    splitting: list[int] = []
    uneven: list[int] = []
    # A side with half as many again as it needs is even enough.
    most, even = size - least, min(2 * size // 5, 3 * least // 2)
    for tried, ones in enumerate(cells, 1):
        if not (side := survivors & ones) or side == survivors:
            continue
        if least <= (count := side.bit_count()) <= most:
            if 2 * count > size:
                side, count = survivors ^ side, size - count
            if count >= even:
                yield side, cells[tried:] + splitting
            else:
                uneven.append(side)
        splitting.append(side)
    for side in sorted(uneven, key=int.bit_count, reverse=True):
        yield side, splitting
