"""Sources that see the prediction before they label."""

from collections.abc import Sequence

import numpy as np

from engine.hypotheses.version_space import VersionSpace
from engine.online.littlestone import Littlestone
from engine.online.sources import Source, Strategy
from engine.online.state import Instance, LearnerState, predictions_of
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
