"""Random numbers that no upgrade can change.

numpy promises stable output from SeedSequence and from a bit generator's raw words, but not from
its distributions. Everything here is therefore derived from the raw words.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.arrays import Floats


class Stream(IntEnum):
    """Who draws. The numbers are part of the lesson format."""

    WORLD = 1
    LEARNER = 2
    ILLUSTRATION = 3


def _bits(*key: int) -> np.random.PCG64:
    return np.random.PCG64(np.random.SeedSequence(key))


def uniforms(seed: int, stream: Stream, rows: int, columns: int) -> Floats:
    """A table of numbers in [0, 1). Asking for more rows leaves the earlier ones as they were."""
    words = _bits(seed, stream).random_raw(rows * columns)
    return (words >> np.uint64(11)).reshape(rows, columns) * 2.0**-53


@dataclass(frozen=True)
class Dice:
    """One throw, independent of every other turn's."""

    seed: int
    stream: Stream
    turn: int

    def below(self, limit: int) -> int:
        """An integer in [0, limit), exactly uniform."""
        bits = _bits(self.seed, self.stream, self.turn + 1)
        unbiased = 2**64 - 2**64 % limit
        while (word := int(bits.random_raw())) >= unbiased:
            pass
        return word % limit
