"""Seeded random numbers that stay the same in every version of numpy.

numpy promises stable output from SeedSequence and from a bit generator's raw words, but not from
its distributions. Everything here is therefore derived from the raw words.
"""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats

# Odd and irregular: strides of a power of two leave the low bits of the generator in step.
_STRIDE = 0x9E3779B97F4A7C15F39CC0605CEDC835


class Stream(IntEnum):
    """What the numbers are drawn for. The numbers are part of the lesson format."""

    WORLD = 1
    LEARNER = 2
    ILLUSTRATION = 3
    BIAS = 4
    COINS = 17


@lru_cache(maxsize=16)
def _stream_seed(seed: int, stream: Stream) -> np.random.SeedSequence:
    """Kept, because every trial of an experiment asks for the same one."""
    return np.random.SeedSequence((seed, stream))


def uniforms(seed: int, stream: Stream, rows: int, columns: int) -> Floats:
    """A table of numbers in [0, 1). Asking for more rows leaves the earlier ones as they were."""
    return uniform_tables(seed, stream, range(1), rows, columns)[0]


def uniform_tables(seed: int, stream: Stream, numbers: range, rows: int, columns: int) -> Floats:
    """Several such tables. Each number has a stretch of the stream to itself."""
    bits = np.random.PCG64(_stream_seed(seed, stream))
    bits.advance(numbers.start * _STRIDE % 2**128)
    words = np.empty((len(numbers), rows * columns), dtype=np.uint64)
    for table in words:
        table[:] = bits.random_raw(len(table))
        bits.advance(_STRIDE - len(table))
    words >>= np.uint64(11)
    return np.multiply(words.view(np.int64), 2.0**-53).reshape(len(numbers), rows, columns)


class RandomStream(NamedTuple):
    """The random numbers of one turn, such as a round. Turns are independent of each other."""

    seed: int
    stream: Stream
    turn: int

    def below(self, limit: int) -> int:
        """An integer in [0, limit), exactly uniform."""
        bits = np.random.PCG64(np.random.SeedSequence((self.seed, self.stream, self.turn + 1)))
        words = max(-(-int(limit - 1).bit_length() // 64), 1)
        span = 1 << 64 * words
        while True:
            drawn = int.from_bytes(bits.random_raw(words).astype("<u8").tobytes(), "little")
            if drawn < span - span % limit:
                return drawn % limit

    def share(self) -> float:
        """A number in [0, 1)."""
        return self.below(2**53) / 2**53
