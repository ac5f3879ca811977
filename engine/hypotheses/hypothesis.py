"""What a single hypothesis provides, and the general one: any set of cells."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, Self

import numpy as np

from engine import words
from engine.arrays import Ints, Mask
from engine.axes import Space
from engine.language import message, say
from engine.space import Cell, Shape

# From (column, row) to (column, row), where cell (0, 0) has the corners (0, 0) and (1, 1).
Segment = Sequence[float]
NEVER, ALWAYS = (message("never"),), (message("always"),)


class Hypothesis(Hashable, Protocol):
    """A rule that labels every cell. It is immutable, and compares by value."""

    def says(self, cell: Cell) -> int:
        """Its label for one cell."""

    def mask(self, shape: Shape) -> Mask:
        """The cells where it says 1."""

    def outline(self, shape: Shape) -> Sequence[Segment]:
        """The border between its two labels. The edge of the plane is no part of it."""

    def conditions(self, space: Space) -> tuple[str, ...]:
        """Its name: what must hold for it to say 1, or else `constant`'s word."""


def constant(label: object) -> tuple[str, ...]:
    """The conditions of a hypothesis that gives every cell the same label."""
    return tuple(map(say, ALWAYS if label else NEVER))


def rule(hypothesis: Hypothesis, space: Space, positive: str) -> str:
    """A hypothesis in words, such as "rain where Humidity ≥ 50 %" or "never rain"."""
    mask = hypothesis.mask(space.grid.shape)
    if not mask.any():
        return say("never {label}", label=positive)
    if mask.all():
        return say("always {label}", label=positive)
    conditions = words.all_of(hypothesis.conditions(space))
    return say("{label} where {conditions}", label=positive, conditions=conditions)


_OUTLINED = message("the plane is outlined")


class Masked(ABC):
    """What the hypotheses share that work out their cells once, for one shape."""

    @cached_property
    @abstractmethod
    def _mask(self) -> Mask:
        """The cells where it says 1."""

    def says(self, cell: Cell) -> int:
        return int(self._mask[cell])

    def mask(self, shape: Shape) -> Mask:
        return self._mask

    def outline(self, shape: Shape) -> Sequence[Segment]:
        return border_of(self._mask).tolist()


@dataclass(frozen=True)
class CellSet(Masked):
    """A hypothesis that is given by its cells."""

    bits: bytes
    shape: Shape
    # A message and its fields, since a cached hypothesis is shown in any language.
    condition: str
    fields: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, mask: Mask, condition: str = _OUTLINED, **fields: int) -> Self:
        shape = mask.shape[0], mask.shape[1]
        return cls(np.packbits(mask).tobytes(), shape, condition, tuple(fields.items()))

    @cached_property
    def _mask(self) -> Mask:
        bits = np.unpackbits(np.frombuffer(self.bits, np.uint8))
        return bits[: self.shape[0] * self.shape[1]].reshape(self.shape).view(bool)

    def conditions(self, space: Space) -> tuple[str, ...]:
        if self._mask.all() or not self._mask.any():
            return constant(self._mask.any())
        return (say(self.condition, **dict(self.fields)),)


def outline_of(hypotheses: Iterable[Hypothesis], shape: Shape) -> Sequence[Segment]:
    """The outlines of several hypotheses, with each segment once."""
    return sorted({tuple(segment) for each in hypotheses for segment in each.outline(shape)})


def border_of(mask: Mask) -> Ints:
    """The segments along the grid where a set of cells meets the other cells, one in each row."""
    column, first_row, last_row = _upright_runs(mask)
    row, first_column, last_column = _upright_runs(mask.T)
    upright = np.column_stack([column, first_row, column, last_row])
    level = np.column_stack([first_column, row, last_column, row])
    return np.vstack([upright, level])


def _upright_runs(mask: Mask) -> tuple[Ints, Ints, Ints]:
    ends = np.diff(mask[1:] != mask[:-1], prepend=False, append=False)
    # Ten times as fast as `nonzero` in two dimensions.
    columns, rows = np.divmod(np.flatnonzero(ends), ends.shape[1])
    return columns[::2] + 1, rows[::2], rows[1::2]
