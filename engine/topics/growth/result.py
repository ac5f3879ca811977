"""From a scene to the number of labellings of its first points, and to its class on finer grids."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from engine.axes import Space
from engine.hypotheses.hypothesis import Hypothesis
from engine.model import LessonError
from engine.online.dimensions import Between
from engine.progress import Progress, no_progress, piece_of
from engine.results.reports import Report, class_count, table, table_of
from engine.topics.growth.setup import GrowthSetup
from engine.topics.shatter.labellings import Labellings, Labels, sauer
from engine.topics.shatter.reasons import Reason, costly_tie, from_all_positives, reason_for
from engine.topics.shatter.result import Measures, measure, vc_dimension


class GrowthResult:
    def __init__(self, setup: GrowthSetup, progress: Progress = no_progress) -> None:
        points = setup.points[: setup.traits.most_points]
        self._spec, self._grid = spec, grid = setup.hypotheses, setup.space.grid
        self.places = np.reshape([(point.x, point.y) for point in points], (-1, 2))
        self.cells = grid.cells_of(*self.places.T)
        # The labels that the points carry.
        self.labels = {i: point.label for i, point in enumerate(points) if point.label is not None}
        self.hypotheses = spec.on(grid)
        self.vc = vc = vc_dimension(setup, piece_of(progress, 0, 2))
        self._given = Labellings(self.hypotheses, self.cells, piece_of(progress, 1, 2))
        # Both run from one point on. Without the VC dimension there is no bound.
        self.counts = self._given.counts()
        self.bounds = None if vc is None else [sauer(m + 1, vc) for m in range(len(points))]
        # How many of the first points are shattered.
        self.shattered = sum(count == 2**m for m, count in enumerate(self.counts, 1))
        self.tie = costly_tie(spec, self.cells, self._given, 1 if vc is None else vc)

    def first_failure(self) -> Reason | None:
        """Why the doubling stops where it does."""
        missing = self._given.first_missing()
        return self._reason(self._given.conflict(missing)) if missing else None

    def _reason(self, impossible: Labels) -> Reason:
        return reason_for(self._spec, self._grid, self.cells, self._given, impossible)

    def verdict(self) -> Reason | Hypothesis:
        """The smallest member that gives the points their own labels, or why there is none."""
        if not self._given.gives(self.labels):
            return from_all_positives(self._reason(self.labels), self.cells, self.labels)
        values = np.array([*self.labels.values()], dtype=np.int64)
        return self.hypotheses.agreeing_with(self.cells[[*self.labels]], values).smallest()


class GridMeasures(NamedTuple):
    space: Space
    measures: Measures


def finer_grids(setup: GrowthSetup, progress: Progress = no_progress) -> list[GridMeasures]:
    """The class on 2 × 2, 4 × 4, … cells, where it can be built, or else on the scene's grid."""
    sides = [2**power for power in range(1, setup.growth.finest.bit_length())]
    found: list[GridMeasures] = []
    for index, side in enumerate(sides):
        with suppress(LessonError):
            finer = setup.revised(space=setup.space.square(side))
            measures = measure(finer, piece_of(progress, index, len(sides)))
            if found and setup.hypotheses.most_shattered:
                # For boxes and lines, a mistake tree on a grid is one on its refinement too.
                low, high = measures.littlestone
                low = max(low, found[-1].measures.littlestone.low)
                measures = measures._replace(littlestone=Between(low, high))
            found.append(GridMeasures(finer.space, measures))
    return found or [GridMeasures(setup.space, measure(setup, progress))]


def report(setup: GrowthSetup, progress: Progress = no_progress) -> Report:
    result = GrowthResult(setup, progress)
    data = {"labellings": result.counts, "sauer": result.bounds, "vc_dimension": result.vc}
    rows = [
        (m, count, result.bounds and result.bounds[m - 1], 2**m)
        for m, count in enumerate(result.counts, 1)
    ]
    text = table(("points", "labellings", "Sauer", "2^m"), rows)
    if "grids" not in setup.chosen_steps:
        return Report(data, text)
    grids = [
        {
            "cells": list(space.grid.shape),
            "hypotheses": class_count(setup, size),
            "littlestone_bounds": list(littlestone),
            "vc_dimension": vc,
        }
        for space, (size, vc, littlestone) in finer_grids(setup, progress)
    ]
    return Report({**data, "grids": grids}, f"{text}\n\n{table_of(grids)}")
