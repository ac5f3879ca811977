"""The parts of a frame that lie on a plane."""

from dataclasses import dataclass

import numpy as np

from engine.hypotheses.hypothesis import Hypothesis
from engine.setups.words import NoteShape
from gui.frames.geometry import Rect
from gui.frames.parts import Ink, OnPlane, Packed, Stroke

# The levels of a plane that is plain.
NO_VOTE = Packed.of(np.full((1, 1), 127, dtype=np.uint8))


@dataclass(frozen=True)
class Axes(OnPlane):
    # Only the frame, for a plane too small for ticks.
    bare: bool = False

    @property
    def bounds(self) -> Rect:
        area = self.plane.room
        return area.grown(4) if self.bare else area.inset(-98, -14, -40, -60)


@dataclass(frozen=True)
class Density(OnPlane):
    # For each cell, from 0 to 255 where it is greatest.
    levels: Packed


@dataclass(frozen=True)
class Hatch(OnPlane):
    mask: Packed
    ink: Ink = Ink.ERROR


@dataclass(frozen=True)
class Tag(OnPlane):
    """A few words in the middle of an area, left out if they do not fit in it."""

    room: Rect
    lines: tuple[str, ...]
    ink: Ink = Ink.TEXT


@dataclass(frozen=True)
class Shading(OnPlane):
    # For each cell, from 0 (all say 0) through 127 (a tie) to 254 (all say 1). None: nobody votes.
    levels: Packed | None


@dataclass(frozen=True)
class Lines(OnPlane):
    # For each stroke, rows of (column, row, column, row) between the corners of cells.
    strokes: tuple[tuple[Stroke, Packed], ...]


@dataclass(frozen=True)
class Region(OnPlane):
    hypothesis: Hypothesis
    stroke: Stroke
    filled: bool = True


@dataclass(frozen=True)
class Patch(OnPlane):
    """A tinted rectangle in the axes' units. Its edges need not follow the cells."""

    left: float
    right: float
    bottom: float
    top: float
    stroke: Stroke


@dataclass(frozen=True)
class Arrow(OnPlane):
    # As shares of the plane's width and height.
    tail: tuple[float, ...]
    tip: tuple[float, ...]
    stroke: Stroke
    name: str
    named_on_left: bool
    # How far before its tip it stops.
    gap: float = 0

    @property
    def name_place(self) -> tuple[float, float]:
        """On the stage, beside the arrow's middle."""
        tail, tip = (complex(*self.plane.whole.at(*end)) for end in (self.tail, self.tip))
        aside = (tip - tail) / (abs(tip - tail) or 1) * (-21j if self.named_on_left else 21j)
        return ((tail + tip) / 2 + aside).real, ((tail + tip) / 2 + aside).imag

    @property
    def bounds(self) -> Rect:
        ends = (self.plane.whole.at(*end) for end in (self.tail, self.tip))
        return Rect.holding(*ends).within(self.plane.area).grown(42)


@dataclass(frozen=True)
class Points(OnPlane):
    # Rows of x, y, label and whether it is ringed as an error.
    rows: Packed
    radius: float

    @property
    def bounds(self) -> Rect:
        places = self.rows.array[:, :2]
        corners = (self.plane.to_stage(*at.tolist()) for at in (places.min(0), places.max(0)))
        return Rect.holding(*corners).within(self.plane.area).grown(1.55 * self.radius + 4)


@dataclass(frozen=True)
class DensePoints(OnPlane):
    # Rows of x and y: a population whose labels are not yet known.
    rows: Packed
    ink: Ink = Ink.FAINT
    width: float = 5


@dataclass(frozen=True)
class Ghosts(OnPlane):
    # Rows of x and y, without a label to give away.
    rows: Packed
    first_number: int


@dataclass(frozen=True)
class Spot(OnPlane):
    """The point of this round, drawn large. Without a label, it shows a sign such as "?"."""

    x: float
    y: float
    label: int | None
    size: float = 1
    ring: Ink | None = None
    sign: str = "?"
    # Whether it hides what lies under it.
    opaque: bool = True

    @property
    def bounds(self) -> Rect:
        x, y = self.plane.to_stage(self.x, self.y)
        return Rect(x, y, 0, 0).within(self.plane.area).grown(34)


@dataclass(frozen=True)
class NumberedPoint(Spot):
    """A point that sentences name by its number, which is its `sign`."""

    @property
    def bounds(self) -> Rect:
        return super().bounds.grown(14)


@dataclass(frozen=True)
class Callout(OnPlane):
    """A few words beside a place; unless told, on the side that has more room."""

    x: float
    y: float
    lines: tuple[str, ...]
    ink: Ink = Ink.TEXT
    gap: float = 28
    on_left: bool | None = None
    drop: float = 0

    @property
    def is_on_left(self) -> bool:
        x, _ = self.plane.to_stage(self.x, self.y)
        return x > self.plane.area.centre[0] if self.on_left is None else self.on_left

    def bubble(self, width: float) -> Rect:
        """The box around the words, if it has that width."""
        area, (x, y) = self.plane.area, self.plane.to_stage(self.x, self.y)
        height = 23 * len(self.lines) + 10
        top = min(max(y + self.drop - height / 2, area.top + 4), area.bottom - height - 4)
        return Rect(x - self.gap - width if self.is_on_left else x + self.gap, top, width, height)

    @property
    def bounds(self) -> Rect:
        _, y = self.plane.to_stage(self.x, self.y)
        reach = 26 * len(self.lines) + 24
        return Rect(self.plane.area.left, y + self.drop - reach, self.plane.area.width, 2 * reach)


@dataclass(frozen=True)
class Remark(OnPlane):
    """A lecturer's note at a place, with a shape that may reach to another."""

    text: str
    at: tuple[float, float]
    to: tuple[float, float] | None
    macros: str = ""
    shape: NoteShape = "arrow"

    @property
    def bounds(self) -> Rect:
        """A ring may stand on the plane's edge."""
        return self.plane.area.grown(28)
