"""The `half-planes` of a lesson, which are counted and searched without listing them."""

from functools import lru_cache
from typing import Literal, Self

import numpy as np

from engine.bounds import halving_mistakes
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.half_planes.families import Families, directions
from engine.hypotheses.half_planes.runs import HalfPlaneRuns
from engine.hypotheses.half_planes.search import HalfPlaneSearch
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say_n
from engine.model import LessonError
from engine.space import Grid, Shape


class CountedHalfPlanes(HalfPlaneRuns):
    @classmethod
    def all(cls, shape: Shape) -> Self:
        table = Families(shape)
        return cls(table, np.arange(len(table.cuts)), 0 * table.cuts, table.cuts)

    def search(self) -> HalfPlaneSearch:
        return HalfPlaneSearch(self)


# The table of ranks grows with the square of the cells, and takes 40 MB at this many.
MOST_CELLS = 64 * 64


class HalfPlanes(HypothesisClass):
    kind: Literal["half-planes"]

    name = message("Half-planes")
    noun = message("half-planes")
    has_lines = True
    outlined = 48
    # Radon: any four points fall into two sets whose convex hulls meet.
    most_shattered = 3
    most_charted = 174

    def counted(self, size: int) -> str:
        return say_n("{n} half-plane", "{n} half-planes", size)

    def build(self, grid: Grid) -> VersionSpace:
        self.check(grid)
        return CountedHalfPlanes.all(grid.shape)

    def check(self, grid: Grid) -> None:
        if grid.x.cells * grid.y.cells > MOST_CELLS:
            raise LessonError(
                f"Half-planes work on up to {MOST_CELLS:,} cells, such as 64 × 64, and this grid "
                f"has {grid.x.cells} × {grid.y.cells}. Use a coarser grid.",
                remedy="coarsen",
            )

    def size(self, grid: Grid) -> int:
        return _size(grid.shape)

    def tree_depth(self, grid: Grid) -> int:
        # A line that turns a little from an axis passes the cells one by one, like a threshold.
        return halving_mistakes(grid.x.cells * grid.y.cells + 1)


@lru_cache(maxsize=8)
def _size(shape: Shape) -> int:
    return 2 * int(directions(shape)[1].sum())
