"""Finding the n-th of many things that are only counted."""

import numpy as np

from engine.arrays import Ints


def locate(group_sizes: Ints, rank: int) -> tuple[int, int]:
    """The group that holds a rank, and the rank within that group.

    >>> locate(np.array([2, 0, 3]), 3)
    (2, 1)
    """
    ends = group_sizes.cumsum()
    group = int(np.searchsorted(ends, rank, side="right"))
    return group, rank - int(ends[group] - group_sizes[group])
