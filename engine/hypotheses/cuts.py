"""Thresholds, intervals, stumps and corners: classes of boxes that reach the edge of the plane."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, get_args

import numpy as np

from engine.arrays import Ints
from engine.axes import AxisName, AxisSpec, Names, Space
from engine.bounds import halving_mistakes
from engine.hypotheses.box import EMPTY, Box
from engine.hypotheses.box_list import BoxList, crossed
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.hypothesis import Hypothesis, Segment
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say, say_n
from engine.options import Setting
from engine.space import Grid, Shape

Side = Literal["above", "below"]


class CutClass(HypothesisClass):
    # Of five points, one lies in the box around the other four.
    most_shattered: ClassVar[int | None] = 4

    def member_for(self, box: Box, grid: Grid) -> Hypothesis:
        """The smallest member that holds the box."""
        return (
            self.on(grid).after((box.left, box.bottom), 1).after((box.right, box.top), 1).smallest()
        )

    def card_names(self, members: Sequence[Hypothesis], space: Space) -> list[str]:
        def name(box: Hypothesis) -> str:
            assert isinstance(box, Box)
            limits = box.limits(space)
            return self._card_name(space, *limits[0][:2]) if limits else box.conditions(space)[0]

        return list(map(name, members))

    def _card_name(self, space: Space, axis: AxisSpec, limit: str) -> str:
        return limit if self.only_axis else ""


def _with_never(shape: Shape, *boxes: Ints) -> BoxList:
    return BoxList.of(shape, np.vstack([*boxes, [EMPTY]]))


def _strips(shape: Shape, axis: AxisName, spans: Ints) -> Ints:
    """The box that crosses the whole plane for each (first, last) cell on an axis."""
    if axis == "x":
        return crossed(spans, np.array([[0, shape[1] - 1]]))
    return crossed(np.array([[0, shape[0] - 1]]), spans)


def _rays(cells: int, side: Side) -> Ints:
    """The (first, last) cell on one side of each threshold."""
    cuts = np.arange(cells)
    if side == "above":
        return np.column_stack([cuts, np.full(cells, cells - 1)])
    return np.column_stack([np.zeros(cells, dtype=np.int64), cuts])


def _axis(name: str, about: str) -> Setting:
    def choices(option: object, space: Space, names: Names) -> Mapping[str, str]:
        return {"x": space.x.name, "y": space.y.name}

    return Setting(name, "Axis", choices, about=about, phrase=message("another axis"))


def _side(name: str, label: str, along: AxisName | None, about: str) -> Setting:
    """The side that says 1, along the given axis or else the class's only one."""

    def choices(option: Any, space: Space, names: Names) -> Mapping[str, str]:
        axis = getattr(space, along or option.only_axis)
        if axis.attributes:
            ends = {"above": axis.max, "below": axis.min}
            return {side: "/".join(axis.values_at(end)) for side, end in ends.items()}
        return {
            "above": say("High {axis}", axis=axis.name),
            "below": say("Low {axis}", axis=axis.name),
        }

    return Setting(name, label, choices, about=about, phrase=message("label 1 on the other side"))


_THRESHOLD_AXIS = _axis(message("Threshold axis"), "The axis that a threshold cuts in two.")
_THRESHOLD_SIDE = _side(
    message("Threshold side"), "Says 1 at", None, "The side of the cut that gets label 1."
)


class Thresholds(CutClass):
    """Thresholds on one axis and in one direction, with "always" and "never"."""

    kind: Literal["thresholds"]
    axis: Annotated[AxisName, _THRESHOLD_AXIS] = "x"
    positive: Annotated[Side, _THRESHOLD_SIDE] = "above"

    name = message("Thresholds")
    noun = message("thresholds")
    is_nested = True

    def counted(self, size: int) -> str:
        return say_n("{n} threshold", "{n} thresholds", size)

    def build(self, grid: Grid) -> VersionSpace:
        spans = _rays(getattr(grid, self.axis).cells, self.positive)
        return _with_never(grid.shape, _strips(grid.shape, self.axis, spans))

    def tree_depth(self, grid: Grid) -> int:
        return halving_mistakes(self.size(grid))

    @property
    def only_axis(self) -> AxisName:
        return self.axis

    def outline(self, members: Iterable[Hypothesis], shape: Shape) -> Sequence[Segment]:
        """One line each. Those of "always" and "never" lie on the edge of the plane."""
        cuts = (self._cut(member, shape) for member in members)
        return [(c, 0, c, shape[1]) if self.axis == "x" else (0, c, shape[0], c) for c in cuts]

    def in_reading_order(self, members: list[Hypothesis], shape: Shape) -> list[Hypothesis]:
        return sorted(members, key=lambda member: self._cut(member, shape))

    def _cut(self, member: Hypothesis, shape: Shape) -> int:
        cells, across = shape if self.axis == "x" else shape[::-1]
        assert isinstance(member, Box)
        width = member.area // across
        return cells - width if self.positive == "above" else width


_INTERVAL_AXIS = _axis(message("Interval axis"), "The axis on which the interval lies.")


class Intervals(CutClass):
    """A run of cells on one axis, or none."""

    kind: Literal["intervals"]
    axis: Annotated[AxisName, _INTERVAL_AXIS] = "x"

    name = message("Intervals")
    noun = message("intervals")

    def counted(self, size: int) -> str:
        return say_n("{n} interval", "{n} intervals", size)

    def build(self, grid: Grid) -> VersionSpace:
        spans = np.column_stack(np.triu_indices(getattr(grid, self.axis).cells))
        return _with_never(grid.shape, _strips(grid.shape, self.axis, spans))

    @property
    def only_axis(self) -> AxisName:
        return self.axis


class Stumps(CutClass):
    """Thresholds on either axis, in either direction."""

    kind: Literal["stumps"]

    name = message("Stumps")
    noun = message("stumps")

    def counted(self, size: int) -> str:
        return say_n("{n} stump", "{n} stumps", size)

    def build(self, grid: Grid) -> VersionSpace:
        boxes = (
            _strips(grid.shape, axis, _rays(getattr(grid, axis).cells, side))
            for axis in get_args(AxisName)
            for side in get_args(Side)
        )
        return _with_never(grid.shape, *boxes)

    def tree_depth(self, grid: Grid) -> int:
        return halving_mistakes(max(grid.shape) + 1)

    def _card_name(self, space: Space, axis: AxisSpec, limit: str) -> str:
        initials = space.x.name[:1], space.y.name[:1]
        letters = initials if all(initials) and initials[0] != initials[1] else ("x", "y")
        return f"{letters[axis is not space.x]} {limit}"


_ACROSS = _side(
    message("Horizontal side"), "Says 1 at", "x", "Whether the corner lies left or right."
)
_UP = _side(message("Vertical side"), "and", "y", "Whether the corner lies low or high.")


class Corners(CutClass):
    """A threshold on each axis, both to be met."""

    kind: Literal["corners"]
    x: Annotated[Side, _ACROSS] = "above"
    y: Annotated[Side, _UP] = "below"

    name = message("Corners")
    noun = message("corners")

    def counted(self, size: int) -> str:
        return say_n("{n} corner", "{n} corners", size)

    def build(self, grid: Grid) -> VersionSpace:
        boxes = crossed(_rays(grid.x.cells, self.x), _rays(grid.y.cells, self.y))
        return _with_never(grid.shape, boxes)

    def tree_depth(self, grid: Grid) -> int:
        return sum(map(halving_mistakes, grid.shape))
