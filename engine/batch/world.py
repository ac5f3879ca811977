"""A world: where points fall, and how they are labelled."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.randomness import Stream, uniforms
from engine.space import Grid


class Sample(NamedTuple):
    xs: Floats
    ys: Floats
    cells: Ints
    labels: Ints


@dataclass(frozen=True, eq=False)
class World:
    grid: Grid
    # D in whole numbers, so that sums of it are exact.
    mass: Ints
    truth: Mask
    noise: float = 0

    def sample(self, seed: int, size: int) -> Sample:
        """i.i.d. points. A larger sample begins with the smaller one."""
        where, across, up, _ = uniforms(seed, Stream.WORLD, size, 4).T
        ends = self.mass.ravel().cumsum()
        places = np.searchsorted(ends, (where * ends[-1]).astype(np.int64), side="right")
        columns, rows = np.divmod(places, self.grid.y.cells)
        cells = np.column_stack([columns, rows])
        xs, ys = self.grid.x.within(columns, across), self.grid.y.within(rows, up)
        return Sample(xs, ys, cells, self.labels(cells, seed))

    def labels(self, cells: Ints, seed: int) -> Ints:
        """The truth in each cell, flipped where that round's noise says so."""
        flipped = uniforms(seed, Stream.WORLD, len(cells), 4)[:, 3] < self.noise
        return (self.truth[cells[:, 0], cells[:, 1]] ^ flipped).astype(np.int64)
