"""Questions about a run or a sample: the best point to ask, and who erred where."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import VersionSpace
from engine.space import Cell


def most_even(votes: Ints | Floats, total: float) -> Mask:
    """The cells whose vote is nearest to a tie. None of them, if every vote is unanimous."""
    smaller = np.minimum(votes, total - votes).round(9)
    return (smaller == smaller.max()) & (smaller > 0)


class WrongMembers(NamedTuple):
    total: int
    # All of them if they are few, and else some that are spread over their order.
    shown: list[Hypothesis]


def wrong_members(V: VersionSpace, cell: Cell, label: int, most: int) -> WrongMembers:
    """The members that get one example wrong."""
    wrong = V.after(cell, 1 - label)
    count = min(wrong.size, most)
    return WrongMembers(
        wrong.size, [wrong.member((2 * k + 1) * wrong.size // (2 * count)) for k in range(count)]
    )
