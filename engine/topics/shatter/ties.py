"""Points that lose labellings because they share a cell, a column, a row or a line."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.hypotheses.contract import HypothesisClass
from engine.topics.shatter.labellings import Labellings


class Tie(NamedTuple):
    shared: Literal["cell", "column", "row", "line"]
    points: tuple[int, ...]


def costly_tie(spec: HypothesisClass, cells: Ints, given: Labellings, vc: int) -> Tie | None:
    """The first tie that costs labellings, if any does. Many ties cost nothing."""
    tie = next(_ties(spec, cells, given, vc), None) if vc else None
    if tie is None:
        return None
    # It names every point in that cell, or on that line.
    steps = cells - cells[tie.points[0]]
    across, up = steps[tie.points[1]]
    shares = ~steps.any(axis=1) if tie.shared == "cell" else steps @ (up, -across) == 0
    return Tie(tie.shared, tuple(np.flatnonzero(shares).tolist()))


def _ties(spec: HypothesisClass, cells: Ints, given: Labellings, vc: int) -> Iterator[Tie]:
    places = cells.tolist()
    # Those that share a column or a row.
    pairs = np.argwhere(np.triu((cells[None] == cells[:, None]).any(axis=2), 1)).tolist()
    yield from (Tie("cell", (a, b)) for a, b in pairs if places[a] == places[b])
    # Other classes than those of boxes and lines need not care for rows and columns.
    if spec.most_shattered is None:
        return
    level = [tie for pair in pairs if (tie := _in_line(places, tuple(pair)))]
    for tie in level:
        is_blind = spec.only_axis == ("x" if tie.shared == "column" else "y")
        if is_blind or (vc > 1 and given.count_on(tie.points) < 4):
            yield tie
    if vc < 3:
        return
    if spec.has_lines:
        across, up = np.moveaxis(cells[None] - cells[:, None], 2, 0)
        on_line = across[:, :, None] * up[:, None] == up[:, :, None] * across[:, None]
        for a, b, c in np.argwhere(on_line).tolist():
            if a < b < c:
                yield _in_line(places, (a, b, c)) or Tie("line", (a, b, c))
        return
    # A point on the edge of the box around two others would be free just outside it.
    for tie in level:
        for middle, end in tie.points, tie.points[::-1]:
            beyond = ((cells - cells[middle]) * (cells[end] - cells[middle]) <= 0).all(axis=1)
            if np.count_nonzero(beyond) > 1:
                yield tie


def _in_line(places: list[list[int]], points: tuple[int, ...]) -> Tie | None:
    columns, rows = ({places[index][axis] for index in points} for axis in (0, 1))
    if len(columns) == 1:
        return Tie("column", points)
    return Tie("row", points) if len(rows) == 1 else None
