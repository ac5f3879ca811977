"""The lanes of a race: a small plane for each learner."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.arrays import Floats
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import Layout
from gui.frames.parts import Legend, Part, Stroke, Text
from gui.frames.plane_parts import Axes, Lines, Shading
from gui.frames.points import dots, radius_for
from gui.frames.widths import width_of
from gui.views.online.known import Run

_HEADER, _GUTTER = 36, 20
# The width of a plane that reads best, over its height.
_SHAPE = 1.8
_AXES_LINE = 22


class Lane(NamedTuple):
    name: str
    stroke: Stroke
    # As far as the race has come. It may have ended earlier.
    run: Run

    @property
    def is_out(self) -> bool:
        return bool(self.run.conflict)


def lane_parts(
    lane: Lane, plane: Plane, rows: Floats, crowd: int, scores: tuple[str, str]
) -> Iterator[Part]:
    """`scores` is what stands beside its name: in full, and for a narrow lane."""
    drawing = lane.run.drawings[1]
    yield Shading(plane, drawing.levels)
    yield Lines(plane, drawing.lines)
    yield Axes(plane, bare=True)
    yield from dots(plane, rows, 0.8 * radius_for(crowd))
    header, (score, brief) = plane.area.row(-_HEADER, _HEADER - 4), scores
    if header.width < _score_width(score) + width_of(lane.name, 18, bold=True) + 38:
        score = brief
    room = _score_width(score)
    left, right = header.inset(0, 0, room + 8, 0), header.inset(header.width - room, 0, 0, 0)
    yield Legend(left, ((lane.stroke, lane.name),), strong=True, role="plane")
    yield Text(right, score, 20, lane.stroke.ink, True, "right", role="plane")


def _score_width(score: str) -> float:
    return width_of(score, 22, bold=True) + 4


def footer(layout: Layout) -> tuple[Rect, Rect]:
    """The areas of the axes' names and of the legend, under the lanes. Wide ones share a row."""
    legend = layout.legend_under(layout.plane_room)
    if legend.width > 1100:
        return legend.column(0, 480), legend.inset(490, 0, 0, 0)
    return legend.row(-_AXES_LINE, _AXES_LINE), legend


@lru_cache(maxsize=8)
def lane_areas(layout: Layout, count: int) -> Sequence[Rect]:
    """The area of each lane's plane, in as many columns as make the planes largest."""
    room = layout.plane_room
    room = room.inset(0, 0, 0, room.bottom - footer(layout)[0].top)

    def in_columns(columns: int) -> list[Rect]:
        width = (room.width + _GUTTER) / columns
        height = room.height / math.ceil(count / columns)
        cells = (divmod(index, columns) for index in range(count))
        return [
            room.row(row * height, height)
            .column(column * width, width)
            .inset(0, _HEADER, _GUTTER, 4)
            for row, column in cells
        ]

    choices = map(in_columns, range(1, count + 1))
    return max(choices, key=lambda areas: min(areas[0].width, _SHAPE * areas[0].height))
