"""Runs the trials of an experiment, keeps their outcomes, and gives intervals for them.

An experiment is a function from a `Trial` to its outcome: a number, or an array of one shape.
It may depend only on the trial's seed and number, so any trial can be run at any time.
"""

import math
import time
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine import cache
from engine.arrays import Floats
from engine.progress import Progress, part_of
from engine.randomness import Stream, uniform_tables

# The numbers that a batch holds in one array: about what stays in the processor's cache.
_NUMBERS_AT_ONCE = 150_000
# How long a run waits for another that is at work on the same batch. That one may be paused.
_PATIENCE_SECONDS = 0.25
_POLL_SECONDS = 0.005
_Z_95 = 1.959963984540054


class Trial(NamedTuple):
    seed: int
    number: int
    # A slow trial reports on itself here, so that it can be cancelled.
    progress: Progress

    @property
    def numbers(self) -> range:
        """The trial as a batch of one."""
        return range(self.number, self.number + 1)

    def uniforms(self, stream: Stream, rows: int, columns: int) -> Floats:
        """The trial's own table of random numbers in [0, 1)."""
        return uniform_tables(self.seed, stream, self.numbers, rows, columns).reshape(rows, columns)


class Batch(NamedTuple):
    """Several trials in a row, for an experiment that numpy can run on all of them at once."""

    seed: int
    numbers: range
    progress: Progress

    def uniforms(self, stream: Stream, rows: int, columns: int) -> Floats:
        """[trial, row, column] → the table that each trial has on its own."""
        return uniform_tables(self.seed, stream, self.numbers, rows, columns)


def run_trials(
    experiment: Callable[[Trial], ArrayLike],
    count: int,
    seed: int,
    progress: Progress,
    *,
    key: Hashable,
) -> NDArray[Any]:
    """[trial, …] → the outcomes of the trials numbered 0 to count − 1, read-only.

    The key names the experiment and all that it depends on, but for the count and the seed.
    Trials that were finished under the same key, even by a cancelled run, are not run again.
    """

    def one_trial(batch: Batch) -> ArrayLike:
        return np.array([experiment(Trial(seed, batch.numbers.start, batch.progress))])

    return run_batches(one_trial, count, seed, progress, key=key, footprint=_NUMBERS_AT_ONCE)


def run_batches(
    experiment: Callable[[Batch], ArrayLike],
    count: int,
    seed: int,
    progress: Progress,
    *,
    key: Hashable,
    footprint: int,
) -> NDArray[Any]:
    """Like `run_trials`, for an experiment that gives the outcomes of a batch, [trial, …].

    The footprint is how many numbers one trial holds. It sets the size of the batches.
    """
    size = max(_NUMBERS_AT_ONCE // max(footprint, 1), 1)
    record = cache.setdefault((key, seed), _Record())
    first = record.done
    try:
        while (start := record.done) < count:
            stop = min(start + size, count)
            before, after = (start - first) / (count - first), (stop - first) / (count - first)
            progress(before)
            if time.monotonic() < record.busy_until:
                time.sleep(_POLL_SECONDS)
            elif start == record.done:
                batch = Batch(seed, range(start, stop), part_of(progress, before, after))
                record.run(experiment, batch, count)
    finally:
        cache.store((key, seed), record)
    return record.first(count)


class _Record:
    """The outcomes so far. A scene and its drafts share them from different threads."""

    def __init__(self) -> None:
        self.done, self.busy_until = 0, 0.0
        self._outcomes: NDArray[Any] = np.zeros(0, dtype=bool)
        self._lock = Lock()

    @property
    def cached_bytes(self) -> int:
        # The addition stands for the key, which may be a whole scene.
        return self._outcomes.nbytes + 1_000_000

    def first(self, count: int) -> NDArray[Any]:
        outcomes = self._outcomes[:count]
        outcomes.flags.writeable = False
        return outcomes

    def run(self, experiment: Callable[[Batch], ArrayLike], batch: Batch, count: int) -> None:
        self.busy_until = time.monotonic() + _PATIENCE_SECONDS
        try:
            self._add(batch.numbers, np.asarray(experiment(batch)), count)
        finally:
            self.busy_until = 0

    def _add(self, numbers: range, outcomes: NDArray[Any], count: int) -> None:
        if len(outcomes) != len(numbers):
            raise ValueError(f"a batch of {len(numbers)} trials gave {len(outcomes)} outcomes")
        with self._lock:
            kept = self._outcomes
            dtype = np.promote_types(kept.dtype, outcomes.dtype)
            if len(kept) < count or dtype != kept.dtype:
                room = np.empty((max(count, len(kept)), *outcomes.shape[1:]), dtype)
                if self.done:
                    room[: self.done] = kept[: self.done]
                self._outcomes = room
            self._outcomes[numbers.start : numbers.stop] = outcomes
            self.done = max(self.done, numbers.stop)


class Interval(NamedTuple):
    low: Floats
    high: Floats


def share_interval(hits: ArrayLike, count: int) -> Interval:
    """Wilson's 95% interval for the chance of an event, or of each, from its hits in the trials."""
    shares, pull = np.asarray(hits) / count, _Z_95**2 / count
    centre = shares + pull / 2
    reach = np.sqrt(pull * shares * (1 - shares) + pull**2 / 4)
    return Interval(*np.clip([centre - reach, centre + reach], 0, 1 + pull) / (1 + pull))


def mean_interval(outcomes: NDArray[Any]) -> Interval:
    """Student's 95% interval for the mean over the trials. One trial sets no limits."""
    from scipy.special import stdtrit

    count, mean, reach = len(outcomes), outcomes.mean(axis=0), math.inf
    if count > 1:
        reach = stdtrit(count - 1, 0.975) * outcomes.std(axis=0, ddof=1) / math.sqrt(count)
    return Interval(mean - reach, mean + reach)
