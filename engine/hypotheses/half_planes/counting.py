"""The class of all half-planes on a grid, which is counted and searched without listing it."""

from typing import Self

import numpy as np

from engine.hypotheses.half_planes.families import Families
from engine.hypotheses.half_planes.runs import HalfPlaneRuns
from engine.hypotheses.half_planes.search import HalfPlaneSearch
from engine.space import Shape


class CountedHalfPlanes(HalfPlaneRuns):
    @classmethod
    def all(cls, shape: Shape) -> Self:
        table = Families(shape)
        return cls(table, np.arange(len(table.cuts)), 0 * table.cuts, table.cuts)

    def search(self) -> HalfPlaneSearch:
        return HalfPlaneSearch(self)
