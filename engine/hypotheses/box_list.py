"""A listing of boxes. It keeps four edges for each, and sums cells through a summed-area table."""

from functools import cached_property
from itertools import product
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.box import Box
from engine.hypotheses.version_space import Listing
from engine.space import Cell, Shape


def crossed(x_spans: Ints, y_spans: Ints) -> Ints:
    """The box of each (first, last) column with each (first, last) row."""
    return np.hstack([x_spans.repeat(len(y_spans), axis=0), np.tile(y_spans, (len(x_spans), 1))])


class BoxList(Listing):
    def __init__(self, shape: Shape, edges: Ints) -> None:
        """`edges` has the rows left, right, bottom, top, and a column for each member, sorted."""
        self.shape = shape
        self.size = edges.shape[1]
        self.edges, self.nbytes = edges, 3 * edges.nbytes

    @classmethod
    def of(cls, shape: Shape, boxes: ArrayLike) -> Self:
        """The distinct boxes among those given."""
        edges = np.asarray(boxes, dtype=np.int64).reshape(-1, 4).T
        edges = edges[:, np.lexsort(edges[::-1])]
        first_of_its_kind = np.diff(edges, prepend=-2).any(axis=0)
        return cls(shape, np.ascontiguousarray(edges[:, first_of_its_kind]))

    def select(self, ranks: Ints) -> Self:
        return type(self)(self.shape, self.edges.take(ranks, axis=1))

    def distinct_cells(self) -> list[Cell]:
        left, right, bottom, top = self.edges
        rows = _distinct_lines(bottom, top, self.shape[1])
        return list(product(_distinct_lines(left, right, self.shape[0]), rows))

    def ignores(self, axis: int) -> bool:
        first, last = self.edges[2 * axis : 2 * axis + 2, self.areas > 0]
        return bool((last - first + 1 == self.shape[axis]).all())

    def extremes(self, general: bool) -> Self:
        """The largest box of those that are left is maximal, and rules out all within it."""
        is_empty = self.areas == 0
        if not general and is_empty.any():
            return self.select(np.flatnonzero(is_empty))
        sign = 1 if general else -1
        # How far each edge reaches outwards. The empty box lies within every other.
        reach = sign * np.where(is_empty, -1024, self.edges * [[-1], [1], [-1], [1]])
        rest, found = np.argsort(-sign * self.areas, kind="stable"), []
        reach = reach[:, rest].astype(np.int16)
        while len(rest):
            found.append(rest[0])
            beyond = (reach > reach[:, :1]).any(axis=0)
            rest, reach = rest[beyond], reach.compress(beyond, axis=1)
        return self.select(np.sort(found))

    def coverage(self, weights: Floats | None) -> NDArray[Any]:
        columns, rows = self.shape[0] + 1, self.shape[1] + 1
        lower_left, lower_right, upper_left, upper_right = (
            np.bincount(places, weights, minlength=columns * rows) for places in self._corners
        )
        changes = lower_left - lower_right - upper_left + upper_right
        return changes.reshape(columns, rows).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]

    def sums(self, values: Ints) -> Ints:
        *maps, columns, rows = values.shape
        table = np.zeros((*maps, columns + 1, rows + 1), dtype=np.int64)
        table[..., 1:, 1:] = values.cumsum(axis=-2).cumsum(axis=-1)
        flat = table.reshape(*maps, (columns + 1) * (rows + 1))
        lower_left, lower_right, upper_left, upper_right = self._corners
        sums = flat.take(upper_right, axis=-1)
        sums -= flat.take(upper_left, axis=-1)
        sums -= flat.take(lower_right, axis=-1)
        sums += flat.take(lower_left, axis=-1)
        return sums

    def member(self, rank: int) -> Box:
        return Box(*self.edges[:, rank].tolist())

    @cached_property
    def areas(self) -> Ints:
        left, right, bottom, top = self.edges
        return (right - left + 1) * (top - bottom + 1)

    @cached_property
    def codes(self) -> Ints:
        return np.ravel_multi_index(tuple(self.edges + 1), (1024,) * 4)

    @cached_property
    def _corners(self) -> tuple[Ints, Ints, Ints, Ints]:
        """Each box's lower left, lower right, upper left and upper right corner, by number."""
        (left, right, bottom, top), height = self.edges, self.shape[1] + 1
        before, after, above = left * height, (right + 1) * height, top + 1
        return before + bottom, after + bottom, before + above, after + above

    @cached_property
    def _short_edges(self) -> NDArray[np.int16]:
        return self.edges.astype(np.int16)

    def say_one(self, cell: Cell) -> Mask:
        left, right, bottom, top = self._short_edges
        column, row = cell
        return (left <= column) & (column <= right) & (bottom <= row) & (row <= top)


def _distinct_lines(first: Ints, last: Ints, cells: int) -> list[int]:
    """The middle one of each group of columns, or of rows, that the same boxes cover."""
    groups: dict[bytes, list[int]] = {}
    for line in range(cells):
        groups.setdefault(((first <= line) & (line <= last)).tobytes(), []).append(line)
    return [lines[len(lines) // 2] for lines in groups.values()]
