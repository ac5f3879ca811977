"""The runner of trials, and its intervals."""

import math
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import cachetools
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import cache, trials
from engine.progress import Cancelled, no_progress
from engine.randomness import Stream, uniform_tables
from engine.trials import mean_interval, run_batches, run_trials, share_interval


def tosses(trials):
    return trials.uniforms(Stream.COINS, 2, 3)


def expected(count, seed=7):
    return uniform_tables(seed, Stream.COINS, range(count), 2, 3)


class Logged:
    """An experiment that notes which trials it runs."""

    def __init__(self, batch_size):
        self.numbers, self._footprint = [], trials._NUMBERS_AT_ONCE // batch_size

    def __call__(self, batch):
        self.numbers += batch.numbers
        return tosses(batch)

    def run(self, count, progress=no_progress, seed=7):
        return run_batches(self, count, seed, progress, key=self, footprint=self._footprint)


@given(st.integers(1, 20), st.lists(st.integers(1, 50), min_size=1, max_size=4))
def test_each_trial_runs_once_and_has_its_own_numbers_whatever_the_batches(size, counts):
    experiment = Logged(size)
    found = [experiment.run(count) for count in counts]
    assert [each.tolist() for each in found] == [expected(count).tolist() for count in counts]
    assert experiment.numbers == list(range(max(counts)))


def test_a_trial_alone_draws_what_it_draws_in_a_batch():
    assert run_trials(tosses, 9, 7, no_progress, key=tosses).tolist() == expected(9).tolist()


def test_another_seed_or_key_starts_afresh():
    experiment = Logged(4)
    experiment.run(5)
    assert experiment.run(5, seed=8).tolist() == expected(5, 8).tolist()
    assert run_trials(lambda trial: trial.number, 2, 7, no_progress, key=object()).tolist() == [
        0,
        1,
    ]


def test_a_cancelled_run_keeps_its_batches_and_progress_covers_only_the_rest():
    experiment, shares = Logged(10), []

    def cancel_halfway(share):
        if share >= 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        experiment.run(100, cancel_halfway)
    assert experiment.numbers == list(range(50))
    assert experiment.run(90, shares.append).tolist() == expected(90).tolist()
    assert (experiment.numbers, shares) == (list(range(90)), [0, 0.25, 0.5, 0.75])


def test_a_trial_reports_within_its_own_share():
    shares = []
    run_trials(lambda trial: trial.progress(0.5) or 0, 2, 0, shares.append, key=object())
    assert shares == [0, 0.25, 0.5, 0.75]


def test_a_whole_number_first_does_not_round_the_later_outcomes():
    found = run_trials(lambda trial: [0, 0.5][trial.number], 2, 0, no_progress, key=object())
    assert found.tolist() == [0, 0.5]


def test_kept_outcomes_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        Logged(4).run(5)[0] = 1


def test_a_batch_must_give_an_outcome_for_each_trial():
    with pytest.raises(ValueError, match="5 trials gave 1 outcomes"):
        run_batches(lambda batch: [3], 5, 0, no_progress, key=object(), footprint=1)


def test_kept_outcomes_count_towards_the_limit_of_the_cache(monkeypatch):
    monkeypatch.setattr(cache, "_results", cachetools.LRUCache(9_000_000, cache._bytes_of))

    def large(trial):
        return np.zeros(3_000_000, dtype=np.int8)

    small = Logged(4)
    small.run(1)
    for seed in range(3):
        run_trials(large, 1, seed, no_progress, key=large)
    small.run(1)
    assert small.numbers == [0, 0]


@pytest.mark.parametrize(("patience", "runs"), [(60, 1), (0, 2)])
def test_two_runs_share_the_work_unless_the_first_is_held_up(patience, runs, monkeypatch):
    monkeypatch.setattr(trials, "_PATIENCE_SECONDS", patience)
    begun, release, numbers, shares = threading.Event(), threading.Event(), [], []

    def held_up_once(trial):
        numbers.append(trial.number)
        if not begun.is_set():
            begun.set()
            assert release.wait(30)
        return tosses(trial)

    def waiting(share):
        shares.append(share)
        if len(shares) > 3:
            release.set()

    run = partial(run_trials, held_up_once, seed=7, key=held_up_once)
    with ThreadPoolExecutor(1) as other:
        first = other.submit(run, count=9, progress=no_progress)
        assert begun.wait(30)
        assert run(count=6, progress=waiting).tolist() == expected(6).tolist()
        assert first.result().tolist() == expected(9).tolist()
    assert numbers.count(0) == runs


def test_the_interval_of_a_share_is_wilsons_and_stays_between_0_and_1():
    low, high = share_interval([100, 10, 0], 100)
    assert low == pytest.approx([0.9630, 0.0552, 0], abs=1e-4)
    assert high == pytest.approx([1, 0.1744, 0.0370], abs=1e-4)
    for count in range(1, 200):
        low, high = share_interval([0, count], count)
        assert 0 <= low[0] < high[1] <= 1


def test_the_interval_of_a_mean_is_students():
    # With one degree of freedom, t is Cauchy's distribution.
    reach = math.tan(0.475 * math.pi)
    assert mean_interval(np.array([1, 3])) == pytest.approx((2 - reach, 2 + reach))
    assert mean_interval(np.array([4.0])) == (-math.inf, math.inf)
    low, high = mean_interval(np.random.default_rng(0).normal(size=(5, 20_000)))
    assert ((low < 0) & (high > 0)).mean() == pytest.approx(0.95, abs=0.005)
