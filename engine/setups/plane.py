"""The plane of a scene: its axes, its class and its points."""

from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass

from engine.axes import Names, Space
from engine.hypotheses.table import AnyClass
from engine.model import MAX_POINTS, Label, Number, validated
from engine.setups.base import Setup


class _Group(StrEnum):
    # That of a point that was given none. It equals "", but unlike a given "" it is not saved.
    NONE = ""


# A lesson may hold a million. As a Model, each would take five times the memory.
@dataclass(frozen=True, slots=True, config=ConfigDict(extra="forbid", str_min_length=0))
class Point:
    x: Number
    y: Number
    label: Label | None
    group: Annotated[str, Field(exclude_if=lambda group: group is _Group.NONE)] = _Group.NONE

    def revised(self, **changes: Any) -> Self:
        """A changed copy, validated like any other part of a lesson."""
        given = {"x": self.x, "y": self.y, "label": self.label}
        group = {} if self.group is _Group.NONE else {"group": self.group}
        return validated(type(self), given | group | changes)


class PlaneSetup(Setup):
    """The axes, the words for the labels, the class, and the points that were clicked in."""

    space: Space
    names: Names = Names()
    hypotheses: AnyClass
    points: tuple[Point, ...] = Field(default=(), max_length=MAX_POINTS)

    def check_points(self) -> None:
        x, y = self.space.x, self.space.y
        left, right, bottom, top = x.min, x.max, y.min, y.max
        for index, point in enumerate(self.points):
            if not (left <= point.x <= right and bottom <= point.y <= top):
                raise ValueError(
                    f"points[{index}] at ({point.x:g}, {point.y:g}) lies outside the axes, which "
                    f"run from {x.min:g} to {x.max:g} and from {y.min:g} to {y.max:g}"
                )
