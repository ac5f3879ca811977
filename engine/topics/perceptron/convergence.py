"""The Perceptron's passes over fixed points, with the numbers of its convergence proof."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints
from engine.model import MAX_POINTS
from engine.online.learners.perceptron import Margin, feature_rows
from engine.online.margins import widest_separator
from engine.progress import Progress, no_progress
from engine.space import Shape

# Without a separator no pass is the last, so the run is cut off.
PASSES_WITHOUT_SEPARATOR = 20


def margin_of(shape: Shape, cells: Ints, labels: Ints) -> Margin | None:
    """None unless both labels are there, and a line separates them."""
    if labels.all() or not labels.any():
        return None
    signed = np.unique(feature_rows(shape, cells) * (2 * labels[:, None] - 1), axis=0)
    widest = widest_separator(signed)
    return widest and Margin.of(shape, widest, int((signed * signed).sum(axis=1).max()))


@dataclass(frozen=True, eq=False)
class Convergence:
    # [k] → w after k mistakes, and the round of the k-th. Both start with k = 0.
    weights: Floats
    mistaken_rounds: Ints
    rounds: int
    passes: int
    # Whether the last pass had no mistake.
    settled: bool
    # R, the length of the longest z.
    radius: float
    margin: Margin | None

    @property
    def mistakes(self) -> int:
        return len(self.weights) - 1

    @cached_property
    def lengths(self) -> Floats:
        """[k] → ‖w‖, which is at most R√k."""
        return np.sqrt((self.weights**2).sum(axis=1))

    @cached_property
    def along(self) -> Floats:
        """[k] → w·w*, which is at least γk."""
        assert self.margin
        return self.weights @ np.array(self.margin.separator)


def converge(
    shape: Shape, cells: Ints, labels: Ints, margin: Margin | None, progress: Progress = no_progress
) -> Convergence:
    """Plays whole passes until one has no mistake, for at most as many rounds as any run has.

    It is the fast path of `WeightVector` against `Passes`, and keeps only the updates.
    """
    z, scale = feature_rows(shape, cells), shape[0] * shape[1]
    examples = np.column_stack([z, labels]).tolist()
    most = MAX_POINTS // max(len(examples), 1)
    most = most if margin else min(most, PASSES_WITHOUT_SEPARATOR)
    a = b = c = t = passes = 0
    updates, settled = [(a, b, c, t)], False
    while passes < most and not settled:
        progress(passes / most)
        passes, settled = passes + 1, True
        for across, up, constant, label in examples:
            t += 1
            if sign := label - (a * across + b * up + c * constant >= 0):
                a, b, c = a + sign * across, b + sign * up, c + sign * constant
                updates.append((a, b, c, t))
                settled = False
    table, radius = np.array(updates), math.sqrt((z * z).sum(axis=1).max(initial=0)) / scale
    return Convergence(table[:, :3] / scale, table[:, 3], t, passes, settled, radius, margin)
