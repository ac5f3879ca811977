"""S and G on the plane: their outlines, on the way from one round to the next, and their names."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from engine.arrays import Floats
from engine.hypotheses.box import EMPTY, Box
from engine.hypotheses.hypothesis import Hypothesis
from engine.space import Shape
from gui.frames.concept_parts import NameTag, NameTags, Outline, Outlines
from gui.frames.geometry import Plane
from gui.views.online.concepts.drawing import Side

_PITCH = 4
_MOST_NAMED = 6
# A name's distance from the corner of its outline, and from any point or other name.
_TAG_MARGIN, _TAG_CLEARANCE = 17, 31
_DIAGONALS = (-1, 1), (1, 1), (1, -1), (-1, -1)


def _may_touch(one: Hypothesis, other: Hypothesis) -> bool:
    if isinstance(one, Box) and isinstance(other, Box):
        return any(a == b for a, b in zip(one, other, strict=True))
    return True


def _at_rest(plane: Plane, sides: Sequence[Side], are_lines: bool) -> list[list[Outline]]:
    """An outline lies a little within any earlier one that it would touch, so G comes first."""
    drawn = [[member for member in side.shown if member != EMPTY] for side in sides]
    members, depths = [member for side in drawn for member in side], list[int]()
    for member in members:
        touched = (
            d for d, other in zip(depths, members, strict=False) if _may_touch(member, other)
        )
        depths.append(max(touched, default=-1) + 1)
    cell = min(plane.area.width / plane.space.x.cells, plane.area.height / plane.space.y.cells)
    pitch = 0 if are_lines else min(_PITCH, 0.36 * cell / (max(depths, default=0) + 1))
    insets = (pitch * (depth + 0.4) for depth in depths)
    found = []
    for side, shown in zip(sides, drawn, strict=True):
        stroke = side.stroke
        if are_lines and len(shown) > 3:
            stroke = stroke._replace(width=stroke.width * 0.4)
        found.append([Outline(member, stroke, next(insets)) for member in shown])
    return found


def _holds(outer: Hypothesis, inner: Hypothesis) -> bool:
    if not (isinstance(outer, Box) and isinstance(inner, Box)):
        return False
    return bool(outer.says((inner.left, inner.bottom)) and outer.says((inner.right, inner.top)))


def moving(
    plane: Plane, before: Sequence[Side], now: Sequence[Side], change: float, are_lines: bool
) -> Outlines:
    """A new box slides out of the old one that it came from. All else fades."""
    ends = _at_rest(plane, now, are_lines)
    if change == 1:
        return Outlines(plane, tuple(outline for side in ends for outline in side))
    drawn = []
    for old, new in zip(_at_rest(plane, before, are_lines), ends, strict=True):
        used = set()
        for outline in new:
            own = outline.hypothesis
            same = [each for each in old if each.hypothesis == own]
            kin = [o for o in old if _holds(o.hypothesis, own) or _holds(own, o.hypothesis)]
            if start := next(iter(same + kin), None):
                used.add(start)
                inset = start.inset + change * (outline.inset - start.inset)
                moved = outline._replace(origin=start.hypothesis, to_go=1 - change)
                drawn.append(moved._replace(inset=inset) if isinstance(own, Box) else outline)
            else:
                drawn.append(outline._replace(opacity=change))
        drawn += [each._replace(opacity=1 - change) for each in old if each not in used]
    return Outlines(plane, tuple(drawn))


@lru_cache(maxsize=64)
def _corners(members: tuple[Hypothesis, ...], shape: Shape) -> list[list[tuple[int, ...]]]:
    """For each member, its corners with their diagonals. Those that fewest others share lead."""
    masks = [member.mask(shape) for member in members]
    shared, found = np.sum(masks, axis=0), []
    for mask in masks:
        cells = np.argwhere(mask)
        ends = [(*cells[(cells @ way).argmax()].tolist(), *way) for way in _DIAGONALS if len(cells)]
        found.append(sorted(ends, key=lambda end: shared[end[:2]]))
    return found


def _places(plane: Plane, side: Side, index: int, are_lines: bool) -> Iterator[tuple[float, float]]:
    """On the stage, where a member's name may stand, from the best place on."""
    shape, area = plane.space.grid.shape, plane.area
    if are_lines:
        for x, y, end_x, end_y in side.shown[index].outline(shape):
            for share in 0.1, 0.9, 0.25, 0.75:
                yield plane.corner_to_stage(x + share * (end_x - x), y + share * (end_y - y))
        return
    corners = _corners(tuple(side.shown), shape)[index]
    # Within a corner, or else astride it.
    for margin in _TAG_MARGIN, 0, -8:
        for column, row, right, up in corners:
            x, y = plane.corner_to_stage(column + (right > 0), row + (up > 0))
            x, y = x - right * 1.15 * margin, y + up * margin
            if area.grown(-8).holds(x, y):
                yield x, y


def names(plane: Plane, sides: Sequence[Side], points: Floats, are_lines: bool) -> NameTags:
    """`points` are rows of x and y, which no name may cover. One without room is left out."""
    taken, tags, area = np.column_stack(plane.to_stage(*points.T)), [], plane.area
    for side in reversed(sides):
        for index in range(len(side.shown) if side.boundary.size <= _MOST_NAMED else 0):
            for x, y in _places(plane, side, index, are_lines):
                if (np.hypot(*(taken - (x, y)).T) >= _TAG_CLEARANCE).all():
                    taken = np.vstack([taken, (x, y), (x - 8, y), (x + 8, y)])
                    across, up = (x - area.left) / area.width, (area.bottom - y) / area.height
                    tags.append(NameTag(across, up, side.name(index), side.stroke.ink))
                    break
    return NameTags(plane, tuple(tags))
