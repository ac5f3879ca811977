"""The labellings that a class gives to a few cells, and Sauer's bound on their number.

A labelling is a binary number, its code, in which the first point has the highest bit.
"""

import math
from collections.abc import Mapping, Sequence
from functools import singledispatch

import numpy as np

from engine.arrays import Ints
from engine.hypotheses.half_planes.description import CountedHalfPlanes
from engine.hypotheses.histograms import CountedHistograms
from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.hypotheses.version_space import Listing, VersionSpace
from engine.progress import Progress, no_progress

# The labels of some of the points, by their indices.
Labels = Mapping[int, int]


def sauer(points: int, vc: int) -> int:
    """The most labellings that a class of this VC dimension can give to that many points.

    >>> [sauer(m, 4) for m in range(1, 8)]
    [2, 4, 8, 16, 31, 57, 99]
    """
    return sum(math.comb(points, size) for size in range(min(vc, points) + 1))


class Labellings:
    """Every labelling that some member gives to the cells."""

    def __init__(self, H: VersionSpace, cells: Ints, progress: Progress = no_progress) -> None:
        self.points = len(cells)
        found = codes_of(H, cells, progress) if len(cells) else np.zeros(1, dtype=np.int64)
        found = np.sort(found, axis=None)
        self.codes = found[np.diff(found, prepend=-1) > 0]
        self._bits = _bits(len(cells)).tolist()

    def counts(self) -> list[int]:
        """How many labellings the first 1, 2, … points get."""
        # Two neighbours in the order differ on the first m points if their highest difference does.
        differences = self.codes[1:] ^ self.codes[:-1]
        return [1 + int(np.count_nonzero(differences >= bit)) for bit in self._bits]

    def gives(self, labels: Labels) -> bool:
        mask = sum(self._bits[index] for index in labels)
        code = sum(self._bits[index] for index, label in labels.items() if label)
        return bool((self.codes & mask == code).any())

    def first_missing(self) -> Labels | None:
        """The last impossible labelling of the fewest first points that have one."""
        size = next((m for m, count in enumerate(self.counts(), 1) if count < 2**m), None)
        if size is None:
            return None
        given = np.zeros(2**size, dtype=bool)
        given[self.codes >> (self.points - size)] = True
        code = int(np.flatnonzero(~given)[-1])
        return {index: code >> (size - 1 - index) & 1 for index in range(size)}

    def conflict(self, labels: Labels) -> Labels:
        """A part of an impossible labelling that is impossible, but not without any one point."""
        for index in sorted(labels, reverse=True):
            rest = {other: label for other, label in labels.items() if other != index}
            labels = labels if self.gives(rest) else rest
        return labels

    def count_on(self, indices: Sequence[int]) -> int:
        """How many labellings some of the points get."""
        return len(np.unique(self.codes & sum(self._bits[index] for index in indices)))


def _bits(count: int) -> Ints:
    return 1 << np.arange(count, dtype=np.int64)[::-1]


@singledispatch
def codes_of(H: VersionSpace, cells: Ints, progress: Progress) -> Ints:
    """The code of each labelling, at least once. This general way takes a split for each.

    A kind of version space that has a quicker way registers it.
    """
    found, waiting = [], [(H, 0, 0)]
    places = [(column, row) for column, row in cells.tolist()]
    while waiting:
        survivors, done, code = waiting.pop()
        votes = survivors.votes(places[done])
        progress(1 - code / 2**done if done else 0)
        for label in (label for label in (0, 1) if votes[label]):
            if done + 1 == len(places):
                found.append(2 * code + label)
            else:
                waiting.append((survivors.after(places[done], label), done + 1, 2 * code + label))
    return np.array(found, dtype=np.int64)


@codes_of.register
def _of_listing(H: Listing, cells: Ints, progress: Progress) -> Ints:
    codes = np.zeros(H.size, dtype=np.int64)
    for column, row in cells.tolist():
        codes <<= 1
        codes |= H.say_one((column, row))
    return codes


@codes_of.register
def _of_rectangles(H: CountedRectangles, cells: Ints, progress: Progress) -> Ints:
    """A box shrinks until its edges touch points, so the size of the grid does not matter."""

    def strips(values: Ints) -> Ints:
        lines, bits = np.unique(values)[:, None], _bits(len(values))
        return np.unique(((values >= lines) @ bits)[:, None] & ((values <= lines) @ bits))

    codes = (strips(cells[:, 0])[:, None] & strips(cells[:, 1])).ravel()
    has_free_cell = len(np.unique(cells, axis=0)) < H.shape[0] * H.shape[1]
    avoids_all = has_free_cell or H.agreeing_with(cells, np.zeros(len(cells), np.int64)).size
    return np.append(codes, 0) if avoids_all else codes[codes > 0]


@codes_of.register
def _of_half_planes(H: CountedHalfPlanes, cells: Ints, progress: Progress) -> Ints:
    """A line moves until it meets two points, and then tilts to part those that lie on it."""
    bits = _bits(len(cells))
    # [p, q]: the step from p to q. [p, q, r]: where r lies, for the line from p through q.
    across, up = np.moveaxis(cells[None] - cells[:, None], 2, 0)
    aside = across[:, :, None] * up[:, None] - up[:, :, None] * across[:, None]
    along = across[:, :, None] * across[:, None] + up[:, :, None] * up[:, None]
    left, on, ahead = (aside > 0) @ bits, (aside == 0) @ bits, (along > 0) @ bits
    # Where p and q are one cell, all points count as on the line, which gives "always" and "never".
    return np.stack([left, left | on, left | on & ahead, left | on & ~ahead])


@codes_of.register
def _of_histograms(H: CountedHistograms, cells: Ints, progress: Progress) -> Ints:
    """Each block that holds a point doubles the labellings."""
    codes, bits = np.zeros(1, dtype=np.int64), _bits(len(cells))
    for first, cell in enumerate(cells.tolist()):
        ones = H.after(tuple(cell), 1)
        block = np.array([not ones.votes(tuple(other)).negative for other in cells.tolist()])
        if not block[:first].any():
            codes = np.append(codes, codes | block @ bits)
    return codes
