"""The general finite class: a matrix with a bit for each cell and member."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import Listing
from engine.model import LessonError
from engine.space import Cell, Shape

MOST_BITS = 20_000_000
# Bits multiplied at a time. numpy first turns each into a number of eight bytes.
_BLOCK = 200_000


class BitMatrix(Listing):
    def __init__(self, members: Sequence[Hypothesis], bits: Mask, codes: Ints) -> None:
        """`members` and `bits`, indexed [column, row, member], are those of the whole class."""
        self.shape, self.size, self.nbytes = (bits.shape[0], bits.shape[1]), len(codes), bits.nbytes
        self._members, self._bits, self._codes = members, bits, codes

    @classmethod
    def of(cls, shape: Shape, hypotheses: Iterable[Hypothesis]) -> Self:
        """The class of these hypotheses, in their order. Of equal ones it keeps the first."""
        most = MOST_BITS // (shape[0] * shape[1])
        distinct: dict[bytes, Hypothesis] = {}
        for hypothesis in hypotheses:
            distinct.setdefault(hypothesis.mask(shape).tobytes(), hypothesis)
            if len(distinct) > most:
                raise LessonError(
                    f"On {shape[0]} × {shape[1]} cells this class can hold {most:,} hypotheses, "
                    "and it has more. Use a coarser grid.",
                    remedy="coarsen",
                )
        bits = np.frombuffer(b"".join(distinct), dtype=bool).reshape(-1, *shape)
        return cls([*distinct.values()], np.moveaxis(bits, 0, 2).copy(), np.arange(len(bits)))

    @property
    def codes(self) -> Ints:
        return self._codes

    def member(self, rank: int) -> Hypothesis:
        return self._members[self._codes[rank]]

    def select(self, ranks: Ints) -> Self:
        return type(self)(self._members, self._bits, self._codes[ranks])

    def say_one(self, cell: Cell) -> Mask:
        return self._bits[cell].take(self._codes)

    def sums(self, values: Ints) -> Ints:
        flat = values.reshape(-1, self.shape[0] * self.shape[1])
        sums = np.zeros((len(flat), self.size), dtype=np.int64)
        for cells, bits in self._blocks(np.flatnonzero(flat.any(axis=0))):
            sums += flat[:, cells] @ bits
        return sums.reshape(*values.shape[:-2], self.size)

    def coverage(self, weights: Floats | None) -> NDArray[Any]:
        blocks = self._blocks(np.arange(self.shape[0] * self.shape[1]))
        parts = [bits.sum(axis=1) if weights is None else bits @ weights for _, bits in blocks]
        return np.concatenate(parts).reshape(self.shape)

    def ignores(self, axis: int) -> bool:
        return bool((self._bits == self._bits.take([0], axis=axis)).all())

    def _rows(self) -> Mask:
        return self._bits.reshape(-1, self._bits.shape[2]).T[self._codes]

    def _blocks(self, cells: Ints) -> Iterator[tuple[Ints, Mask]]:
        """Some of the numbered cells at a time, with their bits as [cell, member]."""
        flat, step = self._bits.reshape(-1, self._bits.shape[2]), _BLOCK // (self.size + 1) + 1
        for start in range(0, len(cells), step):
            yield (some := cells[start : start + step]), flat[np.ix_(some, self._codes)]
