"""From a scene to the labellings of its points, and to the dimensions of its class."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.cache import cached
from engine.hypotheses.contract import HypothesisClass
from engine.online import dimensions
from engine.online.dimensions import Between
from engine.progress import Progress, no_progress, piece_of
from engine.results.reports import Report, class_count
from engine.setups.plane import PlaneSetup
from engine.space import Grid
from engine.topics.shatter.labellings import Labellings
from engine.topics.shatter.reasons import Reason, Tie, costly_tie, reason_for
from engine.topics.shatter.setup import ShatterSetup

_SEARCHED_CORNER = 8


class ShatterResult:
    def __init__(self, setup: ShatterSetup) -> None:
        points, grid = setup.points[: setup.traits.most_points], setup.space.grid
        self.places = tuple((point.x, point.y) for point in points)
        self.hypotheses = H = setup.hypotheses.on(grid)
        self.cells = cells = grid.cells_of(*np.reshape(self.places, (-1, 2)).T)
        self.labellings = dimensions.labellings(H, cells)
        self.impossible = [labels for labels, fit in self.labellings.items() if fit is None]
        given = Labellings(H, cells)
        # Why the last impossible labelling is impossible.
        self.reason: Reason | None = None
        self.tie: Tie | None = None
        if self.impossible:
            labels = dict(enumerate(self.impossible[-1]))
            self.reason = reason_for(setup.hypotheses, grid, cells, given, labels)
            # The search is quick where the class bounds it, and other classes need no more.
            is_bounded = setup.hypotheses.most_shattered is not None
            vc = (vc_dimension(setup) or 0) if is_bounded else min(H.size - 1, 1)
            self.tie = costly_tie(setup.hypotheses, cells, given, vc)


class Measures(NamedTuple):
    hypotheses: int
    vc: int | None
    littlestone: Between


def measure(setup: PlaneSetup, progress: Progress = no_progress) -> Measures:
    return _measure(setup.hypotheses, setup.space.grid, progress=progress)


@cached
def _measure(spec: HypothesisClass, grid: Grid, *, progress: Progress) -> Measures:
    if spec.is_unrestricted:
        cells = grid.x.cells * grid.y.cells
        return Measures(spec.size(grid), cells, Between(cells, cells))
    H, vc = spec.on(grid), _vc_dimension(spec, grid, progress=piece_of(progress, 0, 3))
    found = dimensions.littlestone_dimension(H, spec.tree_depth(grid), piece_of(progress, 1, 3))
    if found.exact is None and spec.has_lines:
        # A mistake tree on a corner of the grid is one on the whole grid too.
        corner = spec.build(_at_most(grid, _SEARCHED_CORNER))
        low = dimensions.littlestone_dimension(corner, 0, piece_of(progress, 2, 3)).low
        found = found._replace(low=max(found.low, low))
    return Measures(H.size, vc, found)


def vc_dimension(setup: PlaneSetup, progress: Progress = no_progress) -> int | None:
    """That of the scene's class on its grid, or None past the search budget."""
    return _vc_dimension(setup.hypotheses, setup.space.grid, progress=progress)


@cached
def _vc_dimension(spec: HypothesisClass, grid: Grid, *, progress: Progress) -> int | None:
    if known := spec.known_vc_dimension():
        return known
    most = spec.most_shattered
    H = spec.build(_at_most(grid, most + 1)) if most else spec.on(grid)
    return dimensions.vc_dimension(H, most, progress)


def _at_most(grid: Grid, cells: int) -> Grid:
    return Grid(*(replace(axis, cells=min(axis.cells, cells)) for axis in (grid.x, grid.y)))


def analysis(setup: PlaneSetup, progress: Progress = no_progress) -> Report:
    """The size and the dimensions of the class of a scene in any view."""
    size, vc, littlestone = measure(setup, progress)
    return Report.of(
        {
            "hypotheses": class_count(setup, size),
            "vc_dimension": vc,
            "littlestone_dimension": littlestone.exact,
            "littlestone_bounds": list(littlestone),
        }
    )


def report(setup: ShatterSetup, progress: Progress = no_progress) -> Report:
    result = ShatterResult(setup)
    counts = {
        "points": len(result.places),
        "labellings": len(result.labellings),
        "possible": len(result.labellings) - len(result.impossible),
    }
    return Report.of(analysis(setup, progress).data | counts)
