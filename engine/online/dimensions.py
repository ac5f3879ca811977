"""The dimensions of a class, and which labellings it can give."""

from contextlib import suppress
from itertools import product
from typing import NamedTuple

import numpy as np

from engine import bounds
from engine.arrays import Ints
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import VersionSpace
from engine.online.games import Budget, Game, OutOfBudget, splits
from engine.online.littlestone import WORK, Littlestone
from engine.progress import Progress, no_progress


class Between(NamedTuple):
    low: int
    high: int

    @property
    def exact(self) -> int | None:
        return self.low if self.low == self.high else None


def littlestone_dimension(
    hypotheses: VersionSpace, known_low: int = 0, progress: Progress = no_progress
) -> Between:
    """The exact dimension, or past the budget the deepest tree known and ⌊log₂ |H|⌋."""
    high, search = bounds.halving_mistakes(hypotheses.size), None
    if known_low < high:
        with suppress(OutOfBudget):
            search = Littlestone(hypotheses, progress)
            return Between(*[search.class_dimension()] * 2)
    return Between(max(known_low, min(high, 1), search.known_depth if search else 0), high)


def vc_dimension(
    hypotheses: VersionSpace, known_high: int | None = None, progress: Progress = no_progress
) -> int | None:
    """The most points that get every labelling, or None past the budget."""
    budget = Budget(WORK, progress)

    def most(groups: list[int], candidates: list[int], room: int) -> int:
        """`groups` holds who gives each labelling of the points so far."""
        budget.spend(len(candidates) * len(groups))
        useful = [c for c in candidates if all(0 != group & c != group for group in groups)]
        best = 0
        for index, ones in enumerate(useful):
            if best == room:
                break
            halves = [part for group in groups for part in (group & ones, group & ~ones)]
            best = max(best, 1 + (most(halves, useful[index + 1 :], room - 1) if room > 1 else 0))
        return best

    try:
        game = Game(hypotheses)
        candidates = [split.sides[1] for split in splits(game.everyone, game.questions)]
        room = bounds.halving_mistakes(hypotheses.size)
        return most([game.everyone], candidates, min(room, known_high or room))
    except OutOfBudget:
        return None


def labellings(hypotheses: VersionSpace, cells: Ints) -> dict[tuple[int, ...], Hypothesis | None]:
    """For each way to label the points, the smallest member that gives it."""
    found = {}
    for labels in product((0, 1), repeat=len(cells)):
        fitting = hypotheses.agreeing_with(cells, np.array(labels, dtype=np.int64))
        found[labels] = fitting.smallest() if fitting.size else None
    return found
