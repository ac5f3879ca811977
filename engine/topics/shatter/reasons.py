"""Why a class cannot give some labellings: a reason for one, and points that lie badly for many."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.hypotheses.box import EMPTY, Box
from engine.hypotheses.contract import HypothesisClass
from engine.space import Grid
from engine.topics.shatter.labellings import Labellings, Labels

Kind = Literal[
    # Two points with different labels lie in one cell.
    "cell",
    # Every member that holds the positives holds the one negative: it lies past the positive,
    # between the two, in the box around them, or elsewhere in the least member that holds them.
    "past",
    "between",
    "box",
    "forced",
    # The convex hulls of the two labels meet: a point lies on a segment or within a triangle, or
    # two segments cross.
    "segment",
    "triangle",
    "crossing",
    # The class has no simpler reason than that each member errs on one of the points.
    "none",
]


class Reason(NamedTuple):
    kind: Kind
    # No member gives these labels, and `reason_for` names no more of them than that takes.
    labels: Labels
    # Cells that every member holds if it holds the positives. The negative is among them.
    forced: Box | None = None

    def labelled(self, label: int) -> list[int]:
        return [index for index, own in self.labels.items() if own == label]


def reason_for(
    spec: HypothesisClass, grid: Grid, cells: Ints, given: Labellings, impossible: Labels
) -> Reason:
    reason = Reason("none", given.conflict(impossible))
    positives, negatives = cells[reason.labelled(1)], cells[reason.labelled(0)]
    fewer, more = sorted([len(positives), len(negatives)])
    if fewer == more == 1 and (positives == negatives).all():
        return reason._replace(kind="cell")
    if spec.has_lines:
        return reason._replace(
            kind="crossing" if fewer == 2 else "segment" if more == 2 else "triangle"
        )
    if spec.most_shattered is None or len(negatives) != 1 or not fewer:
        return reason
    around = Box.around(positives)
    negative, forced = tuple(negatives[0].tolist()), _forced(spec, grid, positives, around)
    if not forced.says(negative):
        return reason
    kind: Kind = "box" if around.says(negative) else "forced"
    if axis := spec.only_axis:
        along = "xy".index(axis)
        is_level = negative[along] in positives[:, along]
        kind = "forced" if is_level else "past" if len(positives) == 1 else "between"
    return Reason(kind, reason.labels, forced)


def from_all_positives(reason: Reason, cells: Ints, labels: Labels) -> Reason:
    """A reason about a box that argues from every positive, as the textbook's proof does."""
    positives = [index for index, label in labels.items() if label]
    if reason.kind != "box" or (around := Box.around(cells[positives])) == reason.forced:
        return reason
    return Reason("forced", {i: labels[i] for i in sorted({*positives, *reason.labels})}, around)


def _forced(spec: HypothesisClass, grid: Grid, positives: Ints, around: Box) -> Box:
    """The least member that holds the positives if there is one, and else the box around them."""
    least = spec.member_for(around, grid)
    if not isinstance(least, Box):
        return EMPTY
    corners = [least.left, least.bottom], [least.right, least.top]
    codes = Labellings(spec.on(grid), np.vstack([corners, positives])).codes
    all_ones = 2 ** len(positives) - 1
    return least if np.count_nonzero(codes & all_ones == all_ones) == 1 else around


class Tie(NamedTuple):
    """Points that lose labellings because they share a cell, a column, a row or a line."""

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
