"""How long work reports on itself."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

# Called with the share that is done. To cancel the work, it raises Cancelled.
Progress = Callable[[float], None]


class Cancelled(Exception):
    """Nobody wants the result any more."""


def no_progress(share: float) -> None:
    """The progress of work that nobody follows."""


def piece_of(progress: Progress, index: int, count: int) -> Progress:
    """The progress of the piece with that index, among several equal pieces of work."""
    return lambda share: progress((index + share) / count)


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of the work that lies between two shares of the whole."""
    return lambda share: progress(start + share * (end - start))


def split_progress(progress: Progress, costs: Sequence[float]) -> list[Progress]:
    """The progress of each of several pieces of work, in proportion to their costs.

    >>> [part(0.5) for part in split_progress(print, [1, 0, 3])]
    0.125
    0.25
    0.625
    [None, None, None]
    """
    total = sum(costs) or 1
    ends = pairwise([0, *accumulate(costs)])
    return [part_of(progress, start / total, end / total) for start, end in ends]
