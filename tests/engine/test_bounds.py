import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import bounds

shares = st.integers(1, 999).map(lambda n: n / 1000)


@pytest.mark.parametrize(
    ("hypotheses", "realizable", "agnostic"),
    [(973, 99, 2114), (1297, 102, 2172), (1, 30, 738), (2**4096, 28_422, 568_564)],
    ids=["Mitchell", "8 × 8 rectangles", "one hypothesis", "the memoriser on 64 × 64"],
)
def test_known_sample_sizes(hypotheses, realizable, agnostic):
    assert bounds.sample_size(hypotheses, 0.1, 0.05, realizable=True) == realizable
    assert bounds.sample_size(hypotheses, 0.1, 0.05, realizable=False) == agnostic


@given(st.integers(1, 10**12), shares, shares, st.booleans())
def test_the_sample_size_is_the_least_that_brings_failure_down_to_delta(n, eps, delta, realizable):
    def chance(m):
        return n * math.exp(-eps * m) if realizable else 2 * n * math.exp(-eps * eps * m / 2)

    size = bounds.sample_size(n, eps, delta, realizable)
    assert chance(size) <= delta < chance(size - 1)
    assert bounds.failure_chance(n, eps, size, realizable) == pytest.approx(chance(size))
    assert bounds.failure_chance(n, eps, 0, realizable) == 1


def test_the_least_epsilon_does_not_overflow():
    assert str(bounds.sample_size(1, 5e-324, 0.5, realizable=True)).startswith("13862943611")


@pytest.mark.parametrize("power", [1, 4, 53, 60])
def test_halving_is_exact_next_to_a_power_of_two(power):
    sizes = 2**power - 1, 2**power, 2**power + 1
    assert [bounds.halving_mistakes(size) for size in sizes] == [power - 1, power, power]


def test_the_mistake_bounds():
    assert bounds.consistent_mistakes(20) == 19
    # ln 16 + 3 ln 2 = ln 128.
    assert bounds.weighted_mistakes(16, 3, 0.5) == pytest.approx(math.log(128, 4 / 3))
    assert bounds.randomized_mistakes(16, 3, 0.5) == pytest.approx(2 * math.log(128))
