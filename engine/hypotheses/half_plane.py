"""The hypothesis that says 1 on one side of a straight line."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Self

import numpy as np

from engine import words
from engine.arrays import Ints, Mask
from engine.axes import AxisSpec, Space
from engine.hypotheses.box import Box
from engine.hypotheses.hypothesis import Segment, constant
from engine.language import spoken
from engine.space import Cell, Grid, Shape, as_typed

# (a, b, c) for the line a·column + b·row + c = 0, among the corners of the cells.
Line = tuple[float, float, float]


@dataclass(frozen=True)
class HalfPlane:
    """It says 1 in cell (i, j) if a·i + b·j + c ≥ 0. The numbers are whole, so that is exact."""

    a: int
    b: int
    c: int

    @classmethod
    def in_units(cls, grid: Grid, a: Fraction, b: Fraction, c: Fraction) -> Self:
        """The cells whose centres (x, y) have a·x + b·y + c ≥ 0."""
        (x, width), (y, height) = (
            (axis.exact_centre(0), axis.exact_centre(1) - axis.exact_centre(0))
            for axis in (grid.x, grid.y)
        )
        terms = a * width, b * height, a * x + b * y + c
        common = math.lcm(*(term.denominator for term in terms))
        return cls(*(int(term * common) for term in terms))

    @classmethod
    def left_of(cls, grid: Grid, start: tuple[float, float], end: tuple[float, float]) -> Self:
        """The line from one place to another, and all to the left of it."""
        x, y, end_x, end_y = map(as_typed, (*start, *end))
        return cls.in_units(grid, y - end_y, end_x - x, end_y * x - end_x * y)

    def says(self, cell: Cell) -> int:
        return int(self.a * int(cell[0]) + self.b * int(cell[1]) + self.c >= 0)

    def mask(self, shape: Shape) -> Mask:
        # Column by column in Python's integers, since a drawn line's may not fit numpy's.
        a, b, c, (columns, rows) = self.a, self.b, self.c, shape
        if b == 0:
            return np.repeat([[a * i + c >= 0] for i in range(columns)], rows, axis=1)
        reach = np.array([[max(min((a * i + c) // abs(b), rows), -rows)] for i in range(columns)])
        return np.arange(rows) >= -reach if b > 0 else np.arange(rows) <= reach

    def line(self, shape: Shape) -> Line:
        """The line that stands for it on stage. It says 1 where the sum is positive."""
        scale = max(abs(self.a), abs(self.b), abs(self.c), 1)
        return self.a / scale, self.b / scale, (2 * self.c - self.a - self.b) / (2 * scale)

    def outline(self, shape: Shape) -> Sequence[Segment]:
        return chord(self.line(shape), shape)

    def conditions(self, space: Space) -> tuple[str, ...]:
        return _conditions(self, space, spoken())


@dataclass(frozen=True)
class CentredHalfPlane(HalfPlane):
    """One that is drawn as the line in the middle of all that give the same cells."""

    def line(self, shape: Shape) -> Line:
        return _middle_line(self, shape)


def chord(line: Line, shape: Shape) -> list[Segment]:
    """The part of a line that lies within the plane, if there is any."""
    (a, b, c), (columns, rows) = line, shape
    corners = [(0, 0), (columns, 0), (columns, rows), (0, rows)]
    ends: list[float] = []
    for (x, y), (next_x, next_y) in zip(corners, corners[1:] + corners[:1], strict=True):
        here, there = a * x + b * y + c, a * next_x + b * next_y + c
        if (here < 0) != (there < 0):
            share = here / (here - there)
            ends += [x + share * (next_x - x), y + share * (next_y - y)]
    return [tuple(ends)] if ends else []


def _border_cells(mask: Mask) -> tuple[Ints, Ints]:
    """The cells with label 1, and with label 0, that have a neighbour with the other label."""
    border = np.zeros_like(mask)
    for marked, labels in (border, mask), (border.T, mask.T):
        changes = labels[1:] != labels[:-1]
        marked[1:] |= changes
        marked[:-1] |= changes
    return np.argwhere(border & mask), np.argwhere(border & ~mask)


@lru_cache(maxsize=1024)
def _middle_line(half_plane: HalfPlane, shape: Shape) -> Line:
    mask = half_plane.mask(shape)
    if mask.all() or not mask.any():
        return 0, 0, 1 if mask.any() else -1
    ones, zeros = (cells @ [1, 1j] + (0.5 + 0.5j) for cells in _border_cells(mask))
    # A normal must point within a right angle of each step from a 0 to a 1: take the middle one.
    known = complex(*HalfPlane.line(half_plane, shape)[:2])
    angles = np.angle(np.subtract.outer(ones, zeros) / known)
    normal = known / abs(known) * np.exp(0.5j * (angles.min() + angles.max()))
    middle = ((ones / normal).real.min() + (zeros / normal).real.max()) / 2
    return float(normal.real), float(normal.imag), -float(middle)


@lru_cache(maxsize=256)
def _conditions(half_plane: HalfPlane, space: Space, language: str) -> tuple[str, ...]:
    """The inequality with the fewest digits that gives exactly its cells, kept by language."""
    grid = space.grid
    mask = half_plane.mask(grid.shape)
    if mask.all() or not mask.any():
        return constant(mask.any())
    cells = np.argwhere(mask)
    box = Box.around(cells)
    if box.area == len(cells) and len(box.limits(space)) == 1:
        return box.conditions(space)
    if space.attributes:
        # A slanted line has no name in values, so it is written in the coordinates.
        space = Space(x=space.x.revised(name="x"), y=space.y.revised(name="y"))
    a, b, _ = _middle_line(half_plane, grid.shape)
    # Solved for the axis that the line crosses more steeply.
    if abs(a) * space.x.cells > abs(b) * space.y.cells:
        return (_inequality(space.x, space.y, mask, 1 if a > 0 else -1, -b / a),)
    return (_inequality(space.y, space.x, mask.T, 1 if b > 0 else -1, -a / b),)


def _inequality(solved: AxisSpec, free: AxisSpec, mask: Mask, sign: int, slope: float) -> str:
    """`mask` is indexed [solved, free], and the slope is in cells."""
    grid = Space(x=solved, y=free).grid
    ones, zeros = (
        [(grid.x.exact_centre(i), grid.y.exact_centre(j)) for i, j in cells.tolist()]
        for cells in _border_cells(mask)
    )
    widths = [axis.exact_centre(1) - axis.exact_centre(0) for axis in (grid.x, grid.y)]
    for rounded in _roundings(Fraction(slope) * widths[0] / widths[1]):
        # With this slope, any offset between the nearest centres of the two sides will do.
        low, high = (
            extreme(sign * (own - rounded * other) for own, other in centres)
            for extreme, centres in ((max, zeros), (min, ones))
        )
        if low < high:
            break
    offset = sign * next(value for value in _roundings((low + high) / 2) if low < value < high)
    added = f" {'−' if offset < 0 else '+'} {_written(abs(offset))}" if offset else ""
    return f"{solved.name} {'≥' if sign > 0 else '≤'} {_written(rounded)} × {free.name}{added}"


def _roundings(value: Fraction) -> Iterator[Fraction]:
    """A number to one significant digit, to two, and so on."""
    exponent = (Decimal(value.numerator) / value.denominator).adjusted()
    return (round(value, digits - exponent) for digits in count())


def _written(value: Fraction) -> str:
    decimal = (Decimal(value.numerator) / value.denominator).normalize()
    return words.decimal(decimal, "f" if -6 < decimal.adjusted() < 9 else "e")
