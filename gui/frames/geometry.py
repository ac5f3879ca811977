"""Places on the stage, in logical units that every screen and export scales."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from engine.axes import Space


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, reach: float) -> "Rect":
        return cls.centred(x, y, 2 * reach, 2 * reach)

    @classmethod
    def centred(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, width, height)

    @classmethod
    def holding(cls, *places: Iterable[float]) -> "Rect":
        """The smallest one that holds some places, such as two opposite corners."""
        xs, ys = zip(*places, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def at(self, across: Any, up: Any) -> tuple[Any, Any]:
        """The place at those shares of the width and the height, from the lower left."""
        return self.left + across * self.width, self.bottom - up * self.height

    def within(self, other: "Rect") -> "Rect":
        """The part of it that lies in another, which may be empty."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(left, top, max(right - left, 0), max(bottom - top, 0))

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Rect":
        return Rect(
            self.left + left, self.top + top, self.width - left - right, self.height - top - bottom
        )

    def grown(self, margin: float) -> "Rect":
        return self.inset(-margin, -margin, -margin, -margin)

    def moved(self, across: float, down: float) -> "Rect":
        return Rect(self.left + across, self.top + down, self.width, self.height)

    def row(self, offset: float, height: float) -> "Rect":
        return Rect(self.left, self.top + offset, self.width, height)

    def column(self, offset: float, width: float) -> "Rect":
        return Rect(self.left + offset, self.top, width, self.height)

    def towards(self, other: "Rect", share: float) -> "Rect":
        return Rect(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


class Window(NamedTuple):
    """The part of a plane that is in sight, as shares of its axes."""

    left: float
    right: float
    bottom: float
    top: float


WHOLE = Window(0, 1, 0, 1)
# A row of nested labels, and the least side of a plane that can spare one.
_LABEL_ROW, _LEAST_SPARING = 20, 240


@dataclass(frozen=True)
class Plane:
    """A feature space, placed on the stage. It converts numbers and arrays alike."""

    room: Rect
    # Every part on it is hashed in every frame, and a model is slow to hash.
    space: Space = field(hash=False)
    window: Window = WHOLE

    @cached_property
    def area(self) -> Rect:
        """Its room, less what the labels of three or more attributes need beyond the margins."""
        room = self.room
        left, below = (
            _LABEL_ROW * min(max(len(axis.attributes) - 2, 0), 3) * (side >= _LEAST_SPARING)
            for axis, side in ((self.space.y, room.width), (self.space.x, room.height))
        )
        return room.inset(left + 18 * bool(left), 0, 0, below) if left or below else room

    @property
    def whole(self) -> Rect:
        """Where the whole space lies. Zoomed in, it reaches beyond the area."""
        if self.window == WHOLE:
            return self.area
        area, (left, right, bottom, top) = self.area, self.window
        width, height = area.width / (right - left), area.height / (top - bottom)
        return Rect(area.left - left * width, area.top - (1 - top) * height, width, height)

    def to_stage(self, x: Any, y: Any) -> tuple[Any, Any]:
        across, up = self.space.x, self.space.y
        return self.whole.at(
            (x - across.min) / (across.max - across.min), (y - up.min) / (up.max - up.min)
        )

    def corner_to_stage(self, column: Any, row: Any) -> tuple[Any, Any]:
        """The lower left corner of a cell."""
        return self.whole.at(column / self.space.x.cells, row / self.space.y.cells)

    def from_stage(self, x: float, y: float) -> tuple[float, float]:
        """The nearest place in the space, in round numbers."""
        across, up = self.space.x, self.space.y
        area, whole = self.area, self.whole
        x_share = (min(max(x, area.left), area.right) - whole.left) / whole.width
        y_share = (whole.bottom - min(max(y, area.top), area.bottom)) / whole.height
        zoom = 1 / (self.window.right - self.window.left)
        return (
            across.rounded(across.min + x_share * (across.max - across.min), zoom),
            up.rounded(up.min + y_share * (up.max - up.min), zoom),
        )
