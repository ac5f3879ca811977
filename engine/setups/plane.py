"""The plane of a scene: its axes, its class and its points."""

from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass

from engine.model import Label, Number, validated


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
