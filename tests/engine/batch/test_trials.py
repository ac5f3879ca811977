import math
from fractions import Fraction

import pytest

from engine.batch import erm as erm_module
from engine.batch import trials
from engine.batch.erm import Memoriser, SearchingErm
from engine.batch.sampling import Sampler
from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.progress import no_progress
from engine.trials import Batch
from tests.engine.building import class_of, uniform_world

CORNER = uniform_world((8, 8), (4, 7, 0, 4))


def failure_curve(erm, sampler, sizes, count, seed=0):
    limit, batch = trials.tolerated_risk(erm, 0.1), Batch(seed, range(count), no_progress)
    return trials.FailureCurve.of(sizes, trials.fit_failures(erm, sampler, sizes, limit, batch))


@pytest.mark.parametrize("noise", [0, 0.2])
@pytest.mark.parametrize("pick", ["smallest", "largest", "random", "worst"])
@pytest.mark.parametrize("kind", ["rectangles", "stumps", "memoriser"])
def test_each_trial_is_the_fit_of_the_sample_with_its_number(kind, pick, noise, monkeypatch):
    # Small batches, so that their seams are crossed.
    monkeypatch.setattr(erm_module, "_BATCH", 130)
    world = uniform_world((6, 5), (2, 4, 1, 3), noise)
    H = CountedRectangles.all((6, 5)) if kind == "rectangles" else class_of("stumps", (6, 5))
    erm = Memoriser((6, 5), world) if kind == "memoriser" else SearchingErm(H, pick, world, seed=3)
    sampler, limit, sizes = Sampler(world), erm.least_risk + Fraction(1, 10), [0, 9, 4]
    risks = {
        size: [erm.choose(sampler.sample(3, size, n), n).true_risk for n in range(16)]
        for size in sizes
    }
    costs = trials.fit_costs(erm, sampler, sizes, Batch(3, range(5, 16), no_progress))
    for size, found in zip(sizes, costs.T.tolist(), strict=True):
        assert [world.risk_at(cost) for cost in found] == risks[size][5:]
    curve = failure_curve(erm, sampler, sizes, 16, seed=3)
    assert curve.failures == [sum(risk > limit for risk in risks[size]) for size in sizes]


def test_the_failure_rate_of_thresholds_has_its_closed_form():
    # A risk of exactly ε is two cells and no failure, so a trial fails if it misses three cells.
    world, sizes = uniform_world((20, 1), (8, 19, 0, 0)), [0, 3, 10, 20]
    erm = SearchingErm(class_of("thresholds", (20, 1)), "smallest", world, 0)
    curve = failure_curve(erm, Sampler(world), sizes, 10_000)
    for size, rate in zip(sizes, curve.rates, strict=True):
        chance = (17 / 20) ** size
        assert abs(rate - chance) <= 3.5 * math.sqrt(chance * (1 - chance) / 10_000)


def test_the_bound_asks_for_102_points_where_about_42_do():
    erm = SearchingErm(CountedRectangles.all((8, 8)), "worst", CORNER, 0)
    curve = failure_curve(erm, Sampler(CORNER), [38, 40, 42, 44, 46, 102], 4000)
    assert 40 <= curve.sufficed(0.05) <= 44
    assert curve.failures[-1] <= 2


def test_full_bias_never_learns():
    erm = SearchingErm(CountedRectangles.all((8, 8)), "smallest", CORNER, 0)
    dry = Sampler.given_label(CORNER, 0, 1)
    costs = trials.fit_costs(erm, dry, [1000], Batch(0, range(5), no_progress))
    assert CORNER.risks_at(costs).tolist() == [[0.3125]] * 5


def test_a_size_suffices_only_if_no_larger_one_fails():
    curve = trials.FailureCurve([10, 20, 30, 40], [29, 30, 29, 1], 100)
    assert [curve.sufficed(delta) for delta in (0.3, 0.29, 0.001)] == [10, 30, None]
