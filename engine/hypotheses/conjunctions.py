"""Conjunctions over attributes: each attribute has one given value or any, as in Mitchell."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

import numpy as np

from engine.arrays import Mask
from engine.axes import Space
from engine.hypotheses.bit_matrix import MOST_BITS, BitMatrix
from engine.hypotheses.box import Box
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.hypothesis import Hypothesis, Masked
from engine.language import message, say_n
from engine.model import LessonError
from engine.space import Grid, Shape


@dataclass(frozen=True)
class Conjunction(Masked):
    # How many values each attribute has: those across, then those up.
    sizes: tuple[int, ...]
    # The value that each attribute must have, or None for any. The whole is None for "never".
    wanted: tuple[int | None, ...] | None
    shape: Shape

    @cached_property
    def _mask(self) -> Mask:
        inside = np.zeros(self.sizes, dtype=bool)
        if self.wanted is not None:
            inside[tuple(slice(None) if value is None else value for value in self.wanted)] = True
        return inside.reshape(self.shape)

    def conditions(self, space: Space) -> tuple[str, ...]:
        if self.wanted is None:
            return ("∅",)
        pairs = zip(space.attributes, self.wanted, strict=True)
        values = ("?" if value is None else attribute.values[value] for attribute, value in pairs)
        return (f"⟨{', '.join(values)}⟩",)


class Conjunctions(HypothesisClass):
    kind: Literal["conjunctions"]

    name = message("Conjunctions")
    noun = message("conjunctions")
    needs_attributes = True
    # Their outlines fall into many pieces, which would pass for the lines between cells.
    outlined = 0

    def counted(self, size: int) -> str:
        return say_n("{n} conjunction", "{n} conjunctions", size)

    def size(self, grid: Grid) -> int:
        if not (grid.x.attribute_sizes and grid.y.attribute_sizes):
            raise LessonError(
                "Conjunctions need attributes on both axes, in place of numbers.",
                remedy="attributes",
            )
        size = math.prod(map(len, _choices(grid))) + 1
        if size > (most := MOST_BITS // math.prod(grid.shape)):
            raise LessonError(
                f"These attributes give {size:,} conjunctions, and on {grid.x.cells} × "
                f"{grid.y.cells} cells the limit is {most:,}. Remove an attribute or some values.",
                remedy="coarsen",
            )
        return size

    def build(self, grid: Grid) -> BitMatrix:
        self.check(grid)
        sizes = grid.x.attribute_sizes + grid.y.attribute_sizes
        members = (Conjunction(sizes, each, grid.shape) for each in product(*_choices(grid)))
        return BitMatrix.of(grid.shape, [*members, Conjunction(sizes, None, grid.shape)])

    def member_for(self, box: Box, grid: Grid) -> Hypothesis:
        """The most specific member that holds the box."""
        cells = np.argwhere(box.mask(grid.shape))
        return self.on(grid).agreeing_with(cells, np.ones(len(cells), dtype=np.int64)).smallest()

    def member_with(self, mask: Mask, grid: Grid) -> Hypothesis | None:
        nearest = self.on(grid).listing().nearest(mask)
        return nearest if (nearest.mask(grid.shape) == mask).all() else None

    def card_names(self, members: Sequence[Hypothesis], space: Space) -> list[str]:
        return [member.conditions(space)[0] for member in members]


def _choices(grid: Grid) -> list[list[int | None]]:
    """What each attribute may be asked to be. To ask for an only value is to ask for any."""
    sizes = grid.x.attribute_sizes + grid.y.attribute_sizes
    return [[*range(size), None] if size > 1 else [None] for size in sizes]
