"""The labels of a run among experts, ready to be played again with any η."""

import math
from dataclasses import dataclass, field

import numpy as np

from engine.arrays import Floats, Ints
from engine.hypotheses.listed_weights import ListedWeights
from engine.hypotheses.version_space import VersionSpace
from engine.online.standings import Standings, standings_of
from engine.online.trace import Trace
from engine.progress import Progress
from engine.space import Cell

# Up to this many members, one table of their standings is quicker than some fifty replays.
_MOST_TABULATED = 500_000
# Rounds times cells. A round on a smaller grid costs as much as on `_FEWEST_CELLS`.
_MOST_WORK, _FEWEST_CELLS = 72_000_000, 24_000


@dataclass(frozen=True)
class RoundByRound:
    """The replays of a class whose weights need no listing."""

    H: VersionSpace
    examples: tuple[tuple[Cell, int], ...]
    # [t] → the fewest errors in the first t rounds.
    best_after: Ints = field(compare=False)

    def chances(self, eta: float, rounds: int) -> Floats:
        """[t] → the share of the weight that says 1."""
        weights, chances = self.H.weights(math.exp(-eta)), []
        for cell, label in self.examples[:rounds]:
            chances.append(weights.votes(cell).positive)
            weights = weights.after(cell, label)
        return np.array(chances)


Replays = Standings | RoundByRound


def replays_of(trace: Trace, progress: Progress) -> Replays | None:
    """None if the run is too large."""
    H, labels = trace.hypotheses, trace.labels.tolist()
    cells = [played.question.point.cell for played in trace.rounds]
    if H.size <= _MOST_TABULATED or isinstance(H.weights(1), ListedWeights):
        return standings_of(H, cells, labels, False, progress)
    if len(cells) * max(math.prod(H.shape), _FEWEST_CELLS) > _MOST_WORK:
        return None
    return RoundByRound(H, tuple(zip(cells, labels, strict=True)), trace.best_after)
