"""The four strips along the inside of a true rectangle, and the tightest fit to a sample."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.batch.sampling import Sample, Sampler
from engine.batch.world import World
from engine.hypotheses.box import Box
from engine.space import as_typed
from engine.trials import Batch


class Strip(NamedTuple):
    """In the axes' units. Points fall evenly within a cell, so an edge may cut one."""

    left: float
    right: float
    bottom: float
    top: float

    def hits(self, sample: Sample) -> int:
        x, y = sample.places.T
        inside = (self.left <= x) & (x < self.right) & (self.bottom <= y) & (y < self.top)
        return int(inside.sum())


def _reach(masses: Ints, edges: Floats, wanted: float) -> float:
    """The place up to which the lines of cells hold that much mass."""
    ends = masses.cumsum()
    line = min(int(np.searchsorted(ends, wanted)), len(masses) - 1)
    share = 1 - (ends[line] - wanted) / masses[line]
    return float(edges[line] + share * (edges[line + 1] - edges[line]))


def four_strips(world: World, truth: Box, epsilon: float) -> tuple[Strip, ...]:
    """The left, right, bottom and top strip, each of probability ε/4. The truth must have more."""
    mass = world.mass.reshape(world.grid.shape)[truth.slices]
    xs = world.grid.x.edges[truth.left : truth.right + 2]
    ys = world.grid.y.edges[truth.bottom : truth.top + 2]
    wanted, columns, rows = epsilon / 4 * int(world.mass.sum()), mass.sum(axis=1), mass.sum(axis=0)
    whole = Strip(*map(float, (xs[0], xs[-1], ys[0], ys[-1])))
    return (
        whole._replace(right=_reach(columns, xs, wanted)),
        whole._replace(left=_reach(columns[::-1], xs[::-1], wanted)),
        whole._replace(top=_reach(rows, ys, wanted)),
        whole._replace(bottom=_reach(rows[::-1], ys[::-1], wanted)),
    )


def tightest(sample: Sample) -> Box:
    """The smallest box around the positive points."""
    return Box.around(sample.cells[sample.labels == 1])


def points_needed(world: World, size: int, epsilon: float, batch: Batch) -> Ints:
    """[trial] → after how many i.i.d. points the tightest fit's risk is at most ε, or size + 1.

    The truth must be a box, without noise. The fit then grows within it, and its risk only falls.
    """
    atoms, labels = Sampler(world).draw(batch.seed, size, batch.numbers)
    edges = []
    for lines, cells in zip(world.cells.T, world.grid.shape, strict=True):
        drawn = lines[atoms]
        end = np.maximum.accumulate(np.where(labels, drawn + 1, 0), axis=1)
        first = np.minimum.accumulate(np.where(labels, drawn, cells), axis=1)
        edges += [np.minimum(first, end), end]
    left, right, bottom, top = edges
    table = np.pad(world.cost.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    costs = table[right, top] - table[left, top] - table[right, bottom] + table[left, bottom]
    limit = as_typed(epsilon)
    # The costs begin with one point. Before it, the fit is empty.
    return np.asarray(world.exceeds(costs, limit).sum(axis=1) + (world.risk_at(0) > limit))
